// `omp-verdict audit`: what the audit logs say, in one screen.
import { createReadStream, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { z } from "zod";
import { messageOf } from "../../shared/errors.ts";
import { auditDirectory } from "../../shared/store-file.ts";
import { STAGES, VERDICTS, type Verdict } from "../../shared/verdict.ts";
import { configFile } from "../omp/locations.ts";
import { clip } from "../ui/action-text.ts";
import { count, hangingWrap, lines, table } from "../ui/format.ts";

const ROWS_SHOWN = 10;
const REASON_WIDTH = 300;
const SCREEN_WIDTH = 80;
/** What the widest table leaves of 80 columns. */
const LABEL_WIDTH = 38;
const ENDINGS = ["allowed", "declined", "no answer", "headless"] as const;

/** The fields that the summary reads. */
const Row = z.object({
  stage: z.string().default("unknown"),
  tool: z.string(),
  input: z.unknown().optional(),
  verdict: z.enum(VERDICTS),
  reason: z.string().catch("no reason was recorded"),
  degraded: z.boolean().default(false),
  userAnswer: z.enum(["allowed", "declined"]).optional(),
  demoted: z.boolean().optional(),
  fallback: z.object({ effective: z.enum(VERDICTS).optional(), reason: z.string().nullish() }).optional(),
});
type Row = z.infer<typeof Row>;

/** By column. */
type Counts = Partial<Record<string, number>>;
/** By row. */
type Tally = Map<string, Counts>;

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
  const denials: Tally = new Map();
  const reasons: Record<"ask" | "deny", Tally> = { ask: new Map(), deny: new Map() };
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
      addOne(stages, row.stage, verdict);
      if (verdict !== "allow") addOne(reasons[verdict], reasonOf(row), verdict);
      if (verdict === "deny") addOne(denials, subjectOf(row), verdict);
      if (verdict === "ask")
        addOne(asks, subjectOf(row), row.userAnswer ?? (row.degraded ? "headless" : "no answer"));
    }
  }

  const reached = [...stages].filter(([, counts]) => total(counts) > 0);
  return lines(
    `${count(decisions, "decision")} in ${count(names.length, "log")}, in ${directory}`,
    unreadable > 0 && `Skipped ${count(unreadable, "line")} that could not be read as a record.`,
    section("Verdicts by stage", VERDICTS, reached),
    asks.size > 0 ? section("Most frequent asks", ENDINGS, mostFrequent(asks)) : "\nNothing was asked.",
    reasonList("Why calls were asked", reasons.ask),
    denials.size > 0 && section("Most frequent denials", ["deny"], mostFrequent(denials)),
    reasonList("Why calls were denied", reasons.deny),
  );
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

/** A fallback model that took effect has had the last word. */
function reasonOf({ stage, reason, fallback }: Row): string {
  return `${stage}: ${(fallback?.effective && fallback.reason) || reason}`;
}

/** The command or the path, which says more in a narrow column than the whole input does. */
function subjectOf({ tool, input }: Row): string {
  const { command, path } = Object(input);
  const subject: unknown = command ?? path ?? input;
  return `${tool}: ${typeof subject === "string" ? subject : JSON.stringify(subject)}`;
}

function addOne(tally: Tally, row: string, column: string): void {
  const counts = tally.get(row) ?? {};
  tally.set(row, counts);
  counts[column] = (counts[column] ?? 0) + 1;
}

function total(counts: Counts): number {
  return Object.values(counts).reduce<number>((sum, value = 0) => sum + value, 0);
}

function mostFrequent(tally: Tally): [string, Counts][] {
  return [...tally].sort(([, a], [, b]) => total(b) - total(a)).slice(0, ROWS_SHOWN);
}

function reasonList(title: string, reasons: Tally): string | false {
  const rows = mostFrequent(reasons).map(
    ([reason, counts]) => `${String(total(counts)).padStart(6)}  ${clip(reason, REASON_WIDTH)}`,
  );
  const rest = reasons.size - rows.length;
  const list = hangingWrap(lines(...rows), SCREEN_WIDTH);
  return rows.length > 0 && lines("", title, list, rest > 0 && `  And ${count(rest, "rarer reason")}.`);
}

function section(title: string, columns: readonly string[], rows: Iterable<[string, Counts]>): string {
  const body = [...rows].map(([label, counts]) => [
    `  ${clip(label, LABEL_WIDTH)}`,
    ...columns.map((column) => counts[column] ?? 0),
  ]);
  return lines("", ...table([[title, ...columns], ...body], 1));
}
