// Runs git a few at a time, so that each question gets as long in a swarm as it would alone. Its deadline holds even
// when `git` is a wrapper script with children of its own.
import { availableParallelism } from "node:os";
import PQueue from "p-queue";
import { delayUntil, waitAtMost } from "./delay.ts";
import { patienceEnds } from "./patience.ts";

const TIMEOUT_MS = 5000;
/** A long listing is read in pieces, so that the thread can do other work in between. */
const PIECE_BYTES = 128 * 1024;
const MAX_OUTPUT_BYTES = 128 * 1024 * 1024;

export interface GitOptions {
  readonly cwd: string;
  /** Counted from when git starts. */
  readonly timeoutMs?: number;
  readonly input?: string;
}

interface Question {
  readonly answer: Promise<Buffer | undefined>;
  /** Until then someone waits for the answer. */
  wantedUntil: number;
}

const queue = new PQueue({ concurrency: Math.min(8, Math.max(2, availableParallelism())) });
/** Only these are shared: a git that has started may have missed what a later caller must see. */
const unstarted = new Map<string, Question>();
const running = new Set<Bun.Subprocess>();
// A process group of its own does not get the signal that ends omp.
process.on("exit", () => running.forEach(killGroup));

/** The fields that git prints under `-z`. */
export async function gitFields(args: readonly string[], options: GitOptions): Promise<string[] | undefined> {
  const output = await runGit(args, options);
  if (!output) return undefined;
  const fields: string[] = [];
  for (let start = 0; start < output.length; ) {
    if (start > 0) await new Promise(setImmediate);
    const end = output.indexOf(0, start + PIECE_BYTES) + 1 || output.length;
    for (const field of output.toString("utf8", start, end).split("\0")) if (field) fields.push(field);
    start = end;
  }
  return fields;
}

/** What git prints. Undefined when it is missing, fails, prints too much or is too slow. */
export async function runGit(args: readonly string[], options: GitOptions): Promise<Buffer | undefined> {
  const end = patienceEnds();
  const key = JSON.stringify([args, options]);
  const question = unstarted.get(key) ?? enqueue(key, () => spawnGit(args, options));
  question.wantedUntil = Math.max(question.wantedUntil, end);
  return waitAtMost(delayUntil(end), question.answer);
}

function enqueue(key: string, ask: () => Question["answer"]): Question {
  const question: Question = {
    wantedUntil: 0,
    answer: queue.add(async () => {
      // Those who ask in the same round of the event loop share the answer too.
      await new Promise(setImmediate);
      unstarted.delete(key);
      return Date.now() < question.wantedUntil ? ask() : undefined;
    }),
  };
  unstarted.set(key, question);
  return question;
}

async function spawnGit(
  args: readonly string[],
  { cwd, timeoutMs = TIMEOUT_MS, input = "" }: GitOptions,
): Promise<Buffer | undefined> {
  let child: Bun.Subprocess<Blob, "pipe", "ignore"> | undefined;
  try {
    // A repository's own fsmonitor setting names a program, which must not start.
    child = Bun.spawn(["git", "-c", "core.fsmonitor=false", "--no-optional-locks", ...args], {
      cwd,
      env: { PATH: process.env.PATH, HOME: process.env.HOME },
      stdin: new Blob([input]),
      stderr: "ignore",
      maxBuffer: MAX_OUTPUT_BYTES,
      detached: true,
      windowsHide: true,
    });
    running.add(child);
    // The output only ends when every process that inherited the pipe has closed it.
    const ended = await waitAtMost(
      timeoutMs,
      Promise.all([new Response(child.stdout).arrayBuffer(), child.exited]),
    );
    return ended?.[1] === 0 ? Buffer.from(ended[0]) : undefined;
  } catch {
    return undefined;
  } finally {
    if (child) killGroup(child);
  }
}

function killGroup(child: Bun.Subprocess): void {
  running.delete(child);
  try {
    process.kill(-child.pid, "SIGKILL");
  } catch {
    // The group has ended already, or this is Windows, which has none.
    child.kill("SIGKILL");
  }
}
