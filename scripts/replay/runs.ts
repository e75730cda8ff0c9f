// Whole runs of coding agents, as JSON Lines: their calls and the person's messages, in order.
import type { ToolCall } from "../../src/action/action.ts";

/** The home in which the runs were recorded. */
const RECORDED_HOME = "/home/dev";

export interface Message {
  readonly person: string;
  /** The end of the agent's text that it answered. */
  readonly after: string;
}

export type Step = (Message | (ToolCall & { readonly rejected?: boolean })) & {
  readonly cwd: string;
  readonly source: string;
  readonly run: string;
};

export interface Run {
  readonly id: string;
  /** The repository, as `owner/name`. */
  readonly source: string;
  readonly steps: readonly Step[];
}

/** The runs, with their paths moved to `home`. */
export async function readRuns(path: string, home: string): Promise<Run[]> {
  const text = (await Bun.file(path).text()).replaceAll(RECORDED_HOME, home);
  const runs = Map.groupBy(Bun.JSONL.parse(text) as Step[], ({ run }) => run);
  return [...runs].map(([id, steps]) => ({ id, source: steps[0]?.source ?? "", steps }));
}
