import { basename } from "node:path";
import type { Recorder } from "../../effects/recorder.ts";
import { checkLength, locate, lookalikes, withoutBrackets } from "../../omp/path-spellings.ts";
import { recordRetry } from "./files-beneath.ts";
import { changesIn, type FileChange, readingsOf } from "./patch-text.ts";
import { exists, type Input, isInput, recordFile, type ToolReader } from "./record.ts";
import { parseUrl } from "./urls.ts";
import { isForOtherAgent, recordChange } from "./write.ts";

/** The mode is told by the input's shape. A `path` beside patch text says nothing: omp does not use it. */
export const readEdit: ToolReader = (input, recorder) => {
  const patches = [input.input, input._input].filter((patch) => typeof patch === "string").map(changesIn);
  const modes = "old_string" in input || "edits" in input ? [...patches, namedChanges(input)] : patches;
  if (modes.length === 0 || modes.some((changes) => changes.length === 0))
    recorder.raise("edits-unknown-file");
  const unreadByOmp =
    patches.length === 0 &&
    !("edits" in input) &&
    typeof input.path === "string" &&
    spellingsOf(input.path).every((path) => isForOtherAgent(path, (text) => replaced(text, input), recorder));
  for (const change of modes.flat()) recordEdit(change, unreadByOmp, recorder);
  return "file";
};

/** What the replace mode leaves. Undefined unless it finds its text once and exactly, since omp then looks further. */
function replaced(text: string, { old_string: before, new_string: after }: Input): string | undefined {
  const parts = typeof before === "string" && typeof after === "string" ? text.split(before) : [];
  return parts.length === 2 ? parts.join(String(after)) : undefined;
}

/** The replace and patch modes. */
function namedChanges({ path, edits }: Input): FileChange[] {
  if (typeof path !== "string" || path.trim() === "") return [];
  const entries = Array.isArray(edits) ? edits.filter(isInput) : [];
  const movesTo = entries.flatMap(({ rename }) => (typeof rename === "string" ? [rename] : []));
  const deletes = entries.some(({ op }) => op === "delete");
  const operations = new Set(entries.map(({ op }) => (op === "create" ? op : "update")));
  if (deletes || operations.size === 0) return [{ path, operation: deletes ? "delete" : "update", movesTo }];
  return [...operations].map((operation) => ({ path, operation, movesTo }));
}

function recordEdit(
  { path, operation, movesTo, tagged }: FileChange,
  unreadByOmp: boolean,
  recorder: Recorder,
): void {
  const destinations = [...new Set(movesTo)].flatMap(spellingsOf);
  const access = operation === "delete" ? "delete" : destinations.length > 0 ? "move" : "write";
  const [first] = destinations;
  // Where there are several, it is not known which one the content ends in.
  const to = first && destinations.length === 1 && !parseUrl(first) ? locate(first, recorder)[0] : undefined;
  const sources = spellingsOf(path);
  const keeps = operation !== "create";
  for (const source of sources) recordChange(access, source, recorder, { to, keeps, unreadByOmp });
  const copyOf = to && locate(sources[0] ?? path, recorder)[0];
  for (const destination of destinations) recordChange("write", destination, recorder, { copyOf });

  for (const source of operation === "create" ? [] : sources.filter((text) => !parseUrl(text))) {
    const paths = locate(source, recorder);
    if (paths.every((located) => exists(located, recorder))) continue;
    for (const similar of paths.flatMap((located) => lookalikes(located, recorder)))
      recordFile(access, similar, recorder, { keeps });
    recordRetry(access, tagged ? basename(source) : source, recorder);
  }
}

function spellingsOf(path: string): string[] {
  checkLength(path);
  return [...new Set(readingsOf(path).map(withoutBrackets))];
}
