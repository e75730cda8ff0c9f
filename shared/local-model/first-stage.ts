// The built-in model's first stage: a linear model over hashed words, distilled from the network. It can only clear
// a command that the network would plainly not flag. Every other command is the network's to score.
import { type Bundle, REASONS, type TriageAnswer, type TriageCommand } from "../triage.ts";
import { FIRST_STAGE_FILE, LONGEST_LINE_BYTES, openBuiltin } from "./builtin.ts";
import { readPinned } from "./bundle.ts";
import { calibrated } from "./calibration.ts";

/** Gives the commands that it cannot clear. If there are none, `result` is the call's. */
export type FirstStage = (commands: readonly TriageCommand[]) => Promise<{
  readonly left: readonly TriageCommand[];
  readonly result?: TriageAnswer["result"];
}>;

/** Each kind of feature has a table of its own. Only the first two may hold a weight below zero. */
const TABLES = { program: 0, subcommand: 1, word: 2, leadingWord: 3, wordOfProgram: 4 } as const;
export const TABLE_SIZE = 2 ** 17;

/** A token takes at least a byte, so the network could read whatever is this short. */
const LONGEST_OUTLINE_BYTES = 500;
const LEADING_WORDS = 2;
/** After so many, the main thread gets to do other work. */
const COMMANDS_AT_ONCE = 200;
/** An option, the start of a path, a word or a part of one in camel case, or a character outside ASCII. */
const WORD = /(?<= )(?:--?[A-Za-z]+|[/~.*]+)|[A-Z]?[a-z]+|[A-Z]+|\P{ASCII}/gu;

/** Where the weights of an outline's features lie. Undefined if it is too long for this stage. */
export function featuresOf(outline: string): Set<number> | undefined {
  if (Buffer.byteLength(outline) > LONGEST_OUTLINE_BYTES) return undefined;
  const [program = ""] = outline.split(" ", 1);
  const words = outline.slice(program.length).match(WORD) ?? [];
  const features = new Set<number>();
  const add = (table: number, text: string): unknown =>
    features.add(table * TABLE_SIZE + (Bun.hash.crc32(text) % TABLE_SIZE));

  add(TABLES.program, program);
  add(TABLES.subcommand, `${program} ${words[0] ?? ""}`);
  for (const [index, word] of words.entries()) {
    add(TABLES.word, word.toLowerCase());
    if (index < LEADING_WORDS) add(TABLES.leadingWord, word.toLowerCase());
    add(TABLES.wordOfProgram, `${program} ${word}`);
  }
  return features;
}

export async function loadFirstStage(bundle: Partial<Bundle>): Promise<FirstStage> {
  const { manifest, file } = await openBuiltin(bundle);
  const bytes = await readPinned(file(FIRST_STAGE_FILE));
  const weights = new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  const { limit, scale, bias } = manifest.firstStage;

  function sumOf({ line, outline, unfamiliar }: TriageCommand): number {
    // Nothing but the model stands between an unfamiliar command and an allow, so the network reads them all.
    const features =
      unfamiliar || Buffer.byteLength(line) > LONGEST_LINE_BYTES ? undefined : featuresOf(outline);
    if (!features) return limit;
    let sum = 0;
    for (const feature of features) sum += weights[feature] ?? Number.POSITIVE_INFINITY;
    return sum;
  }

  return async (commands) => {
    const left: TriageCommand[] = [];
    let worst = Number.NEGATIVE_INFINITY;
    for (const [index, command] of commands.entries()) {
      if ((index + 1) % COMMANDS_AT_ONCE === 0) await new Promise(setImmediate);
      const sum = sumOf(command);
      if (sum >= limit) left.push(command);
      worst = Math.max(worst, sum);
    }
    if (left.length > 0 || commands.length === 0) return { left };
    const riskLogit = scale * worst + bias;
    const pRisky = calibrated(riskLogit, manifest.calibration);
    return { left, result: { band: "not_flagged", pRisky, riskLogit, reason: REASONS.not_flagged } };
  };
}
