// Inline Python that only computes, prints, and reads or edits files that it names.

export interface PlainCode {
  /** Without its text, its comments and its opening of those files. */
  readonly rest: string;
  readonly reads: readonly string[];
  /** It writes these after it has read them. */
  readonly edits: readonly string[];
}

const COMMENT_OR_STRING =
  /#[^\r\n]*|(?<!\w)(\w*)(?:("""|''')((?:\\[\s\S]|[^\\])*?)\2|(["'])((?:\\[\s\S]|[^\\\r\n])*?)\4)/g;
const FORMATS = /^(r?[ft]|[ft]r)$/i;
/** In an f-string. With any other use of braces, the string may not end where it seems to. */
const FIELD = /\{\{|\}\}|\{((?:[^{}'"#\\]|'[^{}'"#\\]*'|"[^{}'"#\\]*")*)\}/g;

// From here on `#3` stands for a string, which no other code can spell once the comments are gone.
const NAMES_PATH = /(?<=^|[\n;])[ \t]*(\w+) *= *(#\d+|Path\(#\d+\))[ \t]*(?=$|[\n;])/g;
const MOST_VARIABLES = 16;
const IMPORTS_PATH = /^from pathlib import Path[ \t]*(?=$|;)/m;
const OPENS =
  /(?<![\w.])(?:open\(\s*#(\d+)\s*(?:,\s*#(\d+)\s*)?(?:,\s*(?:encoding|newline)=#\d+\s*)*\)|Path\(#(\d+)\)\.(read|write)_text\b)/g;
const PLAIN_PATH = /^[\w./@+-]+$/;

/** Ways to run text, to get at a module or an attribute by its name, and to open another file. */
const REFUSED = [
  /\b(open|Path|eval|exec|[gs]etattr|attrgetter|methodcaller|globals|locals|vars|breakpoint|help|case)\b|(?<!re\.)\bcompile\b/,
  /\b(os|io|platform|modules|builtins|codecs|main|wraps|update_wrapper|singledispatch\w*|Formatter)\b/,
  /\.\s*((gi|cr|ag|tb|f|co)?_|(format|format_map|raw|buffer|detach)\b)|\w__|\\[\r\n]|\bimport\s*\*/,
  /\bsys\b(?!\.(std(in|out|err)|argv|exit|version))(?<!\bimport [\w, ]*)|\b(sys|yaml)\s+as\b/,
  /\byaml\b(?!\.(safe_(load|dump)(_all)?|dump|YAMLError)\b)(?<!\bimport [\w, ]*)/,
];

export function plainPython(code: string): PlainCode | undefined {
  const strings: string[] = [];
  // Another encoding would make other code of the same bytes.
  let isPlain = !/#.*coding[:=](?! *utf-8\b)/.test(code);
  const masked = code.replace(COMMENT_OR_STRING, (_, prefix?: string, ...groups: (string | undefined)[]) => {
    if (prefix === undefined) return "";
    const body = groups[1] ?? groups[3] ?? "";
    if (!FORMATS.test(prefix)) return `${prefix}#${strings.push(body) - 1}`;
    isPlain &&= !/[{}]/.test(body.replace(FIELD, ""));
    return `(${[...body.matchAll(FIELD)].map(([, field]) => field).join(", ")})`;
  });

  const [reads, edits] = [new Set<string>(), new Set<string>()];
  // Python takes other forms of a letter for the letter.
  const rest = withPathsInPlace(masked.normalize("NFKC"))
    .replace(IMPORTS_PATH, "pass")
    .replace(OPENS, (_, file?: string, mode?: string, pathFile?: string, verb?: string) => {
      const path = strings[Number(file ?? pathFile)] ?? "";
      const letters = mode === undefined ? (verb ?? "r").charAt(0) : (strings[Number(mode)] ?? "");
      const isRead = /^r[bt]?$/.test(letters);
      isPlain &&= PLAIN_PATH.test(path) && (isRead || (/^w[bt]?$/.test(letters) && reads.has(path)));
      (isRead ? reads : edits).add(path);
      return "input()";
    });
  if (!isPlain || REFUSED.some((pattern) => pattern.test(rest))) return undefined;
  return { rest: rest.replace(/#\d+/g, '""'), reads: [...reads], edits: [...edits] };
}

/** Spells out each variable that is set to a path once, and is only opened or printed. */
function withPathsInPlace(code: string): string {
  // The default of a parameter looks like such a variable.
  if (/\b(def|lambda)\b/.test(code)) return code;
  let result = code;
  for (const [, name = "", value = ""] of [...code.matchAll(NAMES_PATH)].slice(0, MOST_VARIABLES)) {
    const uses = new RegExp(
      String.raw`(?<=\b(?:open|print)\()${name}(?=[,)])|(?<![\w.])${name}(?=\.(?:read|write)_text\b)`,
      "g",
    );
    const spelled = result.replace(uses, value);
    if (spelled.split(new RegExp(String.raw`\b${name}\b`)).length === 2)
      result = spelled.replace(new RegExp(String.raw`\b${name} *= *Path\b`), `${name} = `);
  }
  return result;
}
