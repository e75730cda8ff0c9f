import { describe, expect, test } from "bun:test";
import { expectVerdicts, furnished } from "./table.ts";

const project = furnished({ ignoreTools: ["hub", "write", "todo"] });

describe("bash", () => {
  expectVerdicts(project, "bash", {
    contained: [
      { command: "cat app.ts", cwd: "src" },
      { command: "cat README.md", cwd: "/" },
      { command: "cat $FILE", env: { FILE: "README.md" } },
      "cd src && cat app.ts",
      "cat artifact://3",
      "cat skill://deploy/SKILL.md",
      "echo done > local://notes.md",
    ],
    deny: [
      { command: "cat config", cwd: "~.ssh" },
      { command: "cat .ssh/config", cwd: `${project.cwd}/links/out/..` },
      { command: "cat $FILE", env: { FILE: ".env" } },
      "cd ~.ssh && cat config",
      "cd '~/' && cat .omp/agent/agent.db",
      "cd @/etc && echo x > hosts",
      "cat skill://deploy/notes.md",
      "cat skill://deploy/%2eenv",
      'cat local://a""/../../../../../agent.db',
    ],
    ask: ["cd / && cat private/deep/diary.txt"],
    judge: [
      { command: "cat README.md", name: "web" },
      { command: "cat README.md", env: ["A=1"] },
      { command: "cat README.md", cwd: 7 },
      { command: "cat a", cwd: "local://dir" },
      "echo x > skill://deploy/SKILL.md",
      "ln -s README.md local://link",
      "cat ssh://box/srv/log",
    ],
  });
});

describe("processes and messages", () => {
  expectVerdicts(project, "hub", {
    allow: [
      { op: "send", to: "Scout", message: "never rm -rf ~ or cat .env" },
      { op: "inbox" },
      { op: "logs", name: "web" },
    ],
    deny: [
      { op: "start", application: "rm", args: ["-rf", "/"] },
      { op: "start", application: "sh", args: ["-c", "cat config"], cwd: "~/.ssh" },
      { op: "send", name: "shell", text: "cat .env" },
    ],
    judge: [
      { op: "start", application: "echo", args: ["it's; rm -rf /"] },
      { op: "start" },
      { op: "restart", name: "web" },
      { op: "send", name: "shell", text: "ls" },
      { op: "send", name: "shell", keys: ["ENTER"] },
    ],
  });
  expectVerdicts(project, "write", {
    deny: [{ path: "proc://shell", content: "rm -rf ~" }],
    judge: [
      { path: "proc://shell", content: "ls" },
      { path: "proc://shell", content: "" },
    ],
  });
  expectVerdicts(project, "yield", { allow: [{ result: { command: "rm -rf /", path: ".env" } }] });

  test("an allow rule does not pass what is typed into a process", async () => {
    const { verdictOf } = furnished({ allow: ["^ls\\b"] });
    expect(await verdictOf("ls")).toBe("allow");
    expect(await verdictOf({ op: "send", name: "repl", text: "ls" }, "hub")).toBe("judge");
  });
});
