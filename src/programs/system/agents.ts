// omp and other coding agents. What another agent does, this gate does not see.

import { reportsOnly } from "../language/entries.ts";
import type { Invocation, ProgramTable } from "../language/program.ts";

const ABOUT = /^(-v|-V|--version|-h|--help|([a-z-]+ )--help)$/;
const UNGATING_OPTIONS =
  /^--(no-extensions|no-auto-mode|auto-mode\b.*|(trusted-)?extension|hook|plugin-dir|profile|alias|config|cwd)(=|$)|^-e$/;
const OMP_QUERIES = /^(plugin( (list|discover))?|config (list|get \S+|path))( --json)?$/;

export const AGENTS: ProgramTable = {
  "omp oh-my-pi": { syntax: "raw", does: omp },
  "claude codex gemini aider opencode cursor-agent amp goose pi qwen crush droid cline kiro-cli openclaw":
    reportsOnly(ABOUT, "starts or configures another agent, outside this gate"),
};

function omp(run: Invocation): void {
  const line = run.args.join(" ");
  // `config list` hides credentials, and `config get` does not.
  if (line.startsWith("config get ")) run.reaches("prints a setting, which may be a credential");
  if (ABOUT.test(line) || OMP_QUERIES.test(line)) return;
  const changesOmp = run.args.some((arg) => /^(plugins?|config|install|update|setup)$/.test(arg));
  if (changesOmp || run.args.some((arg) => UNGATING_OPTIONS.test(arg))) run.raise("ungates-omp");
  run.reaches("starts another agent");
}
