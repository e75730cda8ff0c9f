import type { Access, FileDetails } from "../../effects/effects.ts";
import type { Recorder } from "../../effects/recorder.ts";
import { checkLength, containersOf, locate, withoutBrackets } from "../../omp/path-spellings.ts";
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
  recordChange(
    "write",
    text,
    recorder,
    typeof content === "string" ? { content, blanks: content.trim() === "" } : {},
  );
  if (!parseUrl(text))
    for (const container of containersOf(text)) recordChange("write", container, recorder, { keeps: true });
  return "file";
};

/** For the tools that change one named file, which they never take for a list or a glob. */
export function recordChange(access: Access, text: string, recorder: Recorder, details?: FileDetails): void {
  checkLength(text);
  const url = parseUrl(text);
  if (url?.scheme === "cfg") recorder.raise("ungates-omp");
  // Only a reader takes www.… for the web.
  if (url && url.rest !== text) recordUrl(access, url, recorder);
  else for (const path of locate(text, recorder)) recordFile(access, path, recorder, details);
}
