// The builtins that change the shell's own state or run code in it. All others are in the program tables.

import { mayBeSeveral, UNKNOWN } from "../effects/markers.ts";
import { evaluate } from "./arithmetic.ts";
import { DECLARATIONS } from "./declarations.ts";
import { DIRECTORIES } from "./directories.ts";
import { type Builtin, type Frame, Output } from "./frame.ts";
import { define } from "./functions.ts";
import { GLOB_OPTIONS } from "./glob-options.ts";
import { aliasKey, either, type Flow, type Scope, STOPS, setOption, setVariable } from "./scope.ts";
import { runText, sourceFile, withEnvironmentOf } from "./scripts.ts";
import { aliasWords } from "./snapshot.ts";

/** Options of `set` that change nothing that the analysis relies on. */
const HARMLESS_OPTION = /^([-+][euxvoEnCh]+|errexit|nounset|xtrace|verbose|pipefail|errtrace|noclobber)$/;
const HARMLESS_SHOPT = /^(-[suq]|nullglob|failglob|extglob|inherit_errexit)$/;

const BUILTINS = new Map<string, Builtin>(
  Object.entries({
    ...DECLARATIONS,
    ...DIRECTORIES,
    eval: (args, scope, frame) =>
      runText(args.slice(args[0] === "--" ? 1 : 0).join(" "), "eval", scope, frame),
    source: sourceFile,
    ".": sourceFile,
    deactivate: (_args, scope) => either([withEnvironmentOf(undefined, scope)]),
    let: (args, scope, frame) => either([evaluate(args.join(" "), scope, frame)]),
    set: setOptions,
    shift,
    exit: (_args, scope, frame) => {
      leave(scope, frame, frame.cleanUp?.codes.size ? frame.cleanUp.exits : undefined);
      return STOPS;
    },
    return: (_args, scope, frame) => {
      const goesOn = leave(scope, frame, frame.returns);
      return frame.returns ? STOPS : goesOn;
    },
    break: (_args, scope, frame) => leave(scope, frame, frame.loopExits),
    continue: (_args, scope, frame) => leave(scope, frame, frame.loopExits),
    trap: (args, scope, frame) => {
      const [code = "", ...signals] = args.filter((word) => word !== "--");
      const atEnd =
        frame.role === "indirect" &&
        signals.every((signal) => /^(EXIT|0|(SIG)?(INT|TERM|HUP))$/.test(signal));
      // A script's clean-up runs when it ends, in whatever state it has reached by then.
      if (atEnd && frame.cleanUp) frame.cleanUp.codes.add(code);
      else runLater("trap", code.startsWith("-") ? [] : [code], scope, frame);
      return either([scope]);
    },
    alias,
    shopt,
  } satisfies Record<string, Builtin>),
);

export function findBuiltin(argv: readonly string[]): Builtin | undefined {
  const [name = "", first = ""] = argv;
  return name === "printf" && !first.startsWith("-v") ? undefined : BUILTINS.get(name);
}

function shift([count = "1"]: readonly string[], scope: Scope, frame: Frame): Flow {
  const parameters = scope.variables.get("@")?.elements ?? [];
  if (parameters.length === 0) return either([scope]);
  const dropped = /^\d+$/.test(count) ? parameters.slice(0, Number(count)) : [];
  frame.recorder.spend(parameters.length / 20);
  const isKnown = dropped.length === Number(count) && !dropped.some(mayBeSeveral);
  return either([
    setVariable(scope, "@", { elements: isKnown ? parameters.slice(dropped.length) : [UNKNOWN] }),
  ]);
}

function setOptions(args: readonly string[], before: Scope, frame: Frame): Flow {
  if (args.length === 0) {
    frame.recorder.reach("set prints every variable");
    frame.stdout.add(UNKNOWN, true);
  }
  const end = args.findIndex(
    (word, index) => word === "--" || !(/^[-+]/.test(word) || /^[-+]\w*o$/.test(args[index - 1] ?? "")),
  );
  const options = end === -1 ? args : args.slice(0, end);
  if (!options.every((option) => HARMLESS_OPTION.test(option)))
    frame.recorder.reach("set changes how the shell works", true);
  const errexit = options
    .join(" ")
    .match(/[-+](\w*e|\w*o errexit\b)/g)
    ?.at(-1);
  const scope = errexit && frame.failing ? setOption(before, "errexit", errexit.startsWith("-")) : before;
  if (end === -1) return either([scope]);
  return either([setVariable(scope, "@", { elements: args.slice(args[end] === "--" ? end + 1 : end) })]);
}

function alias(args: readonly string[], before: Scope, frame: Frame): Flow {
  let scope = before;
  for (const word of args) {
    const [name = "", body] = word.split(/=(.*)/s);
    if (body !== undefined) scope = define(aliasKey(name), aliasWords(body), scope, frame);
  }
  const bodies = args.map((word) => word.replace(/^[^=]*=?/, ""));
  runLater("alias", bodies, before, frame);
  return either([scope]);
}

function shopt(args: readonly string[], scope: Scope, frame: Frame): Flow {
  if (!args.every((word) => HARMLESS_SHOPT.test(word))) runLater("shopt", [], scope, frame);
  const names = /^-\w*[su]/.test(args[0] ?? "") ? GLOB_OPTIONS.filter((name) => args.includes(name)) : [];
  return either([names.reduce((changed, name) => setOption(changed, name, !args[0]?.includes("u")), scope)]);
}

function leave(scope: Scope, frame: Frame, destination: Scope[] | undefined): Flow {
  frame.recorder.exits++;
  destination?.push(scope);
  return destination && frame.failing ? STOPS : either([scope]);
}

/** For a builtin that changes what later commands do, by storing code or otherwise. */
function runLater(name: string, codes: readonly string[], scope: Scope, frame: Frame): void {
  frame.recorder.reach(`${name} redefines the shell`, true);
  for (const code of codes) runText(code, name, scope, { ...frame, stdout: new Output() });
}
