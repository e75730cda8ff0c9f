// People paste restrictions from other tools, shells and chats. Here each is read as it was plainly meant.
// Only what asks or denies is read so: a guess must never widen what is allowed.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { unescape as decodeUrl } from "node:querystring";
import { expandHome } from "../omp/locations.ts";
import { parseSite, siteText } from "../rules/sites.ts";
import type { PolicyRule } from "./settings.ts";

type Subject = Pick<PolicyRule, "command" | "path" | "access" | "tool" | "url" | "push">;
/** A form that would match nothing, and what to write instead. Each completes the sentence "<key> must be …". */
type Mistakes = readonly (readonly [form: RegExp, fix: string])[];

const ROOTED = /^[~/]/;
/** Another agent's permission rule, such as `Bash(git push:*)` or `Edit(src/**)`. */
const PERMISSION = /^(Bash|Read|Edit|Write)\((.+)\)$/;
const WEB_PERMISSION = /^WebFetch\(domain:(.+)\)$/;
/** Folders of web frameworks that look like globs: `(admin)`, `[id]`, `[[...slug]]`. */
const ROUTE = /(?<![?*+@!\\])\([^|()]*\)|(?<!\\)\[\[?[\w.=]+\]\]?/g;

const PATH_MISTAKES: Mistakes = [
  [/(^|\/)(\$\{?[A-Z_]+\}?|\$\{\w+\}|%\w+%)(\/|$)/, "free of variables other than $HOME. Write the path out"],
  [/^([a-z]|file|smb|https?):\//i, "a path on this system, with no drive letter or server"],
  [/^!/, "free of a leading !, since a restriction takes no exceptions. Name what is restricted"],
  [/^\^|\w\$$|^[^(]*\|/, "a path, not a regular expression"],
];
const PLAIN_PATH_MISTAKES: Mistakes = [
  [/\*/, "a plain path. For a glob, write a path rule in a policy file"],
  [/^~\w[^/]*\//, "written from ~/ or from /"],
];
const COMMAND_MISTAKES: Mistakes = [
  [/ (&&|\|\|?|>>?) |; /, "one command. Write a rule for each"],
  [
    /\\[wWdDS]| ["']/,
    'plain words or globs. For a regular expression or quoted text, use "deny" in the config',
  ],
];
const TOOL_MISTAKES: Mistakes = [[/\(.*:/, "a tool's name or a glob, without arguments"]];
const A_SITE = "a host with an optional path, such as example.com/docs. The only glob is a leading *.";
const A_BRANCH = "a branch's name or a glob, such as main or release/*";

/** What a policy rule's subject may mean, or the mistake in it. */
export function readSubject({ command, path, access, tool, url, push }: Subject): Subject[] | string {
  const fetched = url ?? WEB_PERMISSION.exec(tidy(tool ?? ""))?.[1];
  if (fetched !== undefined) return readSites(fetched);
  if (push !== undefined) return readBranches(push);
  const [, name, inner = ""] = PERMISSION.exec(tidy(command ?? path ?? tool ?? "")) ?? [];
  if (name === "Bash") return readSubject({ command: inner.replace(/[: ]\*$/, "") });
  if (name) return readSubject({ path: inner, access: access ?? (name === "Read" ? "read" : "write") });
  if (path !== undefined) {
    const paths = pathsIn(path);
    const literally = (glob: string): string =>
      glob.replace(ROUTE, (route) => route.replace(/[()[\]]/g, "\\$&"));
    const globs = withTyped(path, paths).flatMap((glob) => [glob, literally(glob)]);
    // In .gitignore and CODEOWNERS, a leading slash is the root of the project.
    const inProject = globs.flatMap((glob) => /^\/([^/].*)/.exec(glob)?.[1] ?? []);
    return (
      mistakeIn(paths, PATH_MISTAKES) ??
      [...new Set([...globs, ...inProject])].map((glob) => ({ path: glob, access }))
    );
  }
  if (command !== undefined) {
    const commands = listIn(command).map(wordsIn);
    return (
      mistakeIn(commands, COMMAND_MISTAKES) ??
      [...new Set([command, ...commands])].map((words) => ({ command: words }))
    );
  }
  const tools = listIn(tool ?? "").flatMap((each) => asGlobWords(each).split(/[ |]+(?![^(]*\))/));
  const names = tools.flatMap((each) => [each, ompName(each)]);
  return mistakeIn(tools, TOOL_MISTAKES) ?? [...new Set([tool, ...names])].map((each) => ({ tool: each }));
}

/** An allow rule is taken as written, so a form that could never match is a mistake there. */
export function checkAllowed(subject: Subject): Subject[] | string {
  const { url, push } = subject;
  if (url !== undefined && !parseSite(url)) return A_SITE;
  return push !== undefined && /[\s:~^\\]/.test(push) ? A_BRANCH : [subject];
}

function readSites(text: string): Subject[] | string {
  const sites = listIn(text)
    .flatMap((each) => asGlobWords(WEB_PERMISSION.exec(each)?.[1] ?? each).split(/[ |]+/))
    .map((each) =>
      each
        .replace(/^<|>$|^[a-z*+?]+:\/\/|^\/\//gi, "")
        .replace(/^git@([^:/]+):/, "$1/")
        .replace(/^([^/@]*@|\*?\.|\*)|(\.git)?\/?\**(\/\*+)?([?#].*)?$/g, ""),
    )
    .map(parseSite);
  if (!sites.every((site) => site !== undefined)) return A_SITE;
  return sites.map((site) => ({ url: siteText({ ...site, host: site.host.replace(/^www\.(?=.*\.)/, "") }) }));
}

function readBranches(text: string): Subject[] | string {
  const typed = listIn(text).flatMap((each) =>
    asGlobWords(each)
      .replace(/^(git +)?(push +)?(origin +)?(?=\S)/, "")
      .split(/[ |]+(?![^(]*\))/),
  );
  const globs = typed
    .map((each) =>
      each
        .replace(/^\+|^\S*:/, "")
        .replace(/^(refs\/)?(heads|remotes)\//, "")
        .replace(/\/$/, "/*"),
    )
    .flatMap((glob) => [glob, glob.replace(/^(origin|upstream)\//, "")]);
  return globs.some((glob) => /^([-!]|refs\/|$)|[~^\\]/.test(glob))
    ? A_BRANCH
    : [...new Set(globs)].map((glob) => ({ push: glob }));
}

/** The paths that an entry of `denyPaths` means, or the mistake in it. */
export function readDenyPath(entry: string): string[] | string {
  const expanded = expandHome(entry, homedir());
  if (ROOTED.test(expanded) && existsSync(expanded)) return [entry];
  const paths = pathsIn(PERMISSION.exec(entry)?.[2] ?? entry).map(
    (path) => path.replace(/(\/\*+)+\/?$/, "") || "/",
  );
  return (
    mistakeIn(paths, [...PATH_MISTAKES, ...PLAIN_PATH_MISTAKES]) ?? [...new Set(withTyped(entry, paths))]
  );
}

function mistakeIn(texts: readonly string[], mistakes: Mistakes): string | undefined {
  return mistakes.find(([form]) => texts.some((text) => form.test(text)))?.[1];
}

/** Takes off what a word processor or a chat adds, then a trailing comment, then quotes around the whole. */
function tidy(text: string): string {
  return text
    .replace(/\p{Cf}/gu, "")
    .replace(/[^\S\n]/g, " ")
    .replace(/[“”„«»]/g, '"')
    .replace(/^[‘‚]|’$/g, "'")
    .replace(/ (#|\/\/) .*/g, "")
    .trim()
    .replace(/^(["'`])((?:(?!\1).)+)\1,?$/, "$2");
}

/** Commas inside braces belong to a glob. */
function listIn(text: string): string[] {
  const whole = tidy(text).replace(/\{[^{}]*\}/g, (braces) => braces.replaceAll(", ", ","));
  return whole
    .split(/\n|,(?![^{]*\})/)
    .map(tidy)
    .filter(Boolean);
}

function pathsIn(text: string): string[] {
  // A leading @ mentions a file in omp's prompt, but also starts the name of a package's folder.
  const paths = listIn(text).flatMap((path) => [...new Set([path, path.replace(/^@(?=.)/, "")])]);
  return paths.map((path) =>
    (path.startsWith("file:///") ? decodeUrl(path.slice("file://".length)) : path)
      .replace(/( +@[\w/-]+)+$/, "")
      .replace(/(?<=^|\/)(["'])(.+)\1(?=\/|$)/, "$2")
      .replace(/\\(?=[ '&])/g, "")
      .replace(/(?<=\\.*)\\|\\(?![()[\]{}?!+@|])/g, "/")
      .replace(/^(%USERPROFILE%|\$env:USERPROFILE|\$HOME|\$\{HOME\})(?=\/|$)/i, "~")
      .replace(/^(\$\{?PWD\}?|\$\{workspaceFolder\})\//, "")
      // A line in a file, and Go's whole tree.
      .replace(/(?<=\.\w+)(:\d+([-:]\d+)?|#L\d+(-L\d+)?)$|(?<=\/)(\.{3}|…)$/, "")
      .replace(/\/(\.?\/)+/g, "/"),
  );
}

/** A name may really hold a comma or a backslash, so what was typed counts too. But `"~/a"` is no path in the project. */
function withTyped(typed: string, meant: readonly string[]): string[] {
  const path = expandHome(typed, "~");
  return ROOTED.test(path) || !meant.some((each) => ROOTED.test(each)) ? [path, ...meant] : [...meant];
}

/** Takes off a prompt, assignments, placeholders and quotes, and mends a dash that was made long. */
function wordsIn(command: string): string {
  return asGlobWords(command)
    .replace(/^(\$ +)?(\w+=\S* +)*((\/usr(\/local)?)?\/bin\/)?|(:\*|( +(<[\w-]+>|\.\.\.|…))+)$/g, "")
    .replace(/(?<= )(["'])(\S*)\1(?= |$)/g, "$2")
    .replace(/ [–—](?=\w)/g, " --")
    .replace(/(?<=^| )(~|\$HOME)(?=\/| |$)/g, () => homedir());
}

/** Turns the habits of regular expressions into those of globs. */
function asGlobWords(text: string): string {
  return text
    .replace(/^\^|\$$|\\b/g, "")
    .replace(/\\s[+*]?/g, " ")
    .replace(/ ?\.[*+]$/, (ending) => (ending.startsWith(" ") ? "" : "*"))
    .replace(
      /(?<![?*+@!])\((?:\?:)?([^()|]*\|[^()]*)\)/g,
      (_, choices) => `{${choices.replaceAll("|", ",")}}`,
    )
    .replace(/\\([./-])/g, "$1");
}

/** omp writes `WebSearch` as `web_search`, and `mcp__docs__get` as `mcp__docs_get`. */
export function ompName(tool: string): string {
  const name = tool.startsWith("mcp_")
    ? tool.replace(/(?<!^mcp)__|-/g, "_")
    : tool.replace(/(?<=[a-z])(?=[A-Z])/g, "_");
  return name.toLowerCase().replace(/^mcp__[a-z\d]+$/, "$&_*");
}
