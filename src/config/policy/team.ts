import { dirname, join } from "node:path";
import { TEAM_POLICY } from "../../omp/locations.ts";
import { isSameVersion, readVersion, type Version } from "../../workspace/file-version.ts";
import { isSystemDirectory } from "../../workspace/layout.ts";
import type { PolicyRule } from "../settings.ts";
import { asGlob, describeRule, readTeamPolicy, rulesNotIn } from "./read.ts";

/** The `.omp/verdict.yaml` of one directory, which need not exist. Its rules only grow until omp restarts. */
export class TeamPolicy {
  readonly directory: string;
  readonly path: string;
  /** About the version that was read last. */
  warnings: readonly string[] = [];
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
  reread(): readonly string[] | undefined {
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
    this.warnings = [...warnings, ...kept];
    return this.warnings;
  }

  /** Its rules for an agent that works in `cwd`. Relative paths start from the policy's own project. */
  rulesFor(cwd: string): readonly PolicyRule[] {
    if (this.directory === cwd) return this.#rules;
    const prefix = asGlob(this.directory);
    return this.#rules.map((rule) =>
      rule.path === undefined || /^[/~]/.test(rule.path) ? rule : { ...rule, path: join(prefix, rule.path) },
    );
  }
}

/** Where a policy may lie: in `cwd` and its parents, short of the home directory and the system's own. */
export function policyDirectories(cwd: string, home: string): string[] {
  const parent = dirname(cwd);
  const isTop = parent === cwd || parent === home || isSystemDirectory(parent);
  return isTop ? [cwd] : [cwd, ...policyDirectories(parent, home)];
}
