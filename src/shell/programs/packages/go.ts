import type { Invocation, Program, ProgramTable, Role } from "../../program.ts";
import { INSTALLS, loads, runsProjectCode, startsProgram } from "../development/tool.ts";
import { reaching } from "../entries.ts";

/** Options of the compiler and linker that name another program. */
function passesFlags(run: Invocation, flags: string): void {
  if (/-(extld|extar|extldflags|toolexec)\b/.test(flags)) startsProgram(run);
}

/** Go takes every option with one dash or two. */
function withBothSpellings(options: Record<string, Role>): Record<string, Role> {
  return Object.fromEntries(
    Object.entries(options).map(([names, role]) => [`${names} ${names.replace(/(^| )-/g, "$1--")}`, role]),
  );
}

const BUILDS: Program = { operands: loads };

export const GO: ProgramTable = {
  go: {
    syntax: "words",
    options: withBothSpellings({
      "-C": "cwd",
      "-o -coverprofile -cpuprofile -memprofile -blockprofile -mutexprofile -trace -outputdir": "write",
      "-run -skip -bench -fuzz -list -f": "text",
      "-tags -count -timeout -p -parallel -mod -covermode -coverpkg -benchtime": "value",
      "-exec -toolexec -vettool -fixtool": startsProgram,
      "-overlay -modfile": loads,
      "-ldflags -gcflags -asmflags -gccgoflags": passesFlags,
    }),
    subcommands: {
      "build test vet fmt fix": BUILDS,
      "list doc version help": {},
      env: { flags: { "-w -u --w --u": reaching("changes the settings of every Go project") } },
      clean: { flags: { "-modcache --modcache -i --i": reaching("deletes files outside the project") } },
      mod: { subcommands: { "graph why verify init edit": {}, "tidy download vendor": INSTALLS } },
      work: { subcommands: { "init use edit": {}, "sync vendor": INSTALLS } },
      "get install": INSTALLS,
      "run generate": { optionsFirst: true, does: runsProjectCode },
      tool: {
        optionsFirst: true,
        does: (run) => {
          const [name] = run.operands;
          if (name && /^(cover|nm|objdump|covdata|buildid|test2json|pprof|trace)$/.test(name))
            run.unfamiliar();
          else if (name) run.delegates(run.operands);
        },
      },
    },
  },
  gotestsum: {
    options: { "--junitfile --jsonfile": "write", "-f --format": "value", "--post-run-command": "shell" },
    flags: { "--raw-command": startsProgram },
    does: (run) => run.delegates(["go", "test", ...run.operands]),
  },
};
