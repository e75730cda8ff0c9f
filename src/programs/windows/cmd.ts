// cmd's commands and Windows's own programs. Names are in lower case.

import { raising, reaches } from "../language/entries.ts";
import type { Invocation, ProgramTable } from "../language/program.ts";
import { fromWindows } from "./paths.ts";

const SWITCHES = /^(\/[a-z](:\S+)?)+$/i;

export const CMD: ProgramTable = {
  format: {
    syntax: "raw",
    does(run) {
      if (run.args.some((arg) => /^[a-z]:\\?$/i.test(arg))) run.raise("wipes-filesystem");
      else run.unfamiliar();
    },
  },
  runas: { does: raising("gains-privileges") },
  "diskpart bcdedit vssadmin wbadmin cipher fsutil manage-bde": reaches("changes disks, backups or start-up"),
  "reg regedit setx schtasks sc net netsh wmic wevtutil dism": reaches("changes the system's settings"),
  "icacls cacls takeown attrib": reaches("changes who may do what with a file", {
    operands: (run, grant) => /^everyone:.*\bf\b/i.test(grant) && run.raise("world-writable"),
  }),
  taskkill: reaches("signals other processes"),
  "cmdkey vaultcmd": reaches("prints or changes stored secrets"),
  "certutil bitsadmin rundll32 regsvr32 wscript cscript wsl": reaches("can fetch or run code"),
  "mshta msiexec": reaches("can fetch or run code", {
    operands: (run, source) => /^https?:/i.test(source) && run.raise("runs-download"),
  }),
  "robocopy xcopy": reaches("copies, and may delete, whole directories", {
    operands: (run, word) =>
      /^\/(mir|purge)$/i.test(word) &&
      run.touches("delete", fromWindows(run, run.operands[1] ?? ""), { recursive: true }),
  }),
};

/** `rd` and `del`, whose `/s` descends. */
export function removesWithCmd(run: Invocation): void {
  const recursive = run.args.some((arg) => SWITCHES.test(arg) && /\/s/i.test(arg));
  run.unknown("is a Windows command");
  for (const path of run.args) {
    if (!SWITCHES.test(path)) run.touches("delete", fromWindows(run, path), { recursive });
  }
}
