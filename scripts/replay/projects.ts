// The runs' repositories on disk. Files are only written and edited as text: no recorded command is ever run.
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { ToolCall } from "../../src/action/action.ts";
import { isWithin } from "../../src/workspace/paths.ts";
import type { Run } from "./runs.ts";

interface ListedFile {
  readonly source: string;
  readonly path: string;
  readonly content?: string;
}

const PUBLISHED = "refs/remotes/origin/main";

export class Project {
  readonly root: string;
  readonly #home: string;

  constructor(home: string, source: string, files: readonly ListedFile[]) {
    this.root = join(home, "code", basename(source));
    this.#home = home;
    for (const { path, content = "" } of files) write(join(this.root, path), content);
    this.#git("init", "--initial-branch=main");
    this.#git("remote", "add", "origin", `https://github.com/${source}.git`);
    this.#commit();
    this.#git("tag", "listed");
  }

  /** Undoes the last run. Most files are listed without their text, so the text that this run edits is committed first. */
  prepareFor({ steps }: Run): void {
    this.#git("reset", "--hard", "listed");
    this.#git("clean", "-fdx");
    const written = new Map<string, string>();
    for (const step of steps) {
      const change = "tool" in step && this.#changeIn(step);
      if (!change) continue;
      const { path, before, after } = change;
      const known = textOf(path);
      if (before && !`${known}${written.get(path)}`.includes(before)) write(path, `${known}${before}\n`);
      written.set(path, `${written.get(path) ?? ""}${after}`);
    }
    this.#commit();
  }

  /** Does to the project's files what a `write` or an `edit` did. */
  apply(call: ToolCall): void {
    const { path, before, after = "" } = this.#changeIn(call) ?? {};
    if (!path) return;
    const text = textOf(path);
    if (before === undefined) write(path, after);
    else write(path, text.includes(before) ? text.replace(before, () => after) : `${text}${after}\n`);
  }

  /** What a `read` of a whole file gave the agent. */
  shownBy({ tool, input, cwd }: ToolCall): string {
    const path = resolve(cwd, Object(input).path ?? "");
    return tool === "read" && isWithin(path, this.root) && !isDirectory(path) ? textOf(path) : "";
  }

  #changeIn({ tool, input, cwd }: ToolCall): { path: string; before?: string; after: string } | undefined {
    const { path = "", content, old_string: before, new_string: after = content } = Object(input);
    const absolute = resolve(cwd, path);
    const isOwnFile =
      isWithin(absolute, this.root) && !/\/\.git(\/|$)/.test(absolute) && !isDirectory(absolute);
    return /^(write|edit)$/.test(tool) && isOwnFile ? { path: absolute, before, after } : undefined;
  }

  #commit(): void {
    this.#git("add", "--all", "--force");
    this.#git(
      "-c",
      "user.name=Replay",
      "-c",
      "user.email=replay@example.com",
      "commit",
      "--allow-empty",
      "-mStart",
    );
    this.#git("update-ref", PUBLISHED, "HEAD");
    this.#git("symbolic-ref", "refs/remotes/origin/HEAD", PUBLISHED);
  }

  #git(...args: string[]): void {
    const env = { PATH: process.env.PATH, HOME: this.#home };
    const { success, stderr } = Bun.spawnSync(["git", ...args], { cwd: this.root, env });
    if (!success) throw new Error(`git ${args.join(" ")} failed in ${this.root}: ${stderr}`);
  }
}

/** Writes out and commits every listed repository, by its `owner/name`. */
export async function writeProjects(listing: string, home: string): Promise<Map<string, Project>> {
  const files = Bun.JSONL.parse(await Bun.file(listing).text()) as ListedFile[];
  const bySource = [...Map.groupBy(files, ({ source }) => source)];
  return new Map(bySource.map(([source, listed]) => [source, new Project(home, source, listed)]));
}

function isDirectory(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}

function textOf(path: string): string {
  return existsSync(path) ? readFileSync(path, "utf8") : "";
}

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
