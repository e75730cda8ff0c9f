import type { Activity, Command } from "../effects/effects.ts";
import { display, isUnbounded, LISTED } from "../effects/markers.ts";
import type { Frame, Typed } from "./frame.ts";

const PLAIN_WORD = /^[\w@%+=:,./*~^…-]+$/;

export interface CommandTraits {
  readonly typed?: Typed;
  readonly role?: "wrapper";
  /** The arguments that are prose. */
  readonly prose?: ReadonlySet<string>;
  readonly unfamiliar?: boolean;
  readonly activities?: readonly Activity[];
  readonly script?: string;
}

export function describeCommand(
  argv: readonly string[],
  cwd: string,
  frame: Frame,
  traits: CommandTraits,
): Command {
  const { prose } = traits;
  const words = argv.map(quote);
  const line = words.join(" ");
  return {
    argv,
    line,
    outline: prose
      ? argv.map((word, index) => (index > 0 && prose.has(word) ? "…" : words[index])).join(" ")
      : line,
    written: traits.typed?.text ?? line,
    cwd,
    role: traits.role ?? frame.role,
    unfamiliar: traits.unfamiliar ?? false,
    isFed: isComputed(frame.stdin ?? "") || argv.some(isComputed),
    activities: traits.activities ?? [],
    script: traits.script,
    part: frame.recorder.part,
  };
}

export function recordCommand(
  argv: readonly string[],
  cwd: string,
  frame: Frame,
  traits: CommandTraits,
): void {
  frame.recorder.effects.commands.push(describeCommand(argv, cwd, frame, traits));
}

function isComputed(text: string): boolean {
  return isUnbounded(text) || text.includes(LISTED);
}

function quote(word: string): string {
  if (PLAIN_WORD.test(word)) return word;
  const shown = display(word);
  return PLAIN_WORD.test(shown) ? shown : `'${shown.replaceAll("'", "'\\''")}'`;
}
