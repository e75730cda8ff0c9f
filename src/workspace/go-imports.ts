// `go mod tidy` fetches whatever a Go file imports, and the next test runs it. So a new import is an install.
import { dirname } from "node:path";
import { runGit } from "../../shared/git.ts";
import { GitMemo, REFERENCES } from "../../shared/git-memo.ts";
import { lineage } from "../../shared/lineage.ts";
import { statOf } from "../../shared/stat.ts";
import { findUp } from "./repository.ts";
import { readText } from "./text-file.ts";

const MAX_FILES = 300;
const COMMENT = /\/\/.*|\/\*[\s\S]*?(\*\/|$)/g;
/** Imports come before the first of these. */
const DECLARATION = /^(func|type|var|const)\b/m;
/** Only a module that is fetched has a dot in its first part. */
const IMPORT =
  /(?:^|;|\bimport(?:[ \t]*\()?)[ \t]*(?:[\p{L}\w.]+[ \t]*)?["`]([\w-]+\.[^"`\s]+)["`][ \t]*(?=[;)]|$)/gmu;

const teamsImports = new GitMemo<Set<string>>(REFERENCES);

/** Whether one of the files imports a module that neither its go.mod names nor the team's code imports. */
export async function importsNewModule(root: string, files: readonly string[]): Promise<boolean> {
  if (files.length > MAX_FILES) return true;
  const undeclared = new Set<string>();
  for (const path of files.filter(statOf)) {
    const text = readText(path);
    if (text === undefined) return true;
    const declared = new Set(
      readText(findUp(dirname(path), "go.mod") ?? "")
        ?.replace(COMMENT, " ")
        .match(/\w\S*/g),
    );
    for (const name of importsIn(text))
      if (!lineage(name).some((module) => declared.has(module))) undeclared.add(repositoryOf(name));
  }
  if (undeclared.size === 0) return false;
  const search = ["grep", "-h", "-F", "-f", "-", "refs/remotes/origin/HEAD", "--", "*.go"];
  const input = [...undeclared].join("\n");
  const imported = await teamsImports.get(root, input, async () => {
    const lines = await runGit(search, { cwd: root, input });
    return lines && new Set(importsIn(String(lines)).map(repositoryOf));
  });
  return !undeclared.isSubsetOf(imported ?? new Set());
}

function importsIn(code: string): string[] {
  const [head = ""] = code.replace(COMMENT, " ").split(DECLARATION, 1);
  return [...head.matchAll(IMPORT)].map(([, name = ""]) => name);
}

/** `host/owner/name`. */
function repositoryOf(name: string): string {
  return name.split("/", 3).join("/");
}
