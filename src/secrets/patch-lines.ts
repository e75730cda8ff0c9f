// Takes the lines of secret files out of the patches that git or a forge has printed.
import { resolve } from "node:path";
import { isSensitive } from "../../shared/secrets/paths.ts";
import { statOf } from "../../shared/stat.ts";
import type { Action } from "../action/action.ts";
import { isGitOrForge } from "../effects/effects.ts";
import { findRepository } from "../workspace/repository.ts";
import { secretTextMatcher, withoutColours } from "./search-lines.ts";
import { type IsPublic, isSecretFile } from "./secret-files.ts";

export interface PatchScope {
  /** The tops of the checkouts, from which a patch names its files. */
  readonly roots: readonly string[];
  /** Its lines need not start with a sign, so only a heading ends a file's part. */
  readonly isUnmarked?: boolean;
  /** A filter may have dropped the headings. */
  readonly isCutUp?: boolean;
}

/** It follows the heading whatever the file holds, so it confirms no guess. */
const NOTE = "[omp-verdict: the lines of a secret file are left out]";
/** What `grep -n`, `cat -n` and `git log --graph` put before a line. */
const MARGIN = /^(\d+[:-]|[ \d]{5}\d\t)?(\|[|\\/ ]*)?/;
const HEADING = /^ *diff --(?:git|cc|combined) (.+)|^(?:---|\+\+\+) ("?[ab]\/.+)/;
const PATCH_LINE = /^([ +\-@\\]|$|(index|old|new|deleted|similarity|rename|copy) )/;
const COMMIT = /^(\*[| ]*(commit )?|commit )[\da-f]{7}/;
const UNMARKS = /^--(word-diff|color-words|output-indicator|binary|graph)/;
const DROPS_HEADINGS = /grep$|^(rg|tail|sed|awk|perl|cut|tr|tac|sort|uniq)$/;

export function patchScopeOf({ commands }: Action): PatchScope | undefined {
  const printing = commands.filter(isGitOrForge);
  if (printing.length === 0) return undefined;
  const words = printing.flatMap(({ argv }) => argv);
  return {
    roots: [...new Set(printing.map(({ cwd }) => cwd))].map((cwd) => findRepository(cwd)?.root ?? cwd),
    isUnmarked: words.some((word) => UNMARKS.test(word)),
    isCutUp:
      words.some((word) => /^(diff|show|format-patch|-[pu]|-U\d+|--patch)$/.test(word)) &&
      commands.some(({ argv }) => DROPS_HEADINGS.test(argv[0] ?? "")),
  };
}

export async function withoutSecretPatches(
  output: string,
  { roots, isUnmarked, isCutUp }: PatchScope,
  isPublic: IsPublic,
): Promise<string> {
  if (!isCutUp && !/diff --|\+\+\+ /.test(output)) return output;
  const isSecret = (path: string): boolean =>
    (statOf(path) ? isSecretFile(path) : isSensitive(path)) && !isPublic(path);
  const isSecretText = isCutUp
    ? await secretTextMatcher({ roots, printsParts: false }, isSecret)
    : () => false;
  const kept: string[] = [];
  let isInSecret = false;
  for (const line of output.split("\n")) {
    const plain = withoutColours(line).replace(MARGIN, "");
    const [heading, both, names = both] = HEADING.exec(plain) ?? [];
    if (heading) {
      const wasInSecret: boolean = isInSecret;
      isInSecret = pathsIn(names ?? "", roots).some(isSecret);
      if (both || !wasInSecret || !isInSecret) kept.push(line, ...(isInSecret ? [NOTE] : []));
      continue;
    }
    isInSecret &&= isUnmarked ? !COMMIT.test(plain) : PATCH_LINE.test(plain);
    // The filter may have taken the sign away too.
    if (!isInSecret && !isSecretText(plain.replace(/^[ +-]/, ""))) kept.push(line);
  }
  return kept.join("\n");
}

/** A name with spaces comes in pieces, of which the last still tells a secret file. */
function pathsIn(names: string, roots: readonly string[]): string[] {
  return names
    .split(/\s+/)
    .flatMap((word) => roots.map((root) => resolve(root, word.replace(/^"?([a-z12]\/)?|"$/g, ""))));
}
