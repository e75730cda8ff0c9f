import { reachesExcept } from "../language/entries.ts";
import type { Program, ProgramTable } from "../language/program.ts";
import {
  INSTALLS,
  inProjectOnly,
  installs,
  loads,
  PUBLISHES,
  RUNS_OWN,
  startsProgram,
  usesRegistry,
  worksHere,
} from "../language/tools.ts";
import { CARGO_FILES, declaredIn } from "./declared.ts";

/** Operands are test filters, or options for the compiler and the test harness. */
const BUILDS: Program = {
  openEnded: true,
  does: worksHere,
  operands: (run, operand) => {
    if (/linker|link-arg|^--logfile/.test(operand) && /^-|=/.test(operand)) startsProgram(run);
    else if (operand.includes("/")) run.touches("mention", operand);
  },
};

const CARGO: Program = {
  switches: "-q --list",
  options: {
    "-C": "cwd",
    "--manifest-path": loads,
    "--target-dir --artifact-dir --out-dir --output-path --output-dir": "write",
    "-p --package -F --features --bin --example --test --bench --target --profile -j --color -Z": "value",
    "-E --filterset": "text",
    // It can set `runner`, `linker` and `rustc-wrapper`.
    "--config": startsProgram,
    "--index --coveralls": usesRegistry,
  },
  subcommands: {
    "build b check c test t bench clippy doc d fix rustc rustdoc package expand llvm-cov tarpaulin": BUILDS,
    fmt: { ...BUILDS, executesNothing: true },
    "tree metadata version help locate-project pkgid verify-project search info outdated machete udeps": {
      openEnded: true,
    },
    "audit deny": { operands: (run, word) => word === "fix" && installs(run) },
    nextest: { subcommands: { "run r list": BUILDS, self: INSTALLS } },
    clean: inProjectOnly({
      does(run) {
        run.touches("delete", run.value("--target-dir") ?? "", { recursive: true });
        if (run.hasVariable("CARGO_TARGET_DIR")) run.unknown("deletes the directory that a variable names");
      },
    }),
    "new init": {
      switches: "--lib --bin",
      options: { "--name --vcs --edition": "value" },
      operands: "write",
      does: (run) => run.touches("mention", "."),
    },
    "run r": RUNS_OWN,
    "fetch generate-lockfile": declaredIn(CARGO_FILES, "--locked --frozen --offline"),
    "add remove rm install uninstall binstall update upgrade vendor": INSTALLS,
    "publish yank owner login logout release": PUBLISHES,
    sqlx: { syntax: "raw", does: (run) => run.delegates(["sqlx", ...run.args]) },
  },
  otherwise: {
    syntax: "raw",
    does: (run) => {
      // `cargo +nightly test` only picks a toolchain.
      const [first, ...rest] = run.args;
      if (first && /^\+[\w.-]+$/.test(first)) run.delegates(["cargo", ...rest]);
      else run.unfamiliar();
    },
  },
};

export const RUST: ProgramTable = {
  cargo: CARGO,
  rustup: reachesExcept("show which check help", "changes the installed toolchains", {
    subcommands: {
      run: { optionsFirst: true, does: (run) => run.delegates(run.operands.slice(1)) },
      "toolchain target component override": reachesExcept("list", "changes the installed toolchains"),
    },
  }),
};
