// When an extension fails to load, omp warns once and runs every tool unchecked. This entry imports nothing,
// so it loads when the gate's own does not, and it blocks each agent's calls until the gate has reached that agent.

/** The sessions that src/index.ts has reached. */
const GATED = Symbol.for("omp-verdict.gated.v1");

export const REASON =
  "BLOCKED by omp-verdict (fail-closed): this call did not run.\n" +
  "Reason: the permission gate did not load, so no call can be checked.\n" +
  "Tell the user, and do not report success. They can run `omp-verdict doctor` to find the cause, " +
  "or `omp plugin disable omp-verdict` to work without the gate, and must then restart omp.";

/** A headless run's exit status when the gate could not do its work. */
const GATE_FAILURE = 3;

interface Host {
  on(event: "session_start", handler: Handler): void;
  on(event: "tool_call", handler: Handler): void;
}

type Handler = (event: unknown, context: { sessionManager: object; mode: string }) => unknown;

let hasBlocked = false;

export default function latch(host: Host): void {
  host.on("session_start", (_event, { mode }) => {
    if (!gatedSessions()) watchExit(mode);
  });
  host.on("tool_call", (_event, { sessionManager, mode }) => {
    if (gatedSessions()?.has(sessionManager)) return undefined;
    hasBlocked = true;
    watchExit(mode);
    return { block: true, reason: REASON };
  });
}

export function didNotLoad(cause: string): string {
  return `did not load, so it blocks every call: ${cause}. Reinstall it, then restart omp.`;
}

function gatedSessions(): WeakSet<object> | undefined {
  return Reflect.get(globalThis, GATED);
}

function watchExit(mode: string): void {
  if (mode !== "tui" && !process.listeners("exit").includes(onExit)) process.on("exit", onExit);
}

function onExit(status: number): void {
  if (status !== 0 || (gatedSessions() && !hasBlocked)) return;
  process.exitCode = GATE_FAILURE;
  process.stderr.write(`omp-verdict: exit status ${GATE_FAILURE}, because the gate did not load.\n`);
}
