// Where omp keeps a shell between calls, all of its state stays but the directory: variables, arguments, functions,
// aliases, options, traps and the paths of `hash`.
import type { Effects } from "../effects/effects.ts";
import { includesObjection } from "../effects/objections.ts";
import type { OmpShell } from "./analyse.ts";
import { redirectsPrograms } from "./environment.ts";

/** Past this, the oldest plain variables count as inherited again, which makes their values unknown. */
const MAX_PLAIN_VARIABLES = 64;
const PLAIN_VARIABLE = /^(?!(IFS|HOME|\w*PATH)$)\w+$/;
/** Utilities that are part of omp's shell, so that neither PATH nor a program's environment bears on them. */
const BUILT_IN =
  /^(cd|pwd|echo|printf|true|test|\[|export|unset|ls|cat|head|tail|wc|grep|rg|find|fd|sed|sort|uniq|cut|tr|diff|jq|stat|mkdir|touch|mv|rm|sleep)$/;
const CHANGES_FOR_GOOD = /^(hash -\w*p|enable |set (.* )?(-\w*[akP]\w*|allexport|keyword|physical)( |$))/;

export interface KeptShell {
  state: OmpShell["state"];
  /** The state as the user's snapshot made it. */
  readonly first: OmpShell["state"];
  /** A call has changed it in a way that the state does not show. */
  isUnfollowed?: boolean;
  /** The variables that its traps use. */
  trapVariables?: ReadonlySet<string>;
}

/** The shell after a call with these effects has left it in this state. */
export function keptAfter(before: KeptShell, state: OmpShell["state"], effects: Effects): KeptShell {
  const variables = new Map(state.variables);
  const plain = [...variables].filter(([name, { exported }]) => !exported && PLAIN_VARIABLE.test(name));
  for (const [name] of plain.slice(0, -MAX_PLAIN_VARIABLES)) variables.delete(name);
  variables.delete("PWD");

  const lines = effects.commands.filter(({ role }) => role !== "indirect").map(({ line }) => line);
  const runsText = lines.some((line) => /^(source|\.|eval) /.test(line));
  const traps = lines.filter((line) => line.startsWith("trap "));
  return {
    first: before.first,
    state: { ...state, variables },
    isUnfollowed:
      before.isUnfollowed ||
      lines.some((line) => CHANGES_FOR_GOOD.test(line)) ||
      (runsText && includesObjection(effects.objections, "not-understood")),
    trapVariables: new Set([
      ...(before.trapVariables ?? []),
      ...(traps.join().match(/(?<=\$\{?)\w+/g) ?? []),
    ]),
  };
}

/** What earlier calls have done that bears on this one, though it does not show in its commands. */
export function lastingDoubt(kept: KeptShell, { commands, sources }: Effects): string | undefined {
  const trapped = sources
    .join()
    .match(/\w+/g)
    ?.find((word) => kept.trapVariables?.has(word));
  if (trapped) return `set a trap that uses $${trapped}`;
  if (commands.every(({ argv: [name = ""] }) => BUILT_IN.test(name))) return undefined;
  if (kept.isUnfollowed) return "changed it in a way that cannot be followed";
  for (const [name, variable] of kept.state.variables) {
    const { elements, exported = false } = variable;
    // The shell sets its BASH_ variables itself, and only zsh heeds `path`.
    if (variable === kept.first.variables.get(name) || (/^(BASH|path$)/.test(name) && !exported)) continue;
    if (elements.length > 0 && redirectsPrograms(name, elements.join(" "), exported)) return `set ${name}`;
  }
  return undefined;
}
