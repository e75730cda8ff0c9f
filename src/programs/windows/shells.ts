// Text for PowerShell and cmd is not parsed. It is cut into commands well enough for the floor, and goes to the judge.

import { UNKNOWN } from "../../effects/markers.ts";
import { describesItself } from "../language/entries.ts";
import type { Invocation, ProgramTable } from "../language/program.ts";
import { fromWindows } from "./paths.ts";

/** A quoted string, a separator, or a word. */
const PIECE = /"[^"]*"|'[^']*'|[;|&\n(){}]|[^\s;|&(){}"']+/g;
const DOWNLOADS = /\b(iwr|irm|invoke-(webrequest|restmethod)|download(string|data)|curl|wget)\b/i;
const EVALUATES = /\b(iex|invoke-expression)\b|scriptblock\]::create/i;
const ALIASES: ReadonlyMap<string, string> = new Map([
  ["rm", "remove-item"],
  ["rmdir", "rd"],
  ["cat", "get-content"],
  ["type", "get-content"],
]);

export const WINDOWS_SHELLS: ProgramTable = {
  "powershell pwsh": { syntax: "raw", does: powershell },
  cmd: {
    syntax: "raw",
    does(run) {
      const text = /(?:^| )\/\/?[ck](.*)/is.exec(run.args.join(" "))?.[1] ?? run.stdin ?? UNKNOWN;
      runsText(run, plainCmd(text));
    },
  },
};

/** Drops cmd's escapes, `@` and conditions, and parts a switch from its command, as in `rd/s`. */
function plainCmd(text: string): string {
  return text
    .replace(/\^|(?<![^\s&|(])@|\bif (not )?exist \S+/gi, "")
    .replace(/\b(rd|rmdir|del|erase)\//gi, "$1 /");
}

function powershell(run: Invocation): void {
  if (describesItself(run)) return;
  const after = (option: RegExp): readonly string[] | undefined => {
    const index = run.args.findIndex((arg) => option.test(arg));
    return index < 0 ? undefined : run.args.slice(index + 1);
  };
  const command = after(/^--?c(o[mand]*)?$/i)?.join(" ");
  const encoded = after(/^--?e(c|n[codeman]*)?$/i)?.[0];
  const file = after(/^--?f(i|il|ile)?$/i)?.[0];
  const bare = run.args.filter(
    (arg, index) => !arg.startsWith("-") && !/^-(ex|ep|w)/i.test(run.args[index - 1] ?? ""),
  );
  if (encoded !== undefined) runsText(run, Buffer.from(encoded, "base64").toString("utf16le"));
  else if (command !== undefined && command !== "-") runsText(run, command);
  else if (file !== undefined) run.runsFile(fromWindows(run, file), "other");
  else runsText(run, bare.join(" ") || (run.stdin ?? UNKNOWN));
}

function runsText(run: Invocation, text: string): void {
  run.runsCode(text);
  const runsSaved = /-outfile\b/i.test(text) && /[;&\n] ?(\. )?\.[\\/]/.test(text);
  if (DOWNLOADS.test(text) && (EVALUATES.test(text) || runsSaved)) run.raise("runs-download");
  let words: string[] = [];
  for (const piece of [...(text.match(PIECE) ?? []), ";"]) {
    if (!/^[;|&\n(){}]$/.test(piece)) {
      words.push(piece.replace(/^(["'])(.*)\1$/s, "$2"));
      continue;
    }
    const [first = "", ...args] = words;
    // A backtick escapes a letter, and a module's name may stand before a cmdlet's.
    const name = first.replace(/`|^Microsoft\.[\w.]+\\/gi, "");
    if (/^[a-z][\w.-]*$/i.test(name)) run.starts([ALIASES.get(name.toLowerCase()) ?? name, ...args]);
    words = [];
  }
}
