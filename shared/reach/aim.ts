// The lines that decide what existing reach is aimed at, and whether it happens.
import { acts } from "./finding.ts";
import { anyCaseOf, anyOf } from "./language.ts";
import { namesIn } from "./names.ts";
import { ancestorsOf, blockOf, type Line } from "./outline.ts";
import type { File, Site } from "./sites.ts";

const CONDITION = anyOf`^\s*(?:\}\s*)?(?:if|elif|elsif|else|unless|when|guard|case|while|for|foreach)\b`;
const OPENS_STATEMENT = /[([,=\\+]$|(?:\([^()]{0,80}|: )\{$|[\w)]$/;
const ANNOTATION = /^\s*(?:@|#?\[)[A-Za-z]/;
const SET_UP_LINES = 10;
const GIVES_VALUE = /\b(?:return|yield|echo)\b/;
const MOVES = anyCaseOf`chdir set_?current_?dir %(?:cd|pushd)\s \.dir\s= dotenv`;

export interface Aim {
  /** Each such line, with the site that it bears on. */
  readonly lines: ReadonlyMap<Line, Line>;
  /** Each name that feeds a site, with that site. */
  readonly keys: ReadonlyMap<string, Line>;
}

export function aimOf(file: File, sites: ReadonlyMap<Line, Site>): Aim {
  const { lines, names } = file;
  const feeds = new Map<Line, Line>();
  const keys = new Map<string, Line>();
  const add = (found: readonly Line[], site: Line): void => {
    for (const line of found) if (!feeds.has(line)) feeds.set(line, site);
  };
  const acting = [...sites].filter(([, { reach }]) => acts(reach));
  for (const [site, { reach }] of acting) {
    add(statementOf(file, site), site);
    // An annotation can make a function run by itself.
    const heading = names.scopeOf(site)?.index ?? 0;
    add(
      lines.slice(Math.max(0, heading - 3), heading).filter((line) => ANNOTATION.test(line.code)),
      site,
    );
    // A reset names no database. What its function did just before chose one.
    if (reach === "database" && names.scopeOf(site))
      add(lines.slice(Math.max(heading + 1, site.index - SET_UP_LINES), site.index), site);
    add(
      ancestorsOf(site).filter(
        (line) => CONDITION.test(line.code) || /\.(?:forEach|each|map)\b/.test(line.code),
      ),
      site,
    );
  }
  const [first] = acting.find(([, { reach }]) => reach !== "network") ?? [];
  if (first)
    add(
      lines.filter((line) => MOVES.test(line.code)),
      first,
    );
  // A map's iterator also visits what is added on the way.
  for (const [line, site] of feeds) {
    for (const key of keysUsedBy(file, line)) {
      if (keys.has(key)) continue;
      keys.set(key, site);
      for (const definition of names.definitionsOf(key)) add(valueLines(file, definition, key), site);
    }
  }
  return { lines: feeds, keys };
}

export function keysUsedBy({ names }: File, line: Line): string[] {
  const own = names.functions.get(line);
  const subscripts =
    line.text
      .slice(0, 1000)
      .match(/[[(]["']\w{1,80}["'][\])]/g)
      ?.join() ?? "";
  const used = namesIn(`${line.code} ${subscripts}`).filter((name) => name !== own);
  // A parameter may be filled by a fixture of its name.
  return own === undefined ? used.map((name) => names.keyOf(name, line)) : used;
}

/** The whole statement that a line is part of. */
function statementOf({ lines, names }: File, line: Line): Line[] {
  const { parent } = line;
  const isPart =
    parent &&
    !names.functions.has(parent) &&
    OPENS_STATEMENT.test(parent.code.slice(-90)) &&
    /[,)]$|^\s*\./.test(line.code) &&
    !/\b(?:do|class)\b|^\s*(?:if|begin|else)/.test(parent.code.slice(0, 200));
  const block = blockOf(lines, isPart ? parent : line);
  // SQL and shell go on without an indent.
  const following = lines
    .slice(line.index + 1, line.index + 4)
    .filter((each) => /^\s*(?:where|and|or)\b/i.test(each.text));
  return [line, ...block, ...following];
}

/** Of a function only what it gives back, and of a parameter only its default. */
function valueLines({ lines, names }: File, definition: Line, key: string): Line[] {
  const name = names.functions.get(definition);
  if (name === undefined) return blockOf(lines, definition, 200);
  if (name !== key) return [definition];
  const body = blockOf(lines, definition, 200).filter(
    (line) => /\w/.test(line.code) && line.code.trim() !== "end",
  );
  return body
    .filter((line, index) => index === 0 || index === body.length - 1 || GIVES_VALUE.test(line.code))
    .flatMap((line) => (line === definition ? [line] : blockOf(lines, line)));
}
