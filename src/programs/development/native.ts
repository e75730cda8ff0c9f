// C, C++ and the build systems around them.

import { edits } from "../files/overwrite.ts";
import { alarmingWord } from "../language/alarming-words.ts";
import { reaches, reaching } from "../language/entries.ts";
import type { Invocation, ProgramTable } from "../language/program.ts";
import {
  builds,
  checker,
  inProjectOnly,
  loads,
  runner,
  runsProjectCode,
  sets,
  startsProgram,
  usesToolchain,
  withTasks,
  worksHere,
  writesOperands,
} from "../language/tools.ts";

const COMPILER_STARTS =
  /^(-fplugin|-fpass-plugin|-wrapper|-specs|--specs|-B|-load$|-fuse-ld=.*\/|--ld-path|@|-Wl,.*plugin)/;

function passesToCompiler(run: Invocation, argument: string): void {
  if (COMPILER_STARTS.test(argument)) startsProgram(run);
  else if (/^-o./.test(argument)) run.touches("write", argument.slice(2));
}

/** The targets of a generated build are the project's own, but `install` and its kin leave the project. */
function buildsTarget(run: Invocation, target: string): void {
  if (target === "run" || alarmingWord([target])) run.reaches(`builds the target ${target}`);
}

function setsCmakeVariable(run: Invocation, setting: string): void {
  const [name = "", value = ""] = setting.split(/(?::\w+)?=(.*)/s);
  if (name.endsWith("_COMPILER") && !value.includes(";")) usesToolchain(run, value);
  else if (name.endsWith("LAUNCHER") && !/^(s?ccache)?$/.test(value)) startsProgram(run);
  else if (/(_PROGRAM|INCLUDES?|_FILE|_COMPILER)$/.test(name) && /[/;]/.test(value)) startsProgram(run);
  // These say where libraries are found, and where a later step would install.
  else if (!/_(PREFIX(_PATH)?|ROOT(_DIR)?|SYSROOT)$/.test(name)) sets(run, setting);
}

export const NATIVE_TOOLS: ProgramTable = {
  "cc c++ gcc g++ clang clang++ gfortran as ld nasm": {
    openEnded: true,
    syntax: "words",
    operands: "mention",
    options: {
      "-o": builds,
      "-MF": "write",
      "-I -L -isystem -isysroot": "name",
      "-D -U -x": "value",
      // To an assembler, it names a listing to write.
      "-l": sets,
      "-include": "read",
    },
    does: (run) => {
      for (const argument of run.args) passesToCompiler(run, argument);
    },
  },
  "clang-format clang-tidy": checker({
    syntax: "words",
    options: { "-load --load": loads, "--extra-arg --extra-arg-before": passesToCompiler },
    flags: { "-i": writesOperands },
  }),
  cppcheck: checker({ options: { "--addon --addon-python": loads } }),
  "nm objdump readelf otool size c++filt addr2line": {
    openEnded: true,
    operands: "read",
    options: { "--plugin": loads },
  },
  "strip ranlib": { options: { "-o": "write" }, operands: edits },
  gcov: checker(),
  "pkg-config pkgconf": { openEnded: true },
  cmake: {
    openEnded: true,
    operands: loads,
    options: {
      "-S --build -C --toolchain": loads,
      "-B": "write",
      "-G --preset --config": "value",
      "-t --target": buildsTarget,
      "-D": setsCmakeVariable,
    },
    flags: { "--install": reaching("installs the build"), "-P -E": runsProjectCode },
    does: (run) => {
      worksHere(run);
      if (run.args[0] === "-E" && run.args[1] === "rm") run.starts(run.args.slice(1));
      // `--target` takes any number of names, and so does the build tool after `--`.
      if (run.has("-t --target") || run.dashesAt !== undefined)
        for (const target of run.operands) buildsTarget(run, target);
    },
  },
  ctest: runner({
    options: { "-R -E -L": "text", "--test-dir": loads, "-O --output-log --output-junit": "write" },
    flags: {
      "-S --script --build-and-test --test-command": runsProjectCode,
      "-D --dashboard -T --test-action": reaching("may send results to a dashboard"),
    },
  }),
  ninja: inProjectOnly({
    operands: buildsTarget,
    options: {
      "-C -f": loads,
      "-j -k -l -d": "value",
      "-t": (run, tool) => /^(browse|msvc)$/.test(tool) && startsProgram(run),
    },
  }),
  meson: withTasks("setup compile test configure introspect", {
    options: { "-C": loads },
    subcommands: { "install wrap subprojects": reaches("installs or fetches code") },
  }),
  "bazel bazelisk buck2": withTasks("build test coverage query cquery aquery version clean", {
    operands: "value",
    options: { "--run_under --workspace_status_command": startsProgram, "--bazelrc": loads },
    subcommands: {
      "build test coverage query cquery aquery": {
        // `//app:test` is a label in the workspace, and no path from the root.
        operands: (run, word) => word.startsWith("//") || loads(run, word),
        does: worksHere,
      },
      info: { operands: (run, key) => key === "client-env" && run.reaches("prints the environment") },
      run: { does: runsProjectCode },
    },
  }),
  zig: withTasks("test fmt version env build-exe build-lib ast-check", {
    subcommands: {
      build: inProjectOnly({ operands: buildsTarget, options: { "-p --prefix": "write" } }),
      run: { does: runsProjectCode },
    },
  }),
};
