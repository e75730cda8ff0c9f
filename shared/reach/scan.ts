// Finds the strings and comments of source code in one pass, without parsing it.

export interface Syntax {
  /** What starts a comment or a string. Group `comment` is the former; group `skip` is neither, such as a regular expression. */
  readonly opener: RegExp;
  /** Quotes in which a backslash is an ordinary character. */
  readonly raw?: RegExp;
  /** Whether a plain quote may run over the end of its line. */
  readonly spansLines?: boolean;
}

export interface Piece {
  readonly isComment: boolean;
  readonly quote: string;
  /** Where the opening quote starts, the body ends and the closing quote ends. */
  readonly start: number;
  readonly bodyEnd: number;
  readonly end: number;
}

export const SYNTAX = {
  javascript: {
    opener:
      /(?<comment>\/\/|\/\*|<!--)|["'`]|(?<skip>[(=,:!&|] ?\/(?![/*>])(?:\\.|\[(?:\\.|[^\]\\\n]){0,60}\]|[^/\\[\n]){1,120}\/|\\.)/g,
  },
  python: { opener: /(?<comment>#)|"""|'''|["']/g },
  go: { opener: /(?<comment>\/\/|\/\*)|["'`]/g, raw: /`/ },
  rust: { opener: /(?<comment>\/\/|\/\*)|\br#{0,4}"|"|(?<skip>'\\?.')/g, raw: /r/, spansLines: true },
  ruby: { opener: /(?<skip>#[{$@]|\$["'])|(?<comment>#|^=begin)|["']/gm },
  php: { opener: /(?<skip>:\/\/|\w\/\*)|(?<comment>\/\/|\/\*|#(?!\[))|["']/g },
  c: { opener: /(?<comment>\/\/|\/\*)|"""|@"|["']/g, raw: /@|"""/ },
  shell: { opener: /(?<skip>\\.|[^\s;"'\\]#+)|(?<comment>#)|["']/g, raw: /'/ },
  sql: { opener: /(?<comment>--|\/\*(?!!))|["']/g, raw: /./ },
  settings: { opener: /(?<skip>[^\s"'](?:#+|\/\/+))|(?<comment>#|\/\/|<!--|^;)|"/gm },
} as const satisfies Record<string, Syntax>;

const COMMENT_ENDS: Readonly<Record<string, string>> = { "/*": "*/", "<!--": "-->", "=begin": "\n=end" };

export function* piecesOf(code: string, syntax: Syntax): Generator<Piece> {
  const opener = new RegExp(syntax.opener);
  const neverClosed = new Set<string>();
  for (let match = opener.exec(code); match; match = opener.exec(code)) {
    const [quote] = match;
    if (match.groups?.skip !== undefined || neverClosed.has(quote)) continue;
    const isComment = match.groups?.comment !== undefined;
    const closer = isComment ? (COMMENT_ENDS[quote] ?? "\n") : quote.replace(/^[r@](#*)"/, '"$1');
    const escapes = !isComment && !syntax.raw?.test(quote);
    // A stray quote, as in the text of a page, hides no more than its line.
    const endsWithLine = closer === "\n" || (!syntax.spansLines && (quote === '"' || quote === "'"));
    const bodyEnd = closingOf(code, opener.lastIndex, closer, escapes, endsWithLine);
    if (bodyEnd === code.length && isComment && !endsWithLine) {
      neverClosed.add(quote);
      continue;
    }
    const end = closer !== "\n" && code.startsWith(closer, bodyEnd) ? bodyEnd + closer.length : bodyEnd;
    opener.lastIndex = end;
    yield { isComment, quote, start: match.index, bodyEnd, end };
  }
}

function closingOf(
  code: string,
  start: number,
  closer: string,
  escapes: boolean,
  endsWithLine: boolean,
): number {
  for (let index = start; index < code.length; index++) {
    if (escapes && code[index] === "\\") index++;
    else if (code.startsWith(closer, index) || (endsWithLine && code[index] === "\n")) return index;
  }
  return code.length;
}
