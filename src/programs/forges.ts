// GitHub's and GitLab's command lines. A query is contained; every verb that is not listed changes something.
import { FETCHED, isLiteral, isUnbounded, TOKEN } from "../effects/markers.ts";
import { raising, reaches, reachesWith, reaching } from "./language/entries.ts";
import type { Invocation, Program, ProgramTable } from "./language/program.ts";
import { readsFilter } from "./text/structured.ts";

const CHANGES: Program = {
  options: {
    "-t --title -b --body --notes -d --description -m --message --subject --comment": "text",
    "-F --body-file --notes-file --env-file": "read",
  },
  does: (run) => onlyAsksForHelp(run) || run.reaches("changes something on the forge"),
};
const UPLOADS: Program = { ...CHANGES, operands: "read" };
const ADMINISTERS: Program = {
  ...CHANGES,
  does: (run) => onlyAsksForHelp(run) || run.raise("administers-repository"),
};
const DOWNLOADS = reaches("downloads files", { options: { "-D --dir -O --output": "write" } });
/** A filter that only selects, and ends in a field that holds a number: `.jobs[] | select(.name=="lint") | .databaseId`. */
const PICKS_NUMBERS = /^(\.[\w.[\]]* *\| *|select\([\w .="!-]*\) *\| *)*(\.[\w[\]]*)*\.(number|databaseId)$/;
const QUERY: Program = reachesWith("--web --with-variables", "opens a browser or prints secrets", {
  options: { "-q --jq": readsFilter, "--template -S --search": "text", "--json -L --limit": "value" },
  does(run) {
    // An address, or `HOST/OWNER/REPO`, may lead to any server.
    const isElsewhere = (word: string): boolean => /^\w+:\/\/(?!git(hub|lab)\.com\/)/.test(word);
    const repository =
      run.value("-R --repo") ?? (run.name.includes(" repo ") ? run.operands[0] : undefined) ?? "";
    const namesHost = /^(?!git(hub|lab)\.com\/|\w+:\/\/)(localhost|[^/.:]*[.:])[^/]*\/.*\/|@/.test(
      repository,
    );
    // To `run list`, `-w` names a workflow.
    if (run.has("-w") && !/ run l(ist|s)$/.test(run.name)) run.reaches("opens a browser");
    if (/ (gist|snippet) view$/.test(run.name)) run.prints(FETCHED);
    else if (run.has("--json") && !run.has("--help -h") && PICKS_NUMBERS.test(run.value("-q --jq") ?? ""))
      run.prints(`${TOKEN}\n`);
    if (namesHost || [repository, ...run.operands].some(isElsewhere)) run.reaches("contacts another server");
  },
});

/** What `gh repo` and `gh release` send to create, edit or delete. */
const ADMINISTERING_REQUEST =
  /^(DELETE repos\/[^/]+\/[^/]+|POST (user|orgs\/[^/]+)\/repos|(POST|PATCH|DELETE) repos\/[^/]+\/[^/]+\/(transfer|releases(\/(?!generate-notes)[^/]+)?))$/;

function topic(queries: string, others: ProgramTable = {}): Program {
  return { subcommands: { [queries]: QUERY, ...others }, otherwise: CHANGES };
}

export const FORGES: ProgramTable = {
  "gh glab": {
    openEnded: true,
    options: { "-R --repo": "value", "--hostname": reaching("contacts another server") },
    subcommands: {
      "pr mr": topic("list ls view diff checks status", {
        "checkout co": reaches("checks out someone's proposed code", {
          flags: { "-f --force": raising("discards-work") },
        }),
      }),
      "issue label milestone workflow cache ruleset org": topic("list ls view status check"),
      project: topic("list view field-list item-list"),
      "run ci pipeline job": topic("list ls view watch status trace get", { "download artifact": DOWNLOADS }),
      repo: topic("list ls view search", {
        "create new delete rename archive unarchive transfer": ADMINISTERS,
        edit: { ...CHANGES, flags: { "--visibility": raising("administers-repository") } },
        sync: { ...CHANGES, flags: { "--force": raising("force-push") } },
        clone: reaches("fetches another repository"),
      }),
      release: topic("list ls view", {
        "create new delete delete-asset edit": { ...ADMINISTERS, operands: ["value", "read"] },
        upload: UPLOADS,
        download: DOWNLOADS,
      }),
      "gist snippet": topic("list ls view", {
        "create new edit": { ...UPLOADS, options: { ...UPLOADS.options, "-a --add": "read" } },
      }),
      "secret ssh-key gpg-key alias extension codespace config": topic("list ls"),

      "search status": { ...QUERY, operands: "text" },
      auth: {
        subcommands: {
          status: reachesWith("-t --show-token -h", "prints a token or contacts another server"),
        },
        otherwise: reaches("prints or changes the user's login"),
      },
      api: {
        options: {
          "-X --method -H --header --cache -p --preview": "value",
          "-f --raw-field -t --template": "text",
          "-F --field": (run, field) => run.touches("read", /^[^=]*=@(.*)/s.exec(field)?.[1] ?? ""),
          "--input": "read",
          "-q --jq": readsFilter,
        },
        does: api,
      },
      "version help completion": {},
    },
    otherwise: reaches("is an alias, an extension or a command that is not listed"),
  },
  hub: {
    subcommands: {
      "create delete": ADMINISTERS,
      "push reset clean checkout restore stash": {
        syntax: "raw",
        does: (run) => run.delegates(["git", run.name.slice("hub ".length), ...run.args]),
      },
    },
    otherwise: reaches("acts on a forge"),
  },
  tea: reaches("acts on a forge"),
};

/** After another option, `--help` may be that option's value. */
function onlyAsksForHelp(run: Invocation): boolean {
  return run.args.at(-1) === "--help" && run.args.filter((arg) => arg.startsWith("-")).length === 1;
}

function api(run: Invocation): void {
  const endpoint = (run.operands[0] ?? "").replace(/^(https:\/\/api\.github\.com)?\//, "");
  const fields = run.values("-f --raw-field -F --field");
  const sendsBody = fields.length > 0 || run.has("--input");
  const method = (run.value("-X --method") ?? (sendsBody ? "POST" : "GET")).toUpperCase();
  const sendsFile = run.has("--input") || run.values("-F --field").some((field) => field.includes("=@"));
  const isQuery =
    endpoint === "graphql"
      ? fields.every(
          (field) => !field.startsWith("query=") || !(isUnbounded(field) || /\bmutation\b/.test(field)),
        )
      : method === "GET" || method === "HEAD";
  const overridesMethod = run.values("-H --header").some((header) => /method/i.test(header));

  if (endpoint.includes("://")) run.reaches("contacts another server");
  else if (!isQuery || sendsFile || overridesMethod || !isLiteral(method))
    run.reaches("changes something on the forge");
  else if (/\/(variables|hooks|triggers|secret-scanning)\b/.test(endpoint)) run.reaches("may print secrets");
  if (/\/(contents\/|readme\b)|^gists\//.test(endpoint)) run.prints(FETCHED);

  const request = `${method} ${endpoint.replace(/\/$/, "")}`;
  const renamesOrArchives =
    /^PATCH repos\/[^/]+\/[^/]+$/.test(request) &&
    fields.some((field) => /^(name|archived|private|visibility)=/.test(field));
  if (ADMINISTERING_REQUEST.test(request) || renamesOrArchives) run.raise("administers-repository");
  if (endpoint.includes("/git/refs/") && (method === "DELETE" || fields.includes("force=true"))) {
    run.raise("force-push");
  }
}
