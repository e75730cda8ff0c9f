// One reading for the many programs of the form `tool [group…] verb [name…]`: listed queries pass, all else reaches.
import { dirname } from "node:path";
import { reaching } from "../language/entries.ts";
import type { Invocation, Program } from "../language/program.ts";
import { isLoopback } from "../network/address.ts";
import { commandWords, isPreview, onlyInforms, startsWithAny } from "./command-words.ts";

/** Lists of commands are written as `startsWithAny` describes. */
export interface Service extends Pick<Program, "options" | "flags" | "switches" | "openEnded" | "does"> {
  /** Options, separated by spaces, whose value is a name or a number. */
  readonly names?: string;
  /** Queries whose usual table is harmless, while the full records hold settings or keys. */
  readonly summaries?: string;
  /** An option, and the commands that it makes only show what they would do. */
  readonly previews?: Readonly<Record<string, string>>;
}

const SHOWS_SECRETS = /^--?(show|with|include)-.*(secret|value|sensitive|key|token|password|credential|data)/;
const FORMAT_OPTIONS = "-o --output --format -format --json -json -j --template --flatten";
const SUMMARY_FORMAT = /^(wide|name|(table|value)\(((name|status(\.url)?|state|zone|region),? ?)+\))$/;

/** A role for the address of a service, to which the program sends the user's credentials. */
export function endpoint(run: Invocation, address: string): void {
  if (!isLoopback(address)) run.raise("other-host", "is pointed at another server");
}

/** `queries` are the commands that change nothing and print no credentials. */
export function service(queries: string, entry: Service = {}): Program {
  const options = {
    "--endpoint-url --endpoint": endpoint,
    ...(entry.names && { [entry.names]: mentionsLocalPath }),
    ...entry.options,
  };
  return {
    syntax: "words",
    openEnded: entry.openEnded,
    switches: entry.switches,
    operands: mentionsLocalPath,
    options,
    flags: { "--debug --log-http": reaching("may log its credentials"), ...entry.flags },
    does: (run) => {
      entry.does?.(run);
      const words = commandWords(run.args, Object.keys(options).join(" "), entry.switches);
      const objection = onlyInforms(run.args) ? undefined : objectionTo(run, words, queries, entry);
      if (objection) run.reaches(objection);
    },
  };
}

function objectionTo(run: Invocation, words: string[], queries: string, entry: Service): string | undefined {
  if (run.args.some((word) => SHOWS_SECRETS.test(word))) return "may print secrets";
  for (const [preview, commands] of Object.entries(entry.previews ?? {})) {
    if (run.has(preview) && isPreview(run.args, preview) && startsWithAny(words, commands)) return undefined;
  }
  if (startsWithAny(words, queries)) return undefined;
  if (!startsWithAny(words, entry.summaries ?? "")) return "is not a known read-only query";
  return showsSummary(run) ? undefined : "may print secrets in this format";
}

function showsSummary(run: Invocation): boolean {
  return FORMAT_OPTIONS.split(" ").every(
    (option) => !run.has(option) || SUMMARY_FORMAT.test(run.value(option) ?? ""),
  );
}

/** A role for a word that is usually a name, as `/aws/lambda/api` is, but may be a file or an address. */
export function mentionsLocalPath(run: Invocation, word: string): void {
  if (/^(?!s3|gs|file)[\w+]+:\/\//.test(word)) endpoint(run, word);
  const path = word.replace(/^(?:[\w.-]+=)?(?:fileb?:\/\/|@)?/, "").replace(/^~(?=\/)/, run.workspace.home);
  if (!/^\.|\//.test(path) || path.includes("://")) return;
  const absolute = run.resolve(path);
  const parent = dirname(absolute);
  const isLocal =
    absolute.startsWith(run.workspace.home) || run.workspace.kindOf(parent === "/" ? absolute : parent);
  if (isLocal) run.touches(/fileb?:\/\/|(^|=)@/.test(word) ? "read" : "mention", path);
}
