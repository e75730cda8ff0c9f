// The builtins that change the shell's own state or run code in it. All others are in the program tables.
import { normalize } from "node:path";
import { realPath } from "../workspace/real-path.ts";
import { evaluate } from "./arithmetic.ts";
import { DECLARATIONS } from "./declarations.ts";
import { type Builtin, type Frame, Output } from "./frame.ts";
import { isLiteral, obscure, UNKNOWN } from "./markers.ts";
import { resolvePath } from "./recorder.ts";
import { assign, either, type Flow, type Scope, STOPS, setVariable } from "./scope.ts";
import { runText, sourceFile } from "./scripts.ts";

/** Options of `set` that change nothing that the analysis relies on. */
const HARMLESS_OPTION = /^([-+][euxvoEnCh]+|errexit|nounset|xtrace|verbose|pipefail|errtrace|noclobber)$/;

const BUILTINS = new Map<string, Builtin>(
  Object.entries({
    ...DECLARATIONS,
    cd: changeDirectory,
    pushd: (args, scope, frame) => {
      frame.stdout.add(UNKNOWN, true);
      const isPlain = args.length === 1 && !/^[-+]/.test(args[0] ?? "");
      const flow = changeDirectory(isPlain ? args : [UNKNOWN], scope, frame);
      const stack = [scope.cwd, ...(scope.variables.get("DIRSTACK")?.elements ?? [])];
      return { ...flow, ok: flow.ok.map((moved) => setVariable(moved, "DIRSTACK", { elements: stack })) };
    },
    popd: (args, scope, frame) => {
      frame.stdout.add(UNKNOWN, true);
      const [top = UNKNOWN, ...rest] =
        args.length === 0 ? (scope.variables.get("DIRSTACK")?.elements ?? []) : [];
      return either([moveTo(top, setVariable(scope, "DIRSTACK", { elements: rest }))]);
    },
    eval: (args, scope, frame) =>
      runText(args.slice(args[0] === "--" ? 1 : 0).join(" "), "eval", scope, frame),
    source: sourceFile,
    ".": sourceFile,
    let: (args, scope, frame) => either([evaluate(args.join(" "), scope, frame)]),
    set: setOptions,
    shift: ([count = "1"], scope) => {
      const parameters = scope.variables.get("@")?.elements ?? [];
      const isKnown =
        /^\d+$/.test(count) && Number(count) <= parameters.length && !/[*?]/.test(parameters.join());
      const elements = isKnown && isLiteral(parameters.join()) ? parameters.slice(Number(count)) : [UNKNOWN];
      return either([parameters.length === 0 ? scope : setVariable(scope, "@", { elements })]);
    },
    exit: (_args, _scope, frame) => {
      frame.recorder.exits++;
      return STOPS;
    },
    return: (_args, scope, frame) => leave(scope, frame, frame.returns),
    break: (_args, scope, frame) => leave(scope, frame, frame.loopExits),
    continue: (_args, scope, frame) => leave(scope, frame, frame.loopExits),
    trap: (args, scope, frame) => {
      const [code = "", ...signals] = args.filter((word) => word !== "--");
      const atEnd =
        frame.role === "indirect" &&
        signals.every((signal) => /^(EXIT|0|(SIG)?(INT|TERM|HUP))$/.test(signal));
      // A script's clean-up runs when it ends, in whatever state it has reached by then.
      if (atEnd && frame.cleanUps) frame.cleanUps.push(code);
      else runLater("trap", code.startsWith("-") ? [] : [code], scope, frame);
      return either([scope]);
    },
    alias: (args, scope, frame) =>
      runLater(
        "alias",
        args.map((word) => word.replace(/^[^=]*=?/, "")),
        scope,
        frame,
      ),
    shopt: (args, scope, frame) =>
      args.every((word) => /^(-[suq]|nullglob|failglob|extglob|inherit_errexit)$/.test(word))
        ? either([scope])
        : runLater("shopt", [], scope, frame),
  } satisfies Record<string, Builtin>),
);

export function findBuiltin(argv: readonly string[]): Builtin | undefined {
  const [name = "", first = ""] = argv;
  return name === "printf" && !first.startsWith("-v") ? undefined : BUILTINS.get(name);
}

function changeDirectory(args: readonly string[], scope: Scope, frame: Frame): Flow {
  const { recorder } = frame;
  const operands = args.filter((word) => !/^-[-LPe@]+$/.test(word));
  const variable = (name: string): string | undefined => scope.variables.get(name)?.elements[0];
  const [operand = variable("HOME") ?? recorder.workspace.home] = operands;
  if (operand === "-") frame.stdout.add(UNKNOWN, true);
  const spelled = resolvePath(operand === "-" ? (variable("OLDPWD") ?? UNKNOWN) : operand, scope.cwd);
  const target = args.includes("-P") ? realPath(spelled) : normalize(spelled).replace(/(?<=.)\/$/, "");
  // Normalising must not cancel an unknown part against a `..`.
  const moved = moveTo(isLiteral(spelled) || !spelled.includes("..") ? target : obscure(spelled), scope);
  recorder.touch("name", moved.cwd, scope.cwd);
  const mayBeGone =
    recorder.effects.files.length > 1000 ||
    recorder.effects.files.some(({ access }) => /delete|move|permit/.test(access));
  const exists =
    recorder.workspace.kindOf(spelled) === "directory" || recorder.writeTo(spelled)?.directory === true;
  return { ok: [moved], failed: exists && operands.length < 2 && !mayBeGone ? [] : [scope] };
}

function moveTo(cwd: string, scope: Scope): Scope {
  const moved = { ...assign(scope, "OLDPWD", scope.cwd), cwd };
  return scope.variables.has("PWD") ? assign(moved, "PWD", cwd) : moved;
}

function setOptions(args: readonly string[], scope: Scope, frame: Frame): Flow {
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
  if (end === -1) return either([scope]);
  return either([setVariable(scope, "@", { elements: args.slice(args[end] === "--" ? end + 1 : end) })]);
}

function leave(scope: Scope, frame: Frame, destination: Scope[] | undefined): Flow {
  frame.recorder.exits++;
  destination?.push(scope);
  return either([scope]);
}

/** For a builtin that changes what later commands do, by storing code or otherwise. */
function runLater(name: string, codes: readonly string[], scope: Scope, frame: Frame): Flow {
  frame.recorder.reach(`${name} redefines the shell`, true);
  for (const code of codes) runText(code, name, scope, { ...frame, stdout: new Output() });
  return either([scope]);
}
