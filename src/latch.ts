// When an extension fails to load, omp warns once and runs every tool unchecked. This entry imports nothing,
// so it loads when the gate's own does not, and it blocks each agent's calls until the gate has reached that agent.

/** The sessions that src/index.ts has reached. */
const GATED = Symbol.for("omp-verdict.gated.v1");

const REASON =
  "BLOCKED by omp-verdict (fail-closed): this call did not run.\n" +
  "Reason: the permission gate did not load, so no call can be checked.\n" +
  "Tell the user, and do not report success. They can run `omp-verdict doctor` to find the cause, " +
  "or `omp plugin disable omp-verdict` to work without the gate, and must then restart omp.";

interface Host {
  on(event: "tool_call", handler: (event: unknown, context: { sessionManager: object }) => unknown): void;
}

export default function latch(host: Host): void {
  host.on("tool_call", (_event, context) => {
    const gated: WeakSet<object> | undefined = Reflect.get(globalThis, GATED);
    return gated?.has(context.sessionManager) ? undefined : { block: true, reason: REASON };
  });
}
