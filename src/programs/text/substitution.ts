// What sed's and Perl's `s` command have in common.

const ANY_CHARACTER = String.raw`(?:\.|\[(?:\\s\\S|\\S\\s|\^\\n)\])`;
const WHOLE_LINE = new RegExp(String.raw`^\^?${ANY_CHARACTER}(?:\*|\\?\+)\??(?:\$|\\[nz]\??)*$`);
const ONE_CHARACTER = new RegExp(`^${ANY_CHARACTER}$`);
const KEEPS_MATCH = /&|[\\$]\{?\d/;

/** Whether nothing is left of a line, whatever it holds. */
export function replacesAllText(pattern: string, replacement: string, flags: string): boolean {
  const ungrouped = pattern.replace(/\\?[()]/g, "");
  const matchesAll = WHOLE_LINE.test(ungrouped) || (flags.includes("g") && ONE_CHARACTER.test(ungrouped));
  return matchesAll && !KEEPS_MATCH.test(replacement);
}
