// Spells imported names out, so that a table can say `shutil.rmtree` whatever the file calls it.
import type { Language } from "./language.ts";
import type { Line } from "./outline.ts";

const MOST_WILDCARDS = 4;
const NAME = /(\.|::|->|\\)?[\w$]+/g;
const RENAMED = /^(?:type )?([\w$.:\\*]+)(?:\s+as\s+|:\s+)([\w$]+)$/;

/** Each line with its imported names in full, and with import statements left out. */
export function spellOut(lines: readonly Line[], language: Language): string[] {
  const aliases = new Map<string, string>();
  const wildcards: string[] = [];
  let text = lines.map((line) => line.text).join("\n");
  for (const statement of language.imports ?? []) {
    for (const { groups } of text.matchAll(statement)) {
      for (const [local, full] of bindingsOf(groups ?? {})) {
        if (local !== "*") aliases.set(local, full);
        else if (wildcards.length < MOST_WILDCARDS) wildcards.push(full.replace(/\*$/, ""));
      }
    }
    text = text.replace(statement, (whole) => whole.replace(/[^\n]+/g, ""));
  }
  if (aliases.size > 0) text = text.replace(NAME, (name) => aliases.get(name) ?? name);
  const qualified = (line: string): string[] =>
    wildcards.flatMap((module) =>
      Array.from(line.matchAll(/(?:^|[^\w.])(\w{1,40}\()/g), ([, call]) => module + call),
    );
  return text.split("\n").map((line) => [line, ...qualified(line)].join(" "));
}

function* bindingsOf(groups: Record<string, string | undefined>): Generator<[local: string, full: string]> {
  const { names = "", whole } = groups;
  const from = groups.from?.replace(/[^\w.:]/g, "_").replace(/^fs_promises$/, "fs");
  // Go's dot and C#'s `using static` take in every name.
  if (whole && from) yield /\w/.test(whole) ? [whole, from] : ["*", `${from}.`];
  const prefix = from ? `${from}.` : (/^[\w:]+::(?=\{)/.exec(names)?.[0] ?? "");
  for (const entry of names.split(/[,{}()]/).map((part) => part.trim())) {
    const [, name = entry, alias] = RENAMED.exec(entry) ?? [];
    const local = alias ?? name.split(/[.:\\]/).at(-1);
    if (local) yield [local, prefix + name];
  }
}
