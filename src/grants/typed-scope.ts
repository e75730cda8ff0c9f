// What `/smart-approve allow` is given: a command's leading words, a tool's name or a site.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { redactForLog } from "../../shared/secrets/redact.ts";
import { ompName } from "../config/as-typed.ts";
import { findProgram } from "../programs/index.ts";
import { parseSite, siteText } from "../rules/sites.ts";
import { leadingWordsScope } from "./leading-words.ts";
import type { Scope } from "./scope.ts";
import { whyNotGrantable } from "./tools.ts";

const HOST = /^[^\s/.][^\s/]*\.[a-z]{2,}(:\d+)?(\/\S*)?$/i;
/** Endings of both domains and scripts. */
const MAY_BE_SCRIPT = /\.(sh|py|pl|rb|rs|js|mjs|ts|php|cmd|bat|exe)$/;

/** `tools` are those that omp has now. Throws, with the reason, for what would allow too much or never match. */
export async function readScope(typed: string, repository: string, tools: readonly string[]): Promise<Scope> {
  const text = typed.trim();
  if (redactForLog(text) !== text)
    throw new Error(
      "That holds what looks like a secret, which would be saved as it is. Give only what comes before it.",
    );
  if (/^[a-z]+:\/\//i.test(text)) return siteScope(text);
  const isProgram = findProgram(text) !== undefined || Bun.which(text) !== null;
  const tool = /^\S+$/.test(text) && !isProgram && [text, ompName(text)].find((name) => tools.includes(name));
  if (tool || /^mcp_/.test(text)) return toolScope(tool || ompName(text));
  if (isProgram || !HOST.test(text) || existsSync(join(repository, text)))
    return leadingWordsScope(text, repository);
  if (MAY_BE_SCRIPT.test(text))
    throw new Error(`${text} could be a host or a script. Write https://${text} or ./${text}`);
  return siteScope(text);
}

function siteScope(text: string): Scope {
  const site = parseSite(text.replace(/\/\*+$/, ""));
  if (!site || /^\*\.[^.]*$/.test(site.host))
    throw new Error(
      "Give a web host with an optional path and no user or query, such as: https://example.com/docs",
    );
  return { kind: "site", text: siteText(site) };
}

function toolScope(name: string): Scope {
  const refusal = /^[\w-]+$/.test(name)
    ? whyNotGrantable(name)
    : "Give one tool's exact name. For several, write a tool rule with a glob in your policy file.";
  if (refusal) throw new Error(refusal);
  return { kind: "tool", text: name };
}
