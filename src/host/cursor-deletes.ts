// omp's Cursor provider deletes files by itself, with no `tool_call`. Only omp's own approval policy stops that.
import { type Omp, type OmpAgent, settingOf } from "./omp.ts";

type Policies = Readonly<Record<string, unknown>>;

/** Denies them while the gate is on. Otherwise the user's own policy holds, which a subagent takes from `main`. */
export async function ruleOnCursorDeletes(
  omp: Omp,
  agent: OmpAgent,
  main: OmpAgent,
  isOn: boolean,
): Promise<void> {
  const [own, mains] = await Promise.all(
    [agent, main].map(({ settings }) => settingOf(omp, settings, "tools.approval")),
  );
  if (!own) return;
  const before: Policies = Object(own.get());
  own.override({});
  const saved: Policies = Object(own.get());
  // What was already overridden is kept. What is saved is not copied, so that the user can still change it.
  const kept = Object.entries(before).filter(([tool, policy]) => tool !== "delete" && policy !== saved[tool]);
  const policy = isOn ? "deny" : agent.kind === "sub" && Object(mains?.get()).delete;
  own.override({ ...Object.fromEntries(kept), ...(policy && { delete: policy }) });
}
