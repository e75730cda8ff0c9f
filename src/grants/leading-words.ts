// Grants for every command that starts with certain words.
import { redactForLog } from "../../shared/secrets/redact.ts";
import type { Grant } from "../../shared/store.ts";
import { describe } from "../action/describe.ts";
import { isLauncher } from "../programs/launchers.ts";
import { commandMatches } from "../rules/policy.ts";
import { Workspace } from "../workspace/workspace.ts";
import { digest } from "./action-key.ts";

const PLAIN_WORD = /^[\w@%+=:,./~-]+$/;

export function isPlainWord(word: string): boolean {
  return PLAIN_WORD.test(word);
}

/** Throws, with the reason, for words that would allow too much or could never match. */
export async function leadingWordsGrant(text: string, repository: string): Promise<Grant> {
  const words = text.trim().split(/\s+/);
  const leadingWords = words.join(" ");
  const objection = objectionTo(words) ?? (await whyUnmatchable(words, repository));
  if (objection) throw new Error(objection);
  const key = digest([repository, leadingWords]);
  return { key, repository, label: `${leadingWords} …`, leadingWords, createdAt: Date.now() };
}

function objectionTo([program = "", ...rest]: readonly string[]): string | undefined {
  const text = [program, ...rest].join(" ");
  if (!isPlainWord(program) || program.includes("=")) {
    return "A grant starts with a program's plain name. Give a command's first words, such as: npm test";
  }
  if (/[;&|<>$`"'\\]/.test(text)) {
    return "A grant covers one command, so it cannot hold quotes or other shell syntax. Give only plain first words.";
  }
  const isNarrowed = rest.some((word) => isPlainWord(word) && !word.startsWith("-"));
  if (isLauncher(program) && !isNarrowed) {
    return `${program} runs whatever it is given, so this would allow anything. Add the script or command that it may run.`;
  }
  if (redactForLog(text) !== text) {
    return "These words hold what looks like a secret, which would be saved as it is. Give only the words before it.";
  }
  return undefined;
}

/** Commands are matched as the gate reads them, without wrappers, so some words would not even match themselves. */
async function whyUnmatchable(words: readonly string[], cwd: string): Promise<string | undefined> {
  const firstGlob = words.findIndex((word) => !isPlainWord(word));
  const command = words.slice(0, firstGlob < 0 ? undefined : firstGlob).join(" ");
  const { commands } = await describe({ tool: "bash", input: { command }, cwd }, new Workspace());
  const direct = commands.filter(({ role }) => role === "direct");
  if (direct.some((one) => commandMatches(command, one))) return undefined;
  const instead = direct[0]?.line ?? "the command that it runs";
  return `These words would never match, because the gate looks through wrappers and system paths. Allow instead: ${instead}`;
}
