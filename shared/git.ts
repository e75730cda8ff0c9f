// Runs git with a deadline that holds even when `git` is a wrapper script with children of its own.

const MAX_OUTPUT_BYTES = 128 * 1024 * 1024;

export interface GitOptions {
  readonly cwd: string;
  readonly timeoutMs: number;
  readonly input?: string;
}

const running = new Set<Bun.Subprocess>();
// A process group of its own does not get the signal that ends omp.
process.on("exit", () => running.forEach(killGroup));

/** The fields that git prints under `-z`. */
export async function gitFields(args: readonly string[], options: GitOptions): Promise<string[] | undefined> {
  return (await runGit(args, options))?.toString().split("\0").filter(Boolean);
}

/** What git prints. Undefined when it is missing, fails, prints too much or is too slow. */
export async function runGit(
  args: readonly string[],
  { cwd, timeoutMs, input = "" }: GitOptions,
): Promise<Buffer | undefined> {
  let child: Bun.Subprocess<Blob, "pipe", "ignore"> | undefined;
  const deadline = Promise.withResolvers<undefined>();
  const timer = setTimeout(deadline.resolve, timeoutMs);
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
    const ended = await Promise.race([
      Promise.all([new Response(child.stdout).arrayBuffer(), child.exited]),
      deadline.promise,
    ]);
    return ended?.[1] === 0 ? Buffer.from(ended[0]) : undefined;
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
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
