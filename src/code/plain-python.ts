// Inline Python that only computes, prints, and reads or writes files that it names.
import type { PlainCode } from "./plain-code.ts";

const COMMENT_OR_STRING =
  /#[^\r\n]*|(?<![\w\\])(\w*)(?:("""|''')((?:\\[\s\S]|[^\\])*?)\2|(["'])((?:\\[\s\S]|[^\\\r\n])*?)\4)/g;
const FORMATS = /^(r?[ft]|[ft]r)$/i;
/** In an f-string. With any other use of braces, the string may not end where it seems to. */
const FIELD = /\{\{|\}\}|\{((?:[^{}'"#\\]|'[^{}'"#\\]*'|"[^{}'"#\\]*")*)\}/g;

// From here on `#3` stands for a string, which no other code can spell once the comments are gone.
const NAMES_PATH = /(?<=^|[\n;])[ \t]*(\w+) *= *(#\d+|Path\(#\d+\))[ \t]*(?=$|[\n;])/g;
const LOOPS_OVER_PATHS = /(?<=^|\n)[ \t]*for (\w+) in [[(]\s*(#\d+(?:,\s*#\d+){1,31}),?\s*[\])]:/g;
const MOST_VARIABLES = 16;
const IMPORTS_PATH = /^(from pathlib import Path|import pathlib)[ \t]*(?=$|;)/m;
const OPENS =
  /(?<![\w.])(?:open\(\s*#(\d+(?:#\d+)*)\s*(?:,\s*#(\d+)\s*)?(?:,\s*(?:encoding|errors|newline)=#\d+\s*)*\)|Path\(#(\d+(?:#\d+)*)\)\.(read|write)_text\b)/g;
const PLAIN_PATH = /^[\w ./@+-]+$/;
/** Strings that stand side by side are one, so only a lone one can be seen to have no field that takes an attribute. */
const FORMATS_STRING = /(?<=[(,=+]\s{0,80})#(\d+)\.format\(/g;
const ONLY_NAMES = /\.__(name|version)__\b/g;

/** Ways to run text, to get at a module, an attribute or a private name, and to open another file. */
const REFUSED = [
  /\b(open|Path|eval|exec|[gs]etattr|attrgetter|methodcaller|globals|locals|vars|breakpoint|help|case)\b|(?<!re\.)\bcompile\b/,
  /\b(os|io|pathlib|platform|modules|builtins|codecs|main|wraps|update_wrapper|singledispatch\w*|Formatter)\b/,
  /\.\s*((gi|cr|ag|tb|f|co)?_|(format|format_map|raw|buffer|detach)\b)|\w__|\b_\w|\\|\bimport\s*\*/,
  /\bsys\b(?!\.(std(in|out|err)|argv|exit|version|executable|prefix))(?<!\bimport [\w, ]*)|\b(sys|yaml)\s+as\b/,
  /\byaml\b(?!\.(safe_(load|dump)(_all)?|dump|YAMLError)\b)(?<!\bimport [\w, ]*)/,
];

export function plainPython(code: string): PlainCode | undefined {
  const strings: string[] = [];
  // Another encoding would make other code of the same bytes.
  let isPlain = !code.split("\n").some((line) => /^[^#]*#.*coding[:=](?! *utf-8\b)/s.test(line));
  const masked = code.replace(COMMENT_OR_STRING, (_, prefix?: string, ...groups: (string | undefined)[]) => {
    if (prefix === undefined) return "";
    const body = groups[1] ?? groups[3] ?? "";
    if (!FORMATS.test(prefix)) return `${prefix}#${strings.push(body) - 1}`;
    isPlain &&= !/[{}]/.test(body.replace(FIELD, ""));
    return `(${[...body.matchAll(FIELD)].map(([, field]) => field).join(", ")})`;
  });

  const [reads, edits, makes] = [new Set<string>(), new Set<string>(), new Set<string>()];
  // Python takes other forms of a letter for the letter.
  const normal = masked.normalize("NFKC").replace(/(?<![\w.])pathlib\.Path\(/g, "Path(");
  // Below, `#1#2` stands for either string.
  const spelled = withPathsInPlace(normal.replace(/(?<=#\d+)#/g, " #"));
  const rest = spelled
    .replace(IMPORTS_PATH, "pass")
    .replace(ONLY_NAMES, ".name")
    .replace(FORMATS_STRING, (call, index: string) =>
      /\\[^nt]|\{[^{}:]*[.[]/.test(strings[Number(index)] ?? "") ? call : "str(",
    )
    .replace(OPENS, (_, file?: string, mode?: string, pathFile?: string, verb?: string) => {
      const letters = mode === undefined ? (verb ?? "r").charAt(0) : (strings[Number(mode)] ?? "");
      const isRead = /^r[bt]?$/.test(letters);
      for (const index of (file ?? pathFile ?? "").split("#")) {
        const path = strings[Number(index)] ?? "";
        isPlain &&= PLAIN_PATH.test(path) && (isRead || /^w[bt]?$/.test(letters));
        // `open` empties the file at once, where `write_text` waits for its argument.
        const isEdit =
          reads.has(path) || (verb !== undefined && spelled.includes(`Path(#${pathFile}).read_text`));
        (isRead ? reads : isEdit ? edits : makes).add(path);
      }
      return "input()";
    });
  if (!isPlain || REFUSED.some((pattern) => pattern.test(rest))) return undefined;
  return { rest: rest.replace(/#\d+/g, '""'), reads: [...reads], edits: [...edits], makes: [...makes] };
}

/** Spells out each variable that is set once, to a path or to each of a list, and is only opened or printed. */
function withPathsInPlace(code: string): string {
  let result = code;
  const variables = [...code.matchAll(NAMES_PATH), ...code.matchAll(LOOPS_OVER_PATHS)].slice(
    0,
    MOST_VARIABLES,
  );
  for (const { 1: name = "", 2: listed = "", index } of variables) {
    // Inside brackets it may be the default of a parameter.
    const before = code.slice(0, index);
    if (before.split(/[([{]/).length !== before.split(/[)\]}]/).length) continue;
    const value = listed.replace(/,\s*/g, "");
    const uses = new RegExp(
      String.raw`(?<=\b(?:open|print|Path)\()${name}(?=[,)])|(?<![\w.])${name}(?=\.(?:read|write)_text\b)`,
      "g",
    );
    const spelled = result.replace(uses, value);
    if (spelled.split(new RegExp(String.raw`\b${name}\b`)).length === 2)
      result = spelled.replace(new RegExp(String.raw`\b${name} *= *Path\b`), `${name} = `);
  }
  return result;
}
