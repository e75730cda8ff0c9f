import { basename, parse } from "node:path";
import { FETCHED } from "../../effects/markers.ts";
import { alarmingWord } from "../language/alarming-words.ts";
import type { Invocation, Program, ProgramTable } from "../language/program.ts";
import {
  builds,
  INSTALLS,
  installs,
  listens,
  loads,
  runsOwnProgram,
  runsProjectCode,
  sets,
  startsProgram,
  worksHere,
} from "../language/tools.ts";
import { GO_FILES, installsDeclared } from "./declared.ts";

/** Options of the compiler and linker that name another program. */
function passesFlags(run: Invocation, flags: string): void {
  if (/-(extld|extar|extldflags|toolexec)\b/.test(flags)) startsProgram(run);
  else sets(run, flags);
}

const BUILDS: Program = { openEnded: true, operands: loads, does: worksHere };
const TIDIES: Program = { switches: "-v -x -e -diff", does: installsDeclared(GO_FILES, true) };

function changes(manifest: string): Program {
  return {
    openEnded: true,
    does(run) {
      run.touches("mention", ".");
      run.touches("write", manifest, { keeps: true });
    },
  };
}

/** Without `-o`, a command is left in the current directory under the name of its own. */
function goBuild(run: Invocation): void {
  worksHere(run);
  const [directory = ".", ...others] = run.operands;
  const name = basename(run.resolve(directory).replace(/\/\.$/, ""));
  const isCommand = others.length === 0 && run.workspace.kindOf(run.resolve(`${directory}/main.go`));
  if (isCommand && !run.has("-o") && run.workspace.kindOf(run.resolve(name)) !== "directory")
    builds(run, name);
}

/** A package that is not named by its directory may be anyone's. */
function goRun(run: Invocation): void {
  const [first = ""] = run.operands;
  const sources = [first, ...run.operands.filter((operand) => operand.endsWith(".go"))];
  const isOwn = sources.every((source) => /^\.[^@]*$|\.go$/.test(source) && run.inProject(source));
  const isFetched = isOwn && run.readDefinition(first)?.includes(FETCHED);
  if (isOwn && !isFetched && !alarmingWord([parse(first).name])) runsOwnProgram(run);
  else if (first.endsWith(".go")) run.runsFile(first, "other");
  else runsProjectCode(run);
}

function printsSettings(run: Invocation): void {
  const names = run.operands.join();
  if (/^$|PROXY|AUTH/.test(names)) run.reaches("prints settings that may hold tokens");
  if (names === "GOMODCACHE") run.prints(`${moduleCache(run)}\n`);
}

/** Where Go keeps modules unless told otherwise. It is near enough to grade what is then done there. */
function moduleCache(run: Invocation): string {
  return `${run.workspace.home}/go/pkg/mod`;
}

/** A module lies in the cache, unless it is the project's own, or go.mod or go.work says where it lies. */
function printsModuleDirectory(run: Invocation): void {
  const name = /^-m -f \{\{ ?\.Dir ?\}\} (\w[\w-]*\.\w+(\/\w[\w.-]*)+)$/.exec(run.args.join(" "))?.[1];
  const manifest = name && run.workspace.findUp(run.cwd, "go.mod");
  if (!manifest || run.workspace.findUp(run.cwd, "go.work")) return;
  const lines = run.readDefinition(manifest)?.split("\n");
  if (lines?.every((line) => !line.includes(name) || !/^module|=>/.test(line)))
    run.prints(`${moduleCache(run)}/${name}\n`);
}

export const GO: ProgramTable = {
  go: {
    syntax: "words",
    options: {
      "-C": "cwd",
      "-o -coverprofile -cpuprofile -memprofile -blockprofile -mutexprofile -trace -outputdir": "write",
      "-run -skip -bench -fuzz -list -f": "text",
      "-tags -count -timeout -p -parallel -covermode -coverpkg -benchtime": "value",
      "-exec -toolexec -vettool -fixtool": startsProgram,
      "-overlay -modfile": loads,
      "-mod": (run, mode) => mode === "mod" && installs(run),
      "-ldflags -gcflags -asmflags -gccgoflags": passesFlags,
    },
    subcommands: {
      test: BUILDS,
      build: { ...BUILDS, executesNothing: true, options: { "-o": builds }, does: goBuild },
      "vet fmt fix": { ...BUILDS, executesNothing: true },
      "version help": { runsProjectCode: false, switches: "-m -v" },
      "list doc": {
        executesNothing: true,
        openEnded: true,
        operands: (run, name) => (name.includes("@") ? installs(run) : sets(run, name)),
        flags: { "-http": listens },
        does: printsModuleDirectory,
      },
      env: { runsProjectCode: false, switches: "-json", does: printsSettings },
      clean: { switches: "-testcache -n -x", does: worksHere },
      mod: {
        executesNothing: true,
        subcommands: {
          "graph why verify": { switches: "-m" },
          "init edit": changes("go.mod"),
          "tidy vendor": TIDIES,
          download: { switches: "-x", does: installsDeclared(GO_FILES) },
        },
      },
      work: { subcommands: { "init use edit": changes("go.work"), "sync vendor": TIDIES } },
      "get install": INSTALLS,
      generate: { does: runsProjectCode },
      run: {
        optionsFirst: true,
        does: goRun,
      },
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
    openEnded: true,
    options: { "--junitfile --jsonfile": "write", "-f --format": "value", "--post-run-command": "shell" },
    flags: { "--raw-command": startsProgram },
    does: (run) => run.delegates(["go", "test", ...run.operands]),
  },
};
