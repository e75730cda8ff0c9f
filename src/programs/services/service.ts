// One reading for the many programs of the form `tool [group…] verb [name…]`: known queries pass, all else reaches.
import { dirname } from "node:path";
import { alarmingWord } from "../language/alarming-words.ts";
import { reaching } from "../language/entries.ts";
import type { Invocation, Program } from "../language/program.ts";
import { isLoopback } from "../network/address.ts";
import {
  commandWords,
  isPreview,
  isQuery,
  namesSecret,
  onlyInforms,
  startsWithAny,
} from "./command-words.ts";

/** Lists hold commands, separated by commas. One matches by its leading words; `*` is any text and `$` the end. */
export interface Service extends Pick<Program, "options" | "flags" | "does"> {
  /** Queries besides those that the shared vocabulary finds. */
  readonly queries?: string;
  /** Only `queries` count, as the vocabulary does not fit this program. */
  readonly strict?: boolean;
  /** Commands that sound like queries, but print secrets or change something. */
  readonly sensitive?: string;
  /** Words, separated by spaces, that name a group of commands here, whatever they mean elsewhere. */
  readonly groups?: string;
  /** Options that make any command only show what it would do. */
  readonly previews?: string;
}

const SHOWS_SECRETS = /^--?(show|with|include)-.*(secret|value|sensitive|key|token|password|credential)/;

/** A role for the address of a service, to which the program sends the user's credentials. */
export function endpoint(run: Invocation, address: string): void {
  if (!isLoopback(address)) run.reaches("is pointed at another server");
}

export function service(entry: Service = {}): Program {
  return {
    syntax: "words",
    operands: mentionsLocalPath,
    options: {
      "--endpoint-url --endpoint --api-url --server -address --address": endpoint,
      ...entry.options,
    },
    flags: { "--debug --log-http": reaching("may log its credentials"), ...entry.flags },
    does: (run) => {
      entry.does?.(run);
      const objection = objectionTo(run.args, entry);
      if (objection) run.reaches(objection);
    },
  };
}

function objectionTo(args: readonly string[], entry: Service): string | undefined {
  if (onlyInforms(args)) return undefined;
  const words = commandWords(args, Object.keys(entry.options ?? {}).join(" "));
  const options = args.filter((word) => word.startsWith("-"));
  const firm = words.filter((word) => !word.doubtful);

  const isSensitive = startsWithAny(words, entry.sensitive) || startsWithAny(firm, entry.sensitive);
  if (isSensitive || options.some((option) => SHOWS_SECRETS.test(option)))
    return "may print secrets or change something";
  if (isPreview(args, entry.previews) && !namesSecret(words)) return undefined;
  if (alarmingWord(options)) return "has an option that may change something";
  if (startsWithAny(words, entry.queries, "firm")) return undefined;

  const groups = entry.groups?.split(" ") ?? [];
  const rest = words.filter((word, index) => !(groups.includes(word.text) && index === 0));
  if (entry.strict || !isQuery(rest)) return "is not a known read-only query";
  return namesSecret(rest) ? "may print secrets" : undefined;
}

/** A role for an operand that is usually a name, as `/aws/lambda/api` is, but may be a file. */
function mentionsLocalPath(run: Invocation, operand: string): void {
  if (/^(https?|ssh|scp|s?ftp|docker):\/\//.test(operand)) endpoint(run, operand);
  const path = operand.replace(/^(?:[\w.-]+=)?(?:fileb?:\/\/|@)?/, "");
  if (!/^\.|\//.test(path) || path.includes("://")) return;
  const absolute = run.resolve(path);
  const parent = dirname(absolute);
  const isLocal =
    absolute.startsWith(run.workspace.home) || run.workspace.kindOf(parent === "/" ? absolute : parent);
  if (isLocal) run.touches(/fileb?:\/\/|(^|=)@/.test(operand) ? "read" : "mention", path);
}
