// `omp-verdict audit`: what the audit logs say, in one screen.
import { createReadStream, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { z } from "zod";
import { messageOf } from "../../shared/errors.ts";
import { auditDirectory } from "../../shared/store-file.ts";
import { STAGES, VERDICTS, type Verdict } from "../../shared/verdict.ts";
import { configFile } from "../config/locations.ts";
import { escapeForTerminal } from "../ui/escape.ts";

const ASKS_SHOWN = 10;
const WIDTH = 80;
const ENDINGS = ["allowed", "declined", "no answer", "headless"] as const;

/** The fields that the summary reads. */
const Row = z.object({
  stage: z.string().default("unknown"),
  tool: z.string(),
  input: z.unknown().optional(),
  verdict: z.enum(VERDICTS),
  degraded: z.boolean().default(false),
  userAnswer: z.enum(["allowed", "declined"]).optional(),
  demoted: z.boolean().optional(),
  fallback: z.object({ effective: z.enum(VERDICTS).optional() }).optional(),
});
type Row = z.infer<typeof Row>;

/** Counts by row and by column. */
type Tally = Map<string, Partial<Record<string, number>>>;

/** Prints the summary, and returns the exit code. */
export async function audit(agentDir: string): Promise<number> {
  const directory = auditDirectory(agentDir);
  try {
    const names = existsSync(directory)
      ? readdirSync(directory).filter((name) => name.endsWith(".jsonl"))
      : [];
    if (names.length === 0) {
      console.log(`There are no audit logs in ${directory}.`);
      console.log(`To keep them, set "audit": true in ${configFile(agentDir)}.`);
    } else {
      console.log(await summarise(directory, names));
    }
    return 0;
  } catch (error) {
    console.error(
      `The audit logs cannot be read: ${messageOf(error)}. Check the permissions in ${directory}.`,
    );
    return 1;
  }
}

async function summarise(directory: string, names: readonly string[]): Promise<string> {
  const stages: Tally = new Map(STAGES.map((stage) => [stage, {}]));
  const asks: Tally = new Map();
  let decisions = 0;
  let unreadable = 0;
  for (const name of names) {
    for await (const line of createInterface({ input: createReadStream(join(directory, name)) })) {
      const row = parseRow(line);
      if (!row) {
        if (line.trim()) unreadable++;
        continue;
      }
      decisions++;
      const verdict = appliedVerdict(row);
      count(stages, row.stage, verdict);
      if (verdict === "ask")
        count(asks, subjectOf(row), row.userAnswer ?? (row.degraded ? "headless" : "no answer"));
    }
  }

  const mostFrequent = [...asks].sort(([, a], [, b]) => total(b) - total(a)).slice(0, ASKS_SHOWN);
  return [
    `${plural(decisions, "decision")} in ${plural(names.length, "log")}, in ${directory}`,
    unreadable > 0 && `Skipped ${plural(unreadable, "line")} that could not be read as a record.`,
    `\n${table(
      "Verdicts by stage",
      VERDICTS,
      [...stages].filter(([, counts]) => total(counts) > 0),
    )}`,
    asks.size > 0 ? `\n${table("Most frequent asks", ENDINGS, mostFrequent)}` : "\nNothing was asked.",
  ]
    .filter(Boolean)
    .join("\n");
}

function parseRow(line: string): Row | undefined {
  try {
    // Trimming also removes a byte-order mark.
    return Row.parse(JSON.parse(line.trim()));
  } catch {
    return undefined;
  }
}

/** What the gate made of the call before any person answered. The record's own verdict is the first layer's. */
function appliedVerdict(row: Row): Verdict {
  if (row.degraded || row.userAnswer) return "ask";
  return row.fallback?.effective ?? (row.demoted ? "ask" : row.verdict);
}

/** The command or the path, which says more in a narrow column than the whole input does. */
function subjectOf({ tool, input }: Row): string {
  const { command, path } = Object(input);
  const subject: unknown = command ?? path ?? input;
  return `${tool}: ${typeof subject === "string" ? subject : JSON.stringify(subject)}`;
}

function count(tally: Tally, row: string, column: string): void {
  const counts = tally.get(row) ?? {};
  tally.set(row, counts);
  counts[column] = (counts[column] ?? 0) + 1;
}

function total(counts: Partial<Record<string, number>>): number {
  return Object.values(counts).reduce<number>((sum, value = 0) => sum + value, 0);
}

function table(
  title: string,
  columns: readonly string[],
  rows: [string, Partial<Record<string, number>>][],
): string {
  const widths = columns.map((column) => Math.max(column.length + 2, 8));
  const room = widths.reduce((left, width) => left - width, WIDTH);
  const line = (label: string, cells: readonly (string | number)[]): string =>
    (label.length > room ? `${label.slice(0, room - 1)}…` : label.padEnd(room)) +
    cells.map((cell, index) => String(cell).padStart(widths[index] ?? 0)).join("");
  return [
    line(title, columns),
    ...rows.map(([label, counts]) =>
      line(
        `  ${escapeForTerminal(label)}`,
        columns.map((column) => counts[column] ?? 0),
      ),
    ),
  ].join("\n");
}

function plural(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}
