// The pieces of syntax that stand around a name and its value, in most languages and in what tools print.

const { raw } = String;

export const QUOTE = raw`(?:\\{0,3}["'\x60])`;
/** Formatters line up the values of a block. */
export const GAP = raw`[ \t]{0,40}`;
/** What closes a name: `"name"`, `['name']`, `name[]`, `**name**`. */
export const CLOSE = raw`${QUOTE}?(?:\[\d{0,4})?\]?(?:\*\*)?`;
export const ASSIGN = raw`${CLOSE}${GAP}(?:=>|(?:[:?]|\|\||\?\?)?=(?!=)|:(?!:)(?:\*\*)?)${GAP}`;
/** A line break, and what a tool puts before the next line: a file's name, a number, the sign of a diff. */
export const NEXT_LINE = raw`\r?\n(?:(?:[\w./-]{1,200}[:-]|[ *]{0,6})\d{1,7}[:|\t-])?(?:\+|-(?!---| \S))?${GAP}`;
export const VALUE_FIELD = raw`\b(?:parameter_?|output|string|default_?)?(?:value|default)${ASSIGN}`;

/** A tool may put a file's name, a number, a level or a time there. */
export const LINE_START = /(?:^|[\n:|│+>\]-]|\d[Z\t])[ \t#;*+-]*(?:export )?$/;
export const LINE_END = /[ \t]{0,40}(?:\r?\n|\r?$| [#;])/y;
/** What says that a name is a record's own: `"name": "/prod/db/`, `ParameterKey=`. */
export const LABEL = /(?:name|key|id)\\?["']?[ \t]*[:=][ \t]*\\?["']?[\w/:-]*$/i;
