import { existsSync } from "node:fs";
import { isMissing, parseVersion, type Reading, type Version } from "../../workspace/file-version.ts";
import type { PolicyRule } from "../settings.ts";

export interface Policy {
  readonly rules: readonly PolicyRule[];
  readonly context?: string;
}

export function readPolicy(version: Version): Reading<Policy> {
  return parseVersion(version, { rules: [] }, (text, path) => {
    // Most people have no policy file, and never wait for yaml and zod to load.
    const { parsePolicy }: typeof import("./parse.ts") = require("./parse.ts");
    return parsePolicy(text, path);
  });
}

/** The file of `--auto-mode-policy`, which was asked for by name and so is not optional. */
export function readRunPolicy(version: Version): Reading<Policy> {
  const unreadable = "this policy file does not exist";
  return readPolicy(isMissing(version) ? { ...version, unreadable } : version);
}

/** A repository wrote it, so it can only tighten. */
export function readTeamPolicy(version: Version): Reading<Policy> {
  const { value, broken } = readPolicy(version);
  const ignored = "is ignored, since a team's policy can only tighten. Move it to your own omp-verdict.yaml";
  const warnings = value.rules
    .filter((rule) => rule.verdict === "allow")
    .map(
      (rule) => `${rule.source}: ${rule.secret === false ? '"secret: false"' : "this allow rule"} ${ignored}`,
    );
  if (value.context) warnings.push(`${version.path}: "context" ${ignored}`);
  return { value: { rules: value.rules.filter((rule) => rule.verdict !== "allow") }, warnings, broken };
}

/** omp's own files end in `.yml`, so a policy is easily saved so. Gives the warning, if it was. */
export function misnamed(policyPath: string): string[] {
  const path = policyPath.replace(/\.yaml$/, ".yml");
  return existsSync(path)
    ? [`${path} is not read, so its rules do not apply. Rename it to ${policyPath}.`]
    : [];
}

/** What a rule does, in words. Two rules that do the same read the same. */
export function describeRule({
  verdict,
  command,
  path,
  access,
  tool,
  url,
  push,
  secret,
  asTyped,
}: PolicyRule): string {
  if (secret === false) return `secret: false for ${access ?? "read and write"} of ${JSON.stringify(path)}`;
  const narrowly = asTyped ? " only as typed" : "";
  if (command !== undefined) return `${verdict} command ${JSON.stringify(command)}${narrowly}`;
  if (tool !== undefined) return `${verdict} tool ${JSON.stringify(tool)}`;
  if (url !== undefined) return `${verdict} url ${JSON.stringify(url)}${narrowly}`;
  if (push !== undefined) return `${verdict} push to ${JSON.stringify(push)}`;
  return `${verdict} ${access ?? "read and write"} of ${JSON.stringify(path)}`;
}

/** The glob that matches just this path. */
export function asGlob(path: string): string {
  return path.replace(/[\\*?[\]{}()!+@|]/g, "\\$&");
}

/** The rules of `rules` that `others` lacks. */
export function rulesNotIn(rules: readonly PolicyRule[], others: readonly PolicyRule[]): PolicyRule[] {
  const known = new Set(others.map(describeRule));
  return rules.filter((rule) => !known.has(describeRule(rule)));
}
