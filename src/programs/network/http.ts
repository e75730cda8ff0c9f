import { basename, join } from "node:path";
import { FETCHED } from "../../effects/markers.ts";
import { notUnderstood, reaches, reaching } from "../language/entries.ts";
import type { Invocation, Program, ProgramTable } from "../language/program.ts";
import { isLoopback, isPublicQuery, onlyLooksLocally } from "./address.ts";

const sends = reaching("sends data");
const reroutes = reaching("sends its request through another address");
const takesOptionsFromFile = notUnderstood("takes its options or addresses from a file");

function uploads(run: Invocation, path: string): void {
  // curl reads `a,b` and `{a,b}` as lists.
  for (const each of new Set([path, ...path.split(/[{,}]/)])) run.touches("read", each);
  sends(run);
}

function sendsHeader(run: Invocation, header: string): void {
  if (header.startsWith("@")) uploads(run, header.slice(1));
  else if (/^x-(http-)?method/i.test(header)) sends(run);
}

function usesMethod(run: Invocation, method: string): void {
  if (!/^(GET|HEAD|OPTIONS)$/i.test(method)) run.reaches("makes a request that may change something");
}

/** With a login, a query may show what is private, or hand a secret to the wrong server. */
function logsIn(run: Invocation): boolean {
  return (
    run.has(
      "-u --user --password --oauth2-bearer -b --cookie --load-cookies --netrc-file -E --cert --certificate",
    ) ||
    run
      .values("-H --header")
      .some((header) => !/^(accept[\w-]*|content-type|user-agent|x-github-api-version):/i.test(header))
  );
}

function requests(run: Invocation, address: string, access: "read" | "write"): void {
  const file = /^file:(?:\/\/[^/]*)?(\/.*)/i.exec(address)?.[1];
  if (file !== undefined) {
    run.touches(access, file);
    // curl decodes `%2e` and expands `{a,b}` itself.
    if (/[%{[?#]/.test(file)) run.unknown("names a file in an encoded form");
    return;
  }
  const isRemote = !isLoopback(address);
  const isPublic = isPublicQuery(address) && !logsIn(run);
  run.requests(address, isRemote && !isPublic ? "makes a request to another machine" : undefined);
  if (isRemote) {
    // A server that hosts many sites goes by this header, and not by the address.
    if (run.values("-H --header").some((header) => /^\s*(host|:authority)\s*:/i.test(header))) reroutes(run);
  } else if (!onlyLooksLocally(address))
    run.reaches("asks a local service for something that may be secret or may change it");
}

function saves(run: Invocation, directory: string | undefined, path: string): void {
  if (path !== "-") run.touches("write", directory ? join(directory, path) : path, { content: FETCHED });
}

function remoteName(address: string): string {
  return basename(address.replace(/[?#].*/, "")) || "index.html";
}

const CURL: Program = {
  switches:
    "-46fgGiIkLNqsSv --fail --fail-with-body --show-error --location --include --head --insecure --compressed",
  options: {
    "-d --data --data-ascii --data-binary --json --data-urlencode --url-query --variable": (run, data) =>
      uploads(run, /^[\w-]*@(.*)/.exec(data)?.[1] ?? ""),
    "-F --form": (run, field) => uploads(run, /=[@<]"?([^;"]*)/.exec(field)?.[1] ?? ""),
    "--data-raw --form-string -Q --quote --mail-rcpt": sends,
    "-T --upload-file": uploads,
    "-H --header --proxy-header": sendsHeader,
    "-w --write-out": (run, format) => {
      if (format.startsWith("@")) run.touches("read", format.slice(1));
      else if (format.includes("%output{")) run.unknown("writes to a file that its format names");
    },
    "-X --request": usesMethod,
    "-b --cookie": (run, cookie) => cookie.includes("=") || run.touches("use", cookie),
    "-D --dump-header -c --cookie-jar --trace --trace-ascii --stderr --libcurl --etag-save --hsts --alt-svc":
      "write",
    "-E --cert --key --cacert --capath --netrc-file": "use",
    "-K --config --expand-url --engine": takesOptionsFromFile,
    "-x --proxy --preproxy --socks4 --socks4a --socks5 --socks5-hostname --resolve --connect-to": reroutes,
    "--unix-socket --abstract-unix-socket --doh-url --request-target": reroutes,
    "-o --output --output-dir --url -u --user -A --user-agent -e --referer -r --range -C --continue-at":
      "value",
    "-m --max-time --connect-timeout --retry --retry-delay --retry-max-time --max-redirs --limit-rate":
      "value",
    "--proto --noproxy --oauth2-bearer --max-filesize": "value",
  },
  does: (run) => {
    const addresses = [...run.operands, ...run.values("--url")];
    const directory = run.value("--output-dir");
    const keepsName = run.has("-O --remote-name --remote-name-all");
    const access = run.has("-T --upload-file") ? "write" : "read";
    for (const address of addresses) {
      requests(run, address, access);
      if (keepsName) saves(run, directory, remoteName(address));
    }
    for (const path of run.values("-o --output")) saves(run, directory, path);
    run.prints(FETCHED);
  },
};

const WGET: Program = {
  switches: "-qS",
  syntax: "gnu",
  options: {
    "--post-data --body-data": sends,
    "--post-file --body-file": uploads,
    "--method": usesMethod,
    "-i --input-file": uploads,
    "-e --execute --config --use-askpass": takesOptionsFromFile,
    "-o --output-file -a --append-output --save-cookies --warc-file": "write",
    "--load-cookies --certificate --private-key --ca-certificate": "use",
    "-O --output-document -P --directory-prefix -T --timeout -t --tries -w --wait -U --user-agent": "value",
    "--header": sendsHeader,
    "--user --password -l --level -A --accept -R --reject": "value",
  },
  does: (run) => {
    const document = run.value("-O --output-document");
    const directory = run.value("-P --directory-prefix");
    const onlyLooks = run.has("--spider");
    for (const address of run.operands) {
      requests(run, address, "read");
      if (document !== undefined) saves(run, undefined, document);
      else if (!onlyLooks) saves(run, directory, remoteName(address));
    }
    run.prints(FETCHED);
  },
};

/** HTTPie and its kin: `@file` and `field=@file` send a file. */
const HTTP_CLIENT: Program = {
  options: { "-o --output": (run, path) => saves(run, undefined, path) },
  operands: (run, item) => run.touches("read", /^[\w[\]-]*:?=?@([^;]*)/.exec(item)?.[1] ?? ""),
  does: (run) => {
    const address = run.operands.find((word) => !/^[A-Z]+$/.test(word));
    if (address) run.requests(address);
    run.reaches("makes a request");
    run.prints(FETCHED);
  },
};

export const HTTP: ProgramTable = {
  curl: CURL,
  "wget wget2": WGET,
  "http https xh xhs curlie lynx w3m links elinks lwp-request": HTTP_CLIENT,
  "aria2c axel fetch": {
    options: { "-o --out --output": (run, path) => saves(run, undefined, path) },
    operands: (run, address) => address.includes("://") && saves(run, undefined, remoteName(address)),
    does: HTTP_CLIENT.does,
  },
  "grpcurl websocat wscat ab wrk hey siege k6 yt-dlp youtube-dl": reaches("makes requests"),
};
