import { unescape as decodeUrl } from "node:querystring";
import { isSensitive } from "../../../shared/secrets/paths.ts";
import { redactForLog } from "../../../shared/secrets/redact.ts";
import { isLiteral } from "../../effects/markers.ts";
import { alarmingWord } from "../language/alarming-words.ts";
import type { Invocation } from "../language/program.ts";

const LOOPBACK_HOST = /^(localhost|127(\.\d{1,3}){3}|\[::1\]|::1|0\.0\.0\.0)$/i;
const PUBLIC_QUERY = new RegExp(
  String.raw`^https://(${[
    String.raw`api\.github\.com/repos/[\w.-]+/[\w.-]+(/(issues|pulls|releases|tags|branches|labels|milestones|actions/runs)(/[\w.-]+)*)?`,
    String.raw`api\.github\.com/search/(issues|repositories)`,
    String.raw`registry\.npmjs\.org/(@[\w.-]+/)?\w[\w.-]*(/(latest|\d[\w.-]*))?`,
    String.raw`pypi\.org/pypi/[\w.-]+(/[\w.]+)?/json`,
    String.raw`crates\.io/api/v1/crates/[\w-]+(/versions)?`,
  ].join("|")})(\?[\w=&+:/%,.-]{0,300})?$`,
);

export function isLoopbackHost(host: string): boolean {
  return LOOPBACK_HOST.test(host);
}

/** Whether an HTTP address, with or without its scheme, plainly names this machine. */
export function isLoopback(address: string): boolean {
  // Only a port may follow the host, so `localhost@other.example` and `localhost{,.example}` fail.
  const host = /^(?:https?:\/\/)?(\[::1\]|[\w.]+)(?::\d+)?(?:[/?]|$)/i.exec(address)?.[1];
  return host !== undefined && isLiteral(address) && isLoopbackHost(host);
}

/** Whether a GET stays on this machine, and asks for nothing that may be secret or may change the service. */
export function onlyLooksLocally(address: string): boolean {
  const asked = decodeUrl(address);
  const words = asked.split(/[/?&=+;\s]/).slice(1);
  return (
    isLoopback(address) &&
    !alarmingWord(words.map((word) => `x-${word}`)) &&
    !/\/(env|keys|kv|heapdump|configprops|\.git)\b/.test(asked) &&
    // A development server hands out files too.
    !isSensitive(asked.replace(/[?#].*/s, ""))
  );
}

/** Whether a GET asks a forge or a registry what `gh pr view` or `npm view` would. None of these serves a file to run. */
export function isPublicQuery(address: string): boolean {
  return (
    PUBLIC_QUERY.test(address) && !/\.\.|\/(assets|logs)\b/.test(address) && redactForLog(address) === address
  );
}

/** For programs that copy, a path with a colon before its first slash is on another machine. */
export function isRemotePath(path: string): boolean {
  return /^[^/:]*:/.test(path);
}

/** A role for the host of a database client, with or without a port. Even a query carries data there. */
export function connectsTo(run: Invocation, host: string): void {
  const isSocket = /^\/[^,]*$/.test(host);
  if (!isSocket && !isLoopbackHost(host) && !isLoopbackHost(host.replace(/^tcp:|[:,]\d+$/g, "")))
    run.raise("other-host");
}

/** Settings of a connection that cannot change where it leads, as `service` can. */
const PLAIN_SETTING =
  /^(dbname|user|password|port|sslmode|connect_timeout|application_name|schema|authSource)$/;

/** A role for the name of a database, which may be a whole address: `postgres://user@host/name`, `host=… dbname=…`. */
export function namesDatabase(run: Invocation, name: string): void {
  const [, host] =
    /^[\w+]+:\/\/(?:[^/@]*@)?([^/?]*)/.exec(name) ?? /^(?=[^=]*[./:][^=]*$)([^/]*)/.exec(name) ?? [];
  if (host) connectsTo(run, host);
  for (const [, key = "", value = ""] of name.matchAll(/(?<![^\s?&])([^\s?&=]+)\s*=\s*([^\s&]*)/g)) {
    if (/^host(addr)?$/.test(key)) connectsTo(run, value);
    else if (!PLAIN_SETTING.test(key))
      run.raise("other-host", "has a setting that may lead to another machine");
  }
}
