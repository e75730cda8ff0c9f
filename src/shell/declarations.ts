// The builtins that set variables.

import { isListing, obscure, UNKNOWN } from "../effects/markers.ts";
import { evaluate, expandLater } from "./arithmetic.ts";
import { lookUp, noteAssignment } from "./environment.ts";
import type { Builtin, Frame } from "./frame.ts";
import { makeLocal } from "./functions.ts";
import { assign, either, type Flow, forget, type Scope, setVariable } from "./scope.ts";

const NAME = /^[A-Za-z_]\w*$/;

export const DECLARATIONS: Readonly<Record<string, Builtin>> = {
  export: (args, scope, frame) => declare(["-x", ...args], false, scope, frame),
  readonly: (args, scope, frame) => declare(["-r", ...args], false, scope, frame),
  declare: (args, scope, frame) => declare(args, true, scope, frame),
  typeset: (args, scope, frame) => declare(args, true, scope, frame),
  local: (args, scope, frame) => declare(args, true, scope, frame),
  unset: (args, scope, frame) => {
    const names = args.filter((word) => !word.startsWith("-"));
    if (names.some((name) => scope.functions.has(name)))
      frame.recorder.unknown("unset removes a function", true);
    const functions = new Map([...scope.functions].filter(([name]) => !names.includes(name)));
    const unset = args.includes("-f") ? scope : setEach(names, undefined, scope, frame);
    return either([functions.size === scope.functions.size ? unset : { ...unset, functions }]);
  },
  read: (args, scope, frame) => {
    const names = args.filter(
      (word, index) => !word.startsWith("-") && !/^-\w*[dinNptu]$/.test(args[index - 1] ?? ""),
    );
    const input = frame.stdin ?? UNKNOWN;
    const isOneListing = isListing(input) && !input.trimEnd().includes("\n") && names.length < 2;
    const value =
      isOneListing && args.every((word) => !/^-\w*[anNu]/.test(word)) ? input.trimEnd() : obscure(input);
    const attached = args.flatMap((word) => /^-\w*?a(.+)/s.exec(word)?.[1] ?? []);
    return either([setEach([...names, ...attached, "REPLY"], value, scope, frame)]);
  },
  mapfile: readLines,
  readarray: readLines,
  getopts: (args, scope, frame) => either([setEach([...args.slice(1, 2), "OPTARG"], UNKNOWN, scope, frame)]),
  printf: ([option = "", ...rest], scope, frame) =>
    either([setEach([option.slice(2) || (rest[0] ?? "")], obscure(rest.join()), scope, frame)]),
};

function declare(args: readonly string[], isLocal: boolean, before: Scope, frame: Frame): Flow {
  const options = args.filter((word) => /^[-+]/.test(word)).join("");
  const operands = args.filter((word) => !/^[-+]/.test(word));
  if (operands.length === 0 || options.includes("p")) {
    frame.recorder.reach("printing the shell's variables can show secrets");
    frame.stdout.add(UNKNOWN, true);
  }
  // Other attributes make a name an alias of another, or transform or evaluate what is assigned to it.
  const isPlain = /^[-xrgaAp]*$/.test(options);
  if (!isPlain) frame.recorder.unknown(`a declaration with ${options} cannot be followed`, true);

  let scope = before;
  for (const operand of operands) {
    const [name = "", value] = operand.split(/=(.*)/s);
    if (value !== undefined && /[aAin]/.test(options) && /\$\(|`/.test(value))
      expandLater(value, scope, frame);
    if (!NAME.test(name)) {
      scope = setEach([name], value, scope, frame);
      continue;
    }
    const exported = options.includes("x") || scope.variables.get(name)?.exported === true;
    if (isLocal && frame.callDepth !== undefined && !options.includes("g"))
      scope = makeLocal(name, scope, frame.callDepth);
    if (value !== undefined || options.includes("x"))
      noteAssignment(name, value ?? lookUp(name, scope, frame)?.join(" ") ?? UNKNOWN, exported, scope, frame);
    if (value !== undefined)
      scope = assign(scope, name, isPlain && !value.startsWith("(") ? value : obscure(value));
    scope = setVariable(scope, name, {
      exported,
      ...((!isPlain || options.includes("r")) && { special: true }),
    });
  }
  return either([scope]);
}

function readLines(args: readonly string[], scope: Scope, frame: Frame): Flow {
  if (args.some((word) => /^-\w*C/.test(word))) frame.recorder.unknown("mapfile runs a callback", true);
  const names = args.filter(
    (word, index) => !word.startsWith("-") && !/^-\w*[dnOsuCc]$/.test(args[index - 1] ?? ""),
  );
  return either([setEach([...names, "MAPFILE"], obscure(frame.stdin ?? ""), scope, frame)]);
}

/** Sets the variables, or unsets them when there is no value. */
function setEach(names: readonly string[], value: string | undefined, before: Scope, frame: Frame): Scope {
  return names.reduce((scope, name) => {
    if (NAME.test(name)) {
      noteAssignment(name, value ?? "", false, scope, frame);
      return value === undefined ? setVariable(scope, name, { elements: [] }) : assign(scope, name, value);
    }
    // The name is computed or has a subscript, so any variable may be the one that changes.
    frame.recorder.unknown(`the variable ${name} cannot be followed`, true);
    return forget(evaluate(name, scope, frame), () => true);
  }, before);
}
