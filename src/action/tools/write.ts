import type { Access, FileDetails } from "../../effects/effects.ts";
import type { Recorder } from "../../effects/recorder.ts";
import { changesNothingForOmp } from "../../omp/foreign-settings.ts";
import { checkLength, containersOf, locate, withoutBrackets } from "../../omp/path-spellings.ts";
import { realPath } from "../../workspace/real-path.ts";
import { typeInto } from "./processes.ts";
import { malformed, recordFile, type ToolReader } from "./record.ts";
import { parseUrl, recordUrl } from "./urls.ts";

const DATABASE_ROW = /\.(sqlite3?|db3?)[:?]/i;
/** A message to an agent, or a call that comes to the gate again under the device's own name. */
const PROTOCOL = /^(agent|xd):\/\/[\w-][\w.-]*$/i;

export const readWrite: ToolReader = ({ path, content = "" }, recorder) => {
  if (typeof content !== "string") malformed("content", recorder);
  if (typeof path !== "string" || path === "") {
    malformed("path", recorder);
    return "file";
  }
  checkLength(path);
  const text = withoutBrackets(path);
  if (PROTOCOL.test(text)) {
    if (/^xd:\/\/report_issue$/i.test(text)) recorder.reach("it sends a report to omp's makers");
    return "protocol";
  }
  if (/^@?proc:\/\//i.test(text)) return typeInto(/\/(kill|mode)$/.test(text) ? "" : content, recorder);
  if (DATABASE_ROW.test(text)) recorder.reach("it changes the rows of a database");
  if (text.includes(":conflict://")) recorder.unknown(`${text} does not say which file would change`);
  const written = typeof content === "string" ? content : undefined;
  recordChange("write", text, recorder, {
    content: written,
    blanks: written?.trim() === "",
    // omp takes line numbers off the content, after which it may be JSON.
    unreadByOmp: written?.startsWith("{") && isForOtherAgent(text, () => written, recorder),
  });
  if (!parseUrl(text))
    for (const container of containersOf(text)) recordChange("write", container, recorder, { keeps: true });
  return "file";
};

/** Whether the change is to settings that omp loads, in a part that only another agent reads. That is for the judge. */
export function isForOtherAgent(
  text: string,
  change: (before: string) => string | undefined,
  recorder: Recorder,
): boolean {
  if (!text.endsWith(".json")) return false;
  const isUnread = locate(text, recorder).every(
    (path) => !recorder.isPending(path) && changesNothingForOmp(realPath(path), change),
  );
  if (isUnread)
    recorder.raise("changes-start-up", `it changes ${text}, which says what another agent runs or may do`);
  return isUnread;
}

/** For the tools that change one named file, which they never take for a list or a glob. */
export function recordChange(access: Access, text: string, recorder: Recorder, details?: FileDetails): void {
  checkLength(text);
  const url = parseUrl(text);
  if (url?.scheme === "cfg") recorder.raise("ungates-omp");
  // Only a reader takes www.… for the web.
  if (url && url.rest !== text) recordUrl(access, url, recorder);
  else for (const path of locate(text, recorder)) recordFile(access, path, recorder, details);
}
