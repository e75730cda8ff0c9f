// Numbers and tables for a narrow terminal.

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

export function duration(ms: number): string {
  if (ms < 10) return `${ms.toFixed(1)}ms`;
  if (ms < 1000) return `${Math.floor(ms)}ms`;
  if (ms < 60_000) return `${(Math.floor(ms / 100) / 10).toFixed(1)}s`;
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 60) return `${minutes}m${Math.floor(ms / 1000) % 60}s`;
  return `${Math.floor(minutes / 60)}h${minutes % 60}m`;
}

/** Aligned rows. The first `textColumns` columns hold words, and the others figures, which are set to the right. */
export function table(
  rows: readonly (readonly (string | number)[])[],
  textColumns = Number.POSITIVE_INFINITY,
): string[] {
  const cells = rows.map((row) => row.map(String));
  const widths =
    cells[0]?.map((_, column) => Math.max(...cells.map((row) => row[column]?.length ?? 0))) ?? [];
  return cells.map((row) =>
    row
      .map((cell, column) => cell[column < textColumns ? "padEnd" : "padStart"](widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

/** Wraps each indented line or table row under its own text. Any other line is left for the terminal to wrap. */
export function hangingWrap(text: string, width: number): string {
  return text.replace(/^(.{0,16} {2})(\S.*)/gm, (_line, head: string, rest: string) => {
    const rows = Bun.wrapAnsi(rest, Math.max(20, width - head.length), { hard: true }).split("\n");
    return head + rows.join(`\n${" ".repeat(head.length)}`);
  });
}

/** Joins the lines that apply. */
export function lines(...candidates: (string | false | null | undefined)[]): string {
  return candidates.filter((line) => typeof line === "string").join("\n");
}
