// What a write or an edit would change, for the person who decides on it. Nothing that is new is left out.
import { isUtf8 } from "node:buffer";
import type { Ask } from "../gate/ports.ts";
import { isMissing, readVersion } from "../workspace/file-version.ts";
import { wholeAction } from "./action-text.ts";
import { diffLines } from "./diff.ts";
import { lines } from "./format.ts";

export async function changeText(ask: Ask): Promise<string> {
  const { call, previewEdit } = ask.request;
  if (call.tool === "write") return writeText(ask);
  const diff = await previewEdit?.().catch(() => undefined);
  // An earlier call may yet change the file, and with it what the edit does. So its own words are shown too.
  return lines(diff && `${diff}\n\nAs the agent wrote it:`, wholeAction(call));
}

function writeText({ request: { call, secrets }, action }: Ask): string {
  const { content, ...others } = Object(call.input);
  const [file, ...moreFiles] = new Set(action.targets.map(({ real }) => real));
  if (typeof content !== "string" || !file || moreFiles.length > 0) return wholeAction(call);

  const heading = wholeAction({ ...call, input: others });
  const version = readVersion(file);
  const before = version.bytes && isUtf8(version.bytes) ? version.bytes.toString() : undefined;
  // A secret that stays as it is stands in the content as its placeholder.
  const diff = before === undefined ? undefined : diffLines(secrets?.conceal(before) ?? before, content);
  if (diff) return lines(heading, diff.join("\n") || "The file holds exactly this already.");
  const fate = isMissing(version) ? "A new file:" : "All that it holds now is replaced by:";
  return lines(heading, fate, `+${content.replace(/\n$/, "").replaceAll("\n", "\n+")}`);
}
