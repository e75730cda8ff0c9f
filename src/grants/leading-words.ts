// Grants for every command that starts with certain words.
import { basename } from "node:path";
import { redactForLog } from "../../shared/redact.ts";
import type { Grant } from "../../shared/store.ts";
import { isLauncher } from "../shell/launchers.ts";
import { digest } from "./action-key.ts";

const PLAIN_WORD = /^[\w@%+=:,./~-]+$/;

export function isPlainWord(word: string): boolean {
  return PLAIN_WORD.test(word);
}

/** Throws, with the reason, for words that would allow too much or could never match. */
export function leadingWordsGrant(text: string, repository: string): Grant {
  const words = text.trim().split(/\s+/);
  const leadingWords = words.join(" ");
  const objection = objectionTo(words);
  if (objection) throw new Error(objection);
  const key = digest([repository, leadingWords]);
  return { key, repository, label: `${leadingWords} …`, leadingWords, createdAt: Date.now() };
}

function objectionTo([program = "", ...rest]: readonly string[]): string | undefined {
  const text = [program, ...rest].join(" ");
  if (!isPlainWord(program) || program.includes("=")) {
    return "A grant starts with a program's plain name. Give a command's first words, such as: npm test";
  }
  if (/[;&|<>$`]/.test(text)) {
    return "A grant covers one command, so it cannot hold shell syntax. Give each command's first words in turn.";
  }
  const isNarrowed = rest.some((word) => isPlainWord(word) && !word.startsWith("-"));
  if (isLauncher(basename(program)) && !isNarrowed) {
    return `${program} runs whatever it is given, so this would allow anything. Add the script or command that it may run.`;
  }
  if (redactForLog(text) !== text) {
    return "These words hold what looks like a secret, which would be saved as it is. Give only the words before it.";
  }
  return undefined;
}
