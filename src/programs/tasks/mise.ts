import { dirname, join } from "node:path";
import { reaches, reachesExcept } from "../language/entries.ts";
import type { Invocation, Launch, Program, ProgramTable } from "../language/program.ts";
import { installs, startsProgram, worksHere } from "../language/tools.ts";
import { findDefinition, SHELL_SHEBANG } from "./runners.ts";

/** In the order in which they override one another. */
const CONFIG_FILES = [".mise.local.toml", "mise.local.toml", ".mise.toml", "mise.toml", ".config/mise.toml"];
const TASK_DIRECTORIES = ["mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks"];

/** The keys of a task that this reader follows, or that change nothing about what runs. */
const PLAIN_KEYS =
  /^(run|run_windows|depends|depends_post|wait_for|dir|env|description|alias|sources|outputs|hide|quiet|silent|raw)$/;

type Table = Readonly<Record<string, unknown>>;

/** To the shell analysis this is a variable of unknown value. */
const COMPUTED = "${COMPUTED_BY_MISE}";

function tableOf(value: unknown): Table {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Table) : {};
}

function parseToml(text: string | undefined): Table | undefined {
  try {
    return text === undefined ? undefined : tableOf(Bun.TOML.parse(text));
  } catch {
    return undefined;
  }
}

/** The tasks of one project. */
class Tasks {
  private readonly configs: { readonly path: string; readonly table: Table | undefined }[];
  private readonly followed = new Set<string>();

  constructor(
    private readonly run: Invocation,
    private readonly root: string,
  ) {
    this.configs = CONFIG_FILES.map((name) => join(root, name))
      .filter((path) => run.workspace.kindOf(path))
      .map((path) => ({ path, table: parseToml(run.readDefinition(path)) }));
    if (this.configs.some(({ table }) => !table || table.hooks || table.task_config)) this.giveUp();
  }

  follow(name: string, args: readonly string[]): void {
    const call = [name, ...args].join(" ");
    if (this.followed.has(call)) return;
    this.followed.add(call);

    let isFound = this.followFile(name, args);
    const pattern = new Bun.Glob(name);
    for (const { path, table } of this.configs) {
      for (const [key, value] of Object.entries(tableOf(table?.tasks))) {
        const task = typeof value === "string" || Array.isArray(value) ? { run: value } : tableOf(value);
        if (!pattern.match(key) && ![task.alias].flat().includes(name)) continue;
        this.followTask(task, path, args);
        isFound = true;
      }
    }
    if (!isFound || name.includes("*")) this.giveUp();
  }

  /** `lint:go` may be the script `lint/go`, whose `#MISE` comments hold what a table would. */
  private followFile(name: string, args: readonly string[]): boolean {
    const path = TASK_DIRECTORIES.map((directory) => join(this.root, directory, ...name.split(":")))
      .flatMap((base) => [base, `${base}.sh`, join(base, "_default")])
      .find((candidate) => this.run.workspace.kindOf(candidate) === "file");
    if (path === undefined) return false;
    const text = this.run.readDefinition(path) ?? "";
    const header = [...text.matchAll(/^(?:#|\/\/) ?\[?MISE\]? (.*)/gm)].map((line) => line[1]).join("\n");
    const task = parseToml(header);
    if (!task) this.giveUp(path);
    const launch = this.followTask(task ?? {}, path, []);
    if (SHELL_SHEBANG.test(text)) this.run.delegatesShell(text, { ...launch, args }, path);
    else this.run.runsFile(path, "other");
    return true;
  }

  private followTask(task: Table, path: string, args: readonly string[]): Launch {
    if (!Object.keys(task).every((key) => PLAIN_KEYS.test(key))) this.giveUp(path);
    for (const dependency of [task.depends ?? [], task.depends_post ?? []].flat()) {
      const [name = "", ...rest] = typeof dependency === "string" ? dependency.split(" ") : [];
      this.follow(name, rest);
    }

    const directory = this.render(typeof task.dir === "string" ? task.dir : ".");
    if (directory.includes(COMPUTED)) this.run.unknown("computes the directory of a task");
    const env = [...this.configs.map(({ table }) => table?.env), task.env]
      .flatMap((variables) => Object.entries(tableOf(variables)))
      .flatMap(([name, value]) => (typeof value === "string" ? [`${name}=${this.render(value)}`] : []));
    const launch = { cwd: directory.startsWith("/") ? directory : join(this.root, directory), env };

    const steps = [task.run ?? []].flat();
    for (const [index, step] of steps.entries()) {
      if (typeof step !== "string")
        for (const name of Object.values(tableOf(step)).flat()) this.follow(String(name), []);
      else if (step.trim().startsWith("#!") && !SHELL_SHEBANG.test(step.trim())) this.run.runsCode(step);
      else if (args.length === 0 || index < steps.length - 1)
        this.run.delegatesShell(this.render(step), launch, path);
      else this.run.delegatesShell(`${this.render(step).trimEnd()} "$@"`, { ...launch, args }, path);
    }
    return launch;
  }

  private render(template: string): string {
    if (/\bexec\(/.test(template)) startsProgram(this.run);
    return template
      .replace(/\{\{\s*config_root\s*\}\}/g, () => this.root)
      .replace(/\{\{.*?\}\}|\{%.*?%\}/g, () => COMPUTED);
  }

  private giveUp(...paths: string[]): void {
    this.run.unfamiliar(...paths, ...CONFIG_FILES.map((name) => join(this.root, name)));
  }
}

function runsTasks(run: Invocation, words: readonly string[]): void {
  worksHere(run);
  const config = findDefinition(run, CONFIG_FILES.join(" "));
  const tasks = new Tasks(run, config ? dirname(config).replace(/\/\.config$/, "") : run.cwd);
  // `:::` separates one task and its arguments from the next.
  for (const call of words.join("\0").split("\0:::\0")) {
    const [name, ...args] = call.split("\0");
    tasks.follow(name || "default", args[0] === "--" ? args.slice(1) : args);
  }
}

const RUN: Program = {
  openEnded: true,
  optionsFirst: true,
  options: { "-j --jobs -o --output": "value", "-s --shell -t --tool": startsProgram },
  does: (run) => runsTasks(run, run.operands),
};

export const MISE: ProgramTable = {
  mise: {
    options: { "-C --cd": "cwd", "-E --env": (run) => run.unfamiliar() },
    subcommands: {
      "ls list current which where version doctor outdated ls-remote latest registry search help": {
        switches: "-c --current",
      },
      fmt: {},
      "run r": RUN,
      "tasks t": reachesExcept("ls info deps", "changes a task", { subcommands: { "run r": RUN } }),
      "exec x": {
        options: { "-c --command": "shell" },
        does: (run) => {
          const at = run.dashesAt ?? run.operands.length;
          if (at > 0) installs(run);
          if (at < run.operands.length) run.delegates(run.operands.slice(at));
        },
      },
      "install i use u upgrade up uninstall unuse rm prune implode self-update link sync plugins plugin p":
        reaches("changes the installed tools"),
      "env e set unset settings config cfg trust activate shell cache generate watch w en": reaches(
        "changes or prints its settings",
      ),
    },
    otherwise: { syntax: "raw", does: (run) => runsTasks(run, run.args) },
  },
};
