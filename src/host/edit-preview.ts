// An edit's diff, from the engine that would apply it. omp has five edit formats, and only it knows what each does.
import { nanoid } from "nanoid";
import { waitAtMost } from "../../shared/delay.ts";
import type { OmpAgent } from "./omp.ts";

const PREVIEW_MS = 2000;

interface Batch {
  readonly streaming: boolean;
  readonly files: readonly { path: string; diff?: string; error?: string; op?: string; rename?: string }[];
}

/** Changes nothing. Undefined when omp gives no preview in time. */
export async function previewEdit({ session }: OmpAgent, input: unknown): Promise<string | undefined> {
  const { promise, resolve } = Promise.withResolvers<Batch>();
  const stream = session?.getToolByName("edit")?.openArgStream?.({
    toolCallId: nanoid(),
    toolName: "edit",
    emit: (batch) => {
      if (!(batch as Batch).streaming) resolve(batch as Batch);
    },
  });
  if (!stream) return undefined;
  try {
    stream.push(JSON.stringify(input));
    stream.end(input);
    return (await waitAtMost(PREVIEW_MS, promise))?.files.flatMap(fileLines).join("\n") || undefined;
  } finally {
    stream.cancel();
  }
}

function fileLines({ path, diff, error, op, rename }: Batch["files"][number]): string[] {
  if (error) return [`As things stand, omp cannot apply this${path && ` to ${path}`}, so there is no diff.`];
  const fate = op === "delete" ? " is deleted" : rename ? ` moves to ${rename}` : "";
  return [`path: ${path}${fate}`, ...nearChanges(diff?.split("\n") ?? [])];
}

/** omp also shows the whole block around a change, which can fill a page. Its lines are numbered, so gaps show. */
function nearChanges(lines: readonly string[]): string[] {
  const isChange = (line: string): boolean => line !== "" && !line.startsWith(" ");
  return lines.filter((_, at) => lines.slice(Math.max(0, at - 2), at + 3).some(isChange));
}
