// Text that is only known at run time stands in an argument as one of these Unicode noncharacters, so that
// the program tables can work on plain strings. Input that holds one itself is reported as not analysable.

/** Any text at all, even none. */
export const UNKNOWN = "\uFDD0";
/** Any text at all, and it came from the network. */
export const FETCHED = "\uFDD1";
/** One plain word that is no option and climbs no directory: a number, a date, a commit id. */
export const TOKEN = "\uFDD2";
/** The last part of a path: any file at any depth that git does not ignore. */
export const LISTED = "\uFDD3";
/** A TOKEN that is the process id of a job which this shell has started. */
export const JOB: string = `${TOKEN}\uFDD4`;
/** UNKNOWN lines, each of which starts with a number and a colon, as those of `grep -n` do. */
export const NUMBERED: string = `${UNKNOWN}\uFDD5`;

const ANY_MARKER = /[\uFDD0-\uFDD5]/;

export function isLiteral(text: string): boolean {
  return !ANY_MARKER.test(text);
}

/** Whether the word names one path as it stands: no glob, marker, space or pathspec magic. */
export function isPlainPath(word: string): boolean {
  return /^[\w./@+-]+$/.test(word);
}

/** Whether the text could turn out to be anything, such as an option or a path to somewhere else. */
export function isUnbounded(text: string): boolean {
  return text.includes(UNKNOWN) || text.includes(FETCHED);
}

/** What is left of text after a change that the analysis does not follow: only where it came from. */
export function obscure(text: string): string {
  return text.includes(FETCHED) ? FETCHED : UNKNOWN;
}

export function display(text: string): string {
  return isLiteral(text)
    ? text
    : text.replaceAll(NUMBERED, UNKNOWN).replace(new RegExp(ANY_MARKER, "g"), "…");
}

/** Whether the text stands for a list of files, one to a line, as `find` or `git ls-files` prints it. */
export function isListing(text: string): boolean {
  return (
    !isUnbounded(text) &&
    text
      .trimEnd()
      .split("\n")
      .every((line) => line.endsWith(LISTED) || line.includes("/**/"))
  );
}

/** Whether a word may stand for any number of words, and so shifts those behind it. */
export function mayBeSeveral(word: string): boolean {
  return /[*?[]/.test(word) || !isLiteral(word);
}
