import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { TEAM_POLICY } from "./locations.ts";
import { describeRule, readTeamPolicy, rulesNotIn } from "./read-policy.ts";
import type { PolicyRule } from "./settings.ts";
import { isSameVersion, readVersion, type Version } from "./version.ts";

/** The `.omp/verdict.yaml` of one directory, which need not exist. Its rules only grow until omp restarts. */
export class TeamPolicy {
  readonly directory: string;
  readonly path: string;
  #version: Version;
  #rules: readonly PolicyRule[] = [];
  #broken: string | undefined;

  constructor(directory: string) {
    this.directory = directory;
    this.path = join(directory, TEAM_POLICY);
    this.#version = { path: this.path };
  }

  get broken(): string | undefined {
    return this.#broken;
  }

  /** Reads the file again. Gives the warnings about it, or undefined when it has not changed. */
  reread(): string[] | undefined {
    const version = readVersion(this.path);
    if (isSameVersion(version, this.#version)) return undefined;
    const { value, warnings, broken } = readTeamPolicy(version);
    this.#version = version;
    this.#broken = broken;
    if (broken) return [];

    const dropped = rulesNotIn(this.#rules, value.rules);
    this.#rules = [...value.rules, ...dropped];
    const kept = dropped.map(
      (rule) => `${this.path}: ${describeRule(rule)} is gone, but holds until omp restarts`,
    );
    return [...warnings, ...kept];
  }

  /** Its rules for an agent that works in `cwd`. Relative paths start from `base`, the policy's own project. */
  rulesFor(cwd: string, base = this.directory): readonly PolicyRule[] {
    if (base === cwd) return this.#rules;
    const prefix = base.replace(/[\\*?[\]{}()!+@|]/g, "\\$&");
    return this.#rules.map((rule) =>
      rule.path === undefined || /^[/~]/.test(rule.path) ? rule : { ...rule, path: join(prefix, rule.path) },
    );
  }
}

/** `cwd` and its parents up to the root of its checkout. Outside a repository, `cwd` alone. */
export function directoriesUpToCheckout(cwd: string): string[] {
  const directories: string[] = [];
  for (let directory = cwd; directory !== directories.at(-1); directory = dirname(directory)) {
    directories.push(directory);
    if (existsSync(join(directory, ".git"))) return directories;
  }
  return [cwd];
}
