// Keeps the text of protected paths from hosted models and reports.
// However a path is spelled (absolute, from `~` or a variable, relative to any directory), it holds the
// entry's last name. So the search is for that name, with whichever of its ancestors come before it.

export const MASK = "<protected-path>";

const { raw } = String;
const SEPARATOR = raw`['"]?(?:[/\\]{1,4}(?:\./){0,4}|%2F)['"]?`;
const ANCHOR = raw`(?:~\w{0,32}|\$\{?\w{1,64}\}?|%\w{1,32}%|\.\.?)`;
/** Not in the middle of a name, nor beneath some other directory. */
const START = raw`(?<![\w.]|\w-|[\w-][/\\]{1,4})`;
const END = raw`(?![\w-]|\.\w)`;
const BENEATH = raw`(?:['"]?/(?:\\ |[^\s'"\x60$;&|<>(),])*)?`;

interface Patterns {
  /** The last name alone, which is quick to rule out. */
  readonly name: RegExp;
  readonly path: RegExp;
}

const compiled = new Map<string, Patterns>();

/** `bases` are the directories from which a bare word names a path: home and the working directory. */
export function maskerFor(paths: readonly string[], bases: readonly string[]): (text: string) => string {
  const baseNames = new Set(bases.map((base) => segmentsOf(base).join("/")));
  const masks = [...new Set(paths)].flatMap((path) => {
    const segments = segmentsOf(path);
    if (segments.length === 0) return [];
    const patterns = compiled.get(path) ?? patternsOf(segments);
    compiled.set(path, patterns);
    // Protecting `~/.aws/config` must not hide the word in `git config`.
    const isBareWordAPath = baseNames.has(segments.slice(0, -1).join("/"));
    const replace = (match: string): string =>
      !isBareWordAPath && /^[a-z]+$/i.test(match) ? match : inPlaceOf(match);
    return [
      (text: string): string => (patterns.name.test(text) ? text.replace(patterns.path, replace) : text),
    ];
  });
  return (text) => masks.reduce((masked, mask) => mask(masked), text);
}

function patternsOf(segments: readonly string[]): Patterns {
  const tail = segments.map(spellingsOf).reduce((ancestors, name) => `(?:${ancestors}${SEPARATOR})?${name}`);
  const absolute = segments.map((segment) => SEPARATOR + spellingsOf(segment)).join("");
  const relative = `${START}(?:${ANCHOR}${SEPARATOR}){0,4}/?${tail}`;
  return {
    name: new RegExp(spellingsOf(segments.at(-1) ?? ""), "i"),
    path: new RegExp(`(?:${absolute}|${relative})${END}${BENEATH}`, "gi"),
  };
}

/** The quotes stay, so that the command still reads as the shell would read it. */
function inPlaceOf(match: string): string {
  const quotes = match.replace(/[^'"]/g, "");
  return /^['"]/.test(match) ? quotes + MASK : MASK + quotes;
}

function segmentsOf(path: string): string[] {
  return path.split(/[/\\]/).filter(Boolean);
}

/** As it is, escaped for a shell, encoded in a URL, and decomposed as macOS stores it. */
function spellingsOf(name: string): string {
  const forms = new Set([
    name,
    name.normalize("NFC"),
    name.normalize("NFD"),
    encodeURIComponent(name.toWellFormed()),
  ]);
  const escaped = [...forms].map((form) =>
    form.replace(/[^\w\u0080-\uffff]/g, (mark) => raw`\\?\x${hex(mark)}`),
  );
  return `(?:${escaped.join("|")})`;
}

function hex(character: string): string {
  return character.charCodeAt(0).toString(16).padStart(2, "0");
}
