// What a grant can allow besides one exact action.
import type { Grant } from "../../shared/store.ts";
import { digest } from "./action-key.ts";
import { COMMENT_WORDS } from "./plain-spelling.ts";

export interface Scope {
  readonly kind: "command" | "tool" | "site";
  /** A command's leading words, a tool's name, or a host with an optional path. */
  readonly text: string;
}

/** No command's words hold a `<`. */
const TAGGED = /^<(tool|site)> (.*)$/;

export function storedForm({ kind, text }: Scope): string {
  return kind === "command" ? text : `<${kind}> ${text}`;
}

export function scopeOf(stored: string): Scope {
  const [, kind = "command", text = stored] = TAGGED.exec(stored) ?? [];
  return { kind: kind as Scope["kind"], text };
}

export function grantFor(scope: Scope, repository: string): Grant {
  const leadingWords = storedForm(scope);
  const key = digest([repository, leadingWords]);
  return { key, repository, label: scopeLabel(scope), leadingWords, createdAt: Date.now() };
}

export function scopeLabel({ kind, text }: Scope): string {
  return { command: `${text} …`, tool: `the tool ${text}`, site: `reads from ${text}` }[kind];
}

/** What a person might expect the scope to cover, and it does not. */
export function scopeLimit({ kind, text }: Scope): string | undefined {
  if (kind === "site") return "That covers read, curl and wget, but no request that sends data.";
  if (text === COMMENT_WORDS) return "That also covers comments and review replies made with gh api.";
  return kind === "command" && /^git( push( |$)|$)/.test(text)
    ? "That covers a push to the default branch only if the words name the branch."
    : undefined;
}
