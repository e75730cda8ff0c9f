// A dialog's text, laid out for a terminal of a given size or for an editor's form.
import { escapeForTerminal } from "./escape.ts";

export interface Question {
  readonly heading: string;
  /** What is being decided, word for word. It may be long, and an agent may have written it. */
  readonly subject: string;
  /** Shown under the subject on every page, where there is room. */
  readonly notes: readonly string[];
  /** The choices that let nothing happen. The first is preselected, and Esc means the same. */
  readonly refusals: readonly [string, ...string[]];
  /** The choices that count only when they are made on purpose, and after the last page has been shown. */
  readonly commitments: readonly string[];
  /** In a terminal, the keys from 1 on choose among the commitments. */
  readonly isNumbered?: boolean;
}

/** What omp's selector leaves of 80 columns. */
export const CHOICE_WIDTH = 72;

export interface TerminalSize {
  readonly columns: number;
  readonly rows: number;
}

/** What omp's selector and the footer take up besides our text and choices. */
const FRAME = { columns: 4, rows: 9 };
const FEWEST_ROWS_PER_PAGE = 3;

/** The question as pages that each fit the terminal: omp would push the top of a taller dialog out of sight. */
export function pagesOf(
  question: Question,
  size: TerminalSize,
): { count: number; text(page: number): string } {
  const width = Math.max(20, size.columns - FRAME.columns);
  const noteRows = question.notes.flatMap((note) =>
    Bun.wrapAnsi(escapeForTerminal(note), width, { hard: true }).split("\n"),
  );
  const subjectRows = quoted(question.subject, width);
  const textRoom = size.rows - FRAME.rows - question.refusals.length - question.commitments.length;
  // Notes that would crowd the subject out are paged after it.
  const notesFit = textRoom - noteRows.length >= Math.min(subjectRows.length, FEWEST_ROWS_PER_PAGE + 1);
  const [rows, notes] = notesFit ? [subjectRows, noteRows] : [[...subjectRows, ...noteRows], []];
  const room = textRoom - notes.length;
  // Of several pages, each gives up a row to say where it is.
  const perPage = rows.length <= room ? rows.length : Math.max(FEWEST_ROWS_PER_PAGE, room - 1);
  const count = Math.ceil(rows.length / perPage);
  return {
    count,
    text(page) {
      const shown = rows.slice(page * perPage, (page + 1) * perPage);
      const hint = page + 1 < count ? "THERE IS MORE: press → to read on" : "press ← to go back";
      const position = count > 1 ? [`Page ${page + 1} of ${count}, ${hint}`] : [];
      return [escapeForTerminal(question.heading), ...shown, ...position, ...notes].join("\n");
    },
  };
}

/** The question for an editor's form, which may render Markdown. No text in it can close its code fence. */
export function formText({ heading, subject, notes }: Question): string {
  const quotedLines = subject.split("\n").map((line) => `▌ ${line}`);
  const text = [heading, ...quotedLines, ...notes].map(escapeForTerminal).join("\n");
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `omp-verdict asks:\n${fence}\n${text}\n${fence}`;
}

/** Each row has a gutter, so the subject cannot pose as a note, nor a new line as the rest of a long one. */
function quoted(text: string, width: number): string[] {
  return text.split("\n").flatMap((line) =>
    Bun.wrapAnsi(escapeForTerminal(line), width - 2, { hard: true, wordWrap: false, trim: false })
      .split("\n")
      .map((row, index) => `${index === 0 ? "▌" : "↳"} ${row}`),
  );
}
