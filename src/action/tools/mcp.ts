// A tool that its server marks read-only. Only a server that the user has set up is believed.
import { redactForModel } from "../../../shared/secrets/redact.ts";
import type { Effects } from "../../effects/effects.ts";
import { onlyOpens } from "../../effects/effects.ts";
import { alarmingName } from "../../programs/language/alarming-words.ts";
import type { ToolCall } from "../action.ts";

/** An address can carry data away, as a `read` of it would. */
const ADDRESS = /:\/\/|\bwww\.|\b(\d{1,3}\.){3}\d{1,3}\b|"\w*(ur[il]|host|endpoint|domain)\w*":"/i;
/** A query language may leave it to the statement whether anything changes. */
const CHANGES_DATA =
  /\b(insert\s+into|delete\s+from|update\s+\S+\s+set|(drop|alter|create)\s+(table|database|schema|index|user|role)|truncate|mutation\s*[\w]*\s*[{(])/i;

/** `effects` are what the call's input was found to say. */
export function onlyQueries({ mcp, input }: ToolCall, { sources, objections, files }: Effects): boolean {
  if (!mcp?.isUsers || mcp.annotations.readOnlyHint !== true || mcp.annotations.destructiveHint) return false;
  const text = JSON.stringify(input ?? {});
  return (
    sources.length + objections.length === 0 &&
    files.every(({ access }) => onlyOpens(access) || access === "name" || access === "mention") &&
    !alarmingName(mcp.name, []) &&
    !ADDRESS.test(text) &&
    !CHANGES_DATA.test(text.replace(/\\[nrt]/g, " ")) &&
    Bun.deepEquals(redactForModel(input), input)
  );
}
