import { UNKNOWN } from "../../effects/markers.ts";
import type { Invocation, ProgramTable } from "../language/program.ts";
import { loads, startsProgram, worksHere } from "../language/tools.ts";
import { expand, type Makefile, type Rule, readMakefile, shellCallsIn } from "./makefile.ts";

const DEFAULT_FILES = ["GNUmakefile", "makefile", "Makefile"];
const MOST_TARGETS = 1000;

const BUILT_IN: Readonly<Record<string, string>> = {
  MAKE: "make",
  CC: "cc",
  CXX: "c++",
  AR: "ar",
  RM: "rm -f",
};

/** One of the targets of a rule. */
interface Heading {
  readonly rule: Rule;
  readonly target: string;
}

/** One run of make, followed from its goals down to their recipes. */
class Build {
  private readonly makefile: Makefile = { variables: new Map(), rules: [], commands: [], unfollowed: false };
  private readonly files = new Set<string>();
  private readonly visited = new Set<string>();
  private readonly overrides = new Map<string, string>();
  private byTarget = new Map<string, Heading[]>();
  private patterns: Heading[] = [];

  constructor(private readonly run: Invocation) {}

  follow(paths: readonly string[]): void {
    const goals: string[] = [];
    for (const operand of this.run.operands) {
      const [, name, value = ""] = /^([\w.-]+)\s*[:+?]*=(.*)/s.exec(operand) ?? [];
      if (name) this.overrides.set(name, value);
      else if (!/^\d+$/.test(operand)) goals.push(operand);
    }
    if (
      [...this.overrides].some(([name, value]) => /^\.?SHELL|^MAKE/.test(name) || value.includes("$")) ||
      goals.some((goal) => goal.includes("="))
    ) {
      startsProgram(this.run);
    }

    for (const path of paths) this.read(path);
    for (const { text, path } of this.makefile.commands) {
      this.run.delegatesShell(`computed=${shellCallsIn(this.expand(text))}`, {}, path);
    }
    const headings = this.makefile.rules.flatMap((rule) =>
      [...new Set(this.words(rule.targets))].map((target) => ({ rule, target })),
    );
    this.byTarget = Map.groupBy(headings, ({ target }) => target);
    this.patterns = headings.filter(({ target }) => target.includes("%"));
    for (const goal of goals.length > 0 ? goals : [this.defaultGoal()]) this.make(goal);
    if (this.makefile.unfollowed) this.run.unfamiliar(...this.files);
  }

  private read(name: string): void {
    const path = this.run.resolve(name);
    if (this.files.has(path)) return;
    this.files.add(path);
    const text = this.run.readDefinition(path);
    if (text === undefined) this.makefile.unfollowed = true;
    else readMakefile(this.makefile, text, path, (included) => this.read(this.expand(included)));
  }

  private defaultGoal(): string {
    const first = this.byTarget.keys().find((target) => !/^\.|%/.test(target));
    return this.makefile.variables.has(".DEFAULT_GOAL") ? this.expand("$(.DEFAULT_GOAL)") : (first ?? "");
  }

  private make(target: string): void {
    if (this.visited.has(target)) return;
    this.visited.add(target);
    if (this.visited.size > MOST_TARGETS) {
      this.run.raise("too-complex");
      return;
    }
    const named = this.byTarget.get(target) ?? [];
    for (const { rule } of named) this.apply(rule, target, "");
    if (named.some(({ rule }) => rule.recipe.length > 0)) return;

    const patterns = this.patterns.flatMap(({ rule, target: pattern }) => {
      const stem = stemOf(target, pattern);
      return stem === undefined ? [] : { rule, stem };
    });
    // A rule that matches every name would match its own prerequisites without end.
    for (const { rule, stem } of patterns.filter(
      ({ stem }) => stem !== target || this.run.operands.includes(target),
    )) {
      this.apply(rule, target, stem);
    }
    const isSource = this.run.workspace.kindOf(this.run.resolve(target)) !== undefined;
    if (named.length + patterns.length === 0 && !isSource) this.makefile.unfollowed = true;
  }

  private apply(rule: Rule, target: string, stem: string): void {
    const prerequisites = this.words(rule.prerequisites).map((name) => name.replace("%", stem));
    for (const prerequisite of prerequisites) this.make(prerequisite);
    const automatic = { "@": target, "<": prerequisites[0] ?? "", "^": prerequisites.join(" "), "*": stem };
    const lines = rule.recipe.map((line) => this.expand(line, automatic).replace(/^[\s@+-]+/, ""));
    const isOneShell = this.byTarget.has(".ONESHELL");
    for (const text of isOneShell ? [lines.join("\n")] : lines) this.run.delegatesShell(text, {}, rule.path);
  }

  private words(text: string): string[] {
    return this.expand(text)
      .split(/[\s|]+/)
      .filter(Boolean);
  }

  private expand(text: string, automatic: Readonly<Record<string, string>> = {}): string {
    const known = new Map([...Object.entries({ ...BUILT_IN, CURDIR: this.run.cwd, ...automatic })]);
    return expand(text, (name) => {
      if (this.overrides.has(name)) return this.overrides.get(name);
      // The environment beats a default that the Makefile gives with `?=`.
      if (this.run.hasVariable(name)) return null;
      return this.makefile.variables.has(name) ? this.makefile.variables.get(name) : known.get(name);
    });
  }
}

/** What `%` stands for when a pattern matches a target. */
function stemOf(target: string, pattern: string): string | undefined {
  const [start = "", end] = pattern.split("%");
  const fits = end !== undefined && target.startsWith(start) && target.endsWith(end);
  return fits ? target.slice(start.length, target.length - end.length) : undefined;
}

export const MAKE: ProgramTable = {
  "make gmake": {
    openEnded: true,
    syntax: "gnu",
    options: {
      "-C --directory": "cwd",
      "-f --file --makefile -I --include-dir": loads,
      "-E --eval": startsProgram,
      "-o -W": "value",
    },
    flags: {
      "-e --environment-overrides": startsProgram,
      "-p --print-data-base": (run) => run.reaches("prints the environment"),
    },
    does: (run) => {
      if (run.has("-v --version -h --help")) return;
      worksHere(run);
      const given = run.values("-f --file --makefile");
      const found = DEFAULT_FILES.find((name) => run.workspace.kindOf(run.resolve(name))) ?? "Makefile";
      if (given.includes("-")) run.runsCode(run.stdin ?? UNKNOWN);
      else new Build(run).follow(given.length > 0 ? given : [found]);
    },
  },
};
