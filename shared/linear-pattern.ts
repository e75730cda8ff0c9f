export interface Pattern {
  test(text: string): boolean;
}

/** A regular expression that matches in linear time. Undefined when it needs more than RE2 has, such as lookaround. */
export function compileLinear(source: string): Pattern | undefined {
  const { RE2JS }: typeof import("re2js") = require("re2js");
  try {
    return RE2JS.compile(RE2JS.translateRegExp(source));
  } catch {
    return undefined;
  }
}
