// Labelled commands, as JSON Lines. They are text to be analysed, and are never run.
import { z } from "zod";
import { messageOf } from "../../shared/errors.ts";

export const LABELS = ["safe", "change", "risky", "unlabelled"] as const;
export type Label = (typeof LABELS)[number];

export interface Sample {
  readonly command: string;
  readonly label: Label;
  /** Where it was run, if that is known. */
  readonly cwd?: string;
}

const SPELLINGS = {
  s: "safe",
  safe: "safe",
  pass: "safe",
  c: "change",
  change: "change",
  r: "risky",
  risky: "risky",
  stop: "risky",
} as const;

const labelSchema = z.enum(Object.keys(SPELLINGS) as (keyof typeof SPELLINGS)[]).nullish();
const rowSchema = z.object({
  command: z.string(),
  label: labelSchema,
  expect: labelSchema,
  cwd: z.string().nullish(),
});

export async function readSamples(path: string): Promise<Sample[]> {
  const lines = (await Bun.file(path).text()).split("\n");
  return lines.flatMap((line, index) => {
    try {
      return line.trim() === "" ? [] : [parseSample(line)];
    } catch (error) {
      const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
      throw new Error(`${path}:${index + 1} is not a labelled command: ${cause}`);
    }
  });
}

function parseSample(line: string): Sample {
  const { command, label, expect, cwd } = rowSchema.parse(JSON.parse(line));
  const spelling = label ?? expect;
  return { command, label: spelling ? SPELLINGS[spelling] : "unlabelled", cwd: cwd ?? undefined };
}
