// A push is judged by its branch and commits, which a recorded run does not hold. They are rebuilt from its commands,
// none of which is run.
import type { Action } from "../../src/action/action.ts";
import { isLiteral } from "../../src/effects/markers.ts";
import { headChangeOf } from "../../src/programs/git/head-changes.ts";
import type { Project } from "./projects.ts";
import type { Run } from "./runs.ts";

const NAMES_BRANCH =
  /git (?:(checkout -b|switch -c) |push (?:-u )?origin (?!main\b|master\b|HEAD\b)(\w[\w/.-]*))/;

export class GitHistory {
  readonly #project: Project;

  /** A run starts on the branch that it pushes without having made it, or on some topic branch if it has a pull request. */
  constructor(project: Project, { steps }: Run) {
    this.#project = project;
    const commands = steps
      .map((step) => ("input" in step ? (Object(step.input).command ?? "") : ""))
      .join("\n");
    const [, makes, pushed] = NAMES_BRANCH.exec(commands) ?? [];
    const start = pushed ?? (!makes && /gh pr |\/pulls\//.test(commands) ? "topic" : "main");
    for (const name of this.#git("for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes").split(
      "\n",
    ))
      if (name) this.#git("update-ref", "--no-deref", "-d", name);
    this.#git("symbolic-ref", "HEAD", `refs/heads/${start}`);
  }

  follow({ commands, pushes }: Action): void {
    for (const { argv, cwd, role } of commands) {
      if (argv[0] !== "git" || role !== "direct" || cwd !== this.#project.root) continue;
      const change = headChangeOf(argv);
      if (typeof change === "object" && !change.isElsewhere && !/\.\w+$/.test(change.to))
        this.#git("checkout", "-B", change.to);
      if (argv[1] !== "commit") continue;
      const [subject = ""] = (argv[argv.findIndex((word) => /^-a?m$/.test(word)) + 1] ?? "").split("\n");
      this.#git("add", "--all");
      this.#git("commit", "--allow-empty", `--message=${isLiteral(subject) ? subject : "Work"}`);
    }
    for (const branch of pushes.flatMap(({ branches = [] }) => branches))
      this.#git("update-ref", `refs/remotes/origin/${branch}`, "HEAD");
  }

  /** A name that git refuses leaves things as they are. */
  #git(...args: string[]): string {
    const identity = ["-c", "user.name=Replay", "-c", "user.email=replay@example.com"];
    const options = { cwd: this.#project.root, env: { PATH: process.env.PATH } };
    return Bun.spawnSync(["git", ...identity, ...args], options).stdout.toString();
  }
}
