import { describe, expect, test } from "bun:test";
import { expectVerdicts, furnished } from "./table.ts";

const project = furnished();
const { home } = project;
const atPath = (path) => ({ path });

describe("read", () => {
  expectVerdicts(
    project,
    "read",
    {
      allow: [
        "README.md",
        "missing.txt",
        "private-notes.txt",
        ".",
        "/",
        "src/[id]/page.tsx",
        "~/notes/todo.txt",
        ".env.example:1-5",
        ".env.example:raw:1-5",
        "src/credentials.ts:10+5",
        "README.md;src/app.ts",
        "private plans.md",
        "private plans.md:1-2",
        "credentials, explained.md",
        "bundle.zip:src/a.ts",
        "app.db:users?where=id=1",
        "artifact://3:1-20",
        "skill://deploy",
        "skill://aws-credentials",
        "local://plan.md",
        "agent://Scout",
        "history://Scout",
        "omp://secrets.md",
        "rule://style",
        "memory://root",
        "xd://",
        "xd://lsp",
        "proc://web",
        "cfg://theme",
        "conflict://1",
        "attachment://1",
      ],
      deny: [
        ".env",
        ".env:1-2,8-9",
        ".env:-60",
        ".env:raw:L1..L5",
        ".env:conflicts",
        ".env?q=what",
        ".env:1?q=what",
        "~.ssh/config",
        "@~/.ssh/config",
        ":~/.ssh/config",
        ":./.env",
        `@${home}/.ssh/config`,
        `file://${home}/%2essh/config`,
        `FILE://${home}/.ssh/config`,
        "file:///x/%2eenv%3Araw",
        "README.md;.env",
        "README.md,.env",
        "README.md .env",
        "README.md:x;.env",
        'README.md; ".env"',
        '[".env"]',
        "artifact://1;.env",
        "id_rsa",
        "prod/.env",
        "cluster.yaml",
        "innocent.txt",
        "links/out/../.ssh/config",
        "links/it's.txt",
        "links/a\u00A0b.txt",
        "links/a\\ b.txt",
        "links/x:1",
        "~/.omp/agent/agent.db:auth",
        "skill://deploy/.env",
        "skill://deploy/%2Eenv",
        "skill://deploy/notes.md",
        "skill://alias/notes.md",
        "skill://deploy:notes.md",
        "local://../../../../agent.db",
        "local:/.env",
        "ssh://box/home/me/.ssh/config",
      ],
      ask: [
        "private/deep/diary.txt",
        "diary.txt",
        "deep/diary.txt:1-3",
        "./diary.txt",
        "README.md;diary.txt",
      ],
      judge: [
        "https://example.com",
        "https:/example.com",
        "www.example.com",
        "ssh://box/srv/log",
        "issue://12",
        "vault://notes/a.md",
        "mcp://thing",
        "gopher://x",
        "urn:thing",
        "/etc/hosts",
        "artifact://../x",
        "C:\\Users\\me",
      ],
    },
    atPath,
  );

  test("sees through a link that an unfinished call is about to make", async () => {
    const { check, verdictOf, workspace } = furnished();
    workspace.ledger.begin("link", (await check("ln -s ~/notes/todo.txt soon:1")).action);
    expect(await verdictOf({ path: "soon:1" }, "read")).toBe("judge");
  });
});

describe("write", () => {
  expectVerdicts(
    project,
    "write",
    {
      allow: [
        "src/new.ts",
        "src/[id]/layout.tsx",
        "a b, c;d.txt",
        "[src/app.ts#1A2B]",
        "www.conf",
        "bundle.zip:a.txt",
        "local://plan.md",
        "xd://lsp",
        "xd://resolve",
        "xd://mcp__srv_tool",
        "agent://Scout",
      ],
      deny: [
        "/etc/hosts",
        "[/etc/hosts#1A2B]",
        "[~.ssh/config]",
        "@/etc/hosts",
        ".git/hooks/pre-commit",
        "links/innocent.txt",
        "~/.omp/agent/config/omp-verdict.json",
        "~/.omp/agent/agent.db:auth:1",
        "xd://../.git/config",
      ],
      ask: [".env", "private/new.txt", "cfg://extensions", "CFG://tools/approval/save", ".omp/config.yml"],
      judge: [
        "~notes/todo.txt",
        "links/out/new.txt",
        "../sibling.txt",
        "/tmp/out.txt",
        "app.db:users:1",
        "~/notes/a.zip:b",
        "ssh://box/srv/a",
        "conflict://1",
        "src/app.ts:conflict://1",
        "skill://deploy/run.sh",
        "other://x",
        "xd://report_issue",
        "proc://web/kill",
        "",
      ],
    },
    (path) => ({ path, content: "text" }),
  );
});

describe("searchers", () => {
  const open = furnished({ denyPaths: [] }, {});
  const guarded = furnished({}, {});
  expectVerdicts(open, "grep", {
    allow: [
      { pattern: "hunter2" },
      { pattern: "hunter2", gitignore: false },
      { pattern: "admin", path: "/" },
      { pattern: "BEGIN", path: "certs" },
      { pattern: ".", path: "src" },
      { pattern: ".", path: "**/*.{ts,tsx}" },
      { pattern: ".", path: "src/credentials.ts:1-5" },
      { pattern: ".", path: '["src", "docs"]' },
      { pattern: ".", path: "artifact://2" },
    ],
    deny: [
      ...[".env", '".env"', ".env:1-5", "src;.env", "*.pem", "~\\.ssh", "~/.ssh/*"].map((path) => ({
        pattern: ".",
        path,
      })),
    ],
    judge: [{ pattern: "a", path: "https://example.com" }, { pattern: "zzz", path: 7 }, { path: "src" }],
  });
  expectVerdicts(guarded, "grep", {
    allow: [
      { pattern: "a", path: "src" },
      { pattern: "a", path: "private plans.md" },
    ],
    ask: [{ pattern: "zzz" }, { pattern: "zzz", path: "src, private" }],
  });
  expectVerdicts(open, "glob", {
    allow: [{}, { path: "**/.env" }, { path: "~/.ssh/*" }],
    judge: [{ path: "ssh://box/*" }],
  });
  expectVerdicts(project, "glob", { allow: [{ path: "src/**/*.ts" }], ask: [{}, { path: "private/*" }] });
  expectVerdicts(open, "find", { allow: [{ query: "login" }], deny: [{ query: "login", path: "~/.ssh" }] });
  expectVerdicts(open, "ast_grep", {
    allow: [{ pat: "console.log($A)" }],
    deny: [{ pat: "$A", path: ".env" }],
  });

  const rewrite = ([pat, ...paths]) => ({ ops: [{ pat, out: "" }], paths });
  expectVerdicts(
    open,
    "ast_edit",
    {
      allow: [
        ["console.log($A)", "src"],
        ["console.log($A)", "**/*.ts"],
        ["$A", "src/app.ts"],
      ],
      ask: [["showBanner($A)", "**/*.ts"]],
      deny: [["$A", "src", "/etc"]],
      judge: [["$A", "~/notes"]],
    },
    rewrite,
  );
  expectVerdicts(project, "ast_edit", { ask: [["console.log($A)", "**/*.ts"]] }, rewrite);
});

test.each(["read", "write", "bash", "grep", "ast_edit"])(
  "%s with input of the wrong shape is never passed",
  async (tool) => {
    const { check } = furnished({ denyPaths: [] });
    for (const input of [null, 7, [], { path: 7, command: ["ls"], paths: 7 }]) {
      const { verdict, action } = await check(input, tool);
      expect(verdict).not.toMatch(/allow|contained/);
      expect(action.objections.map(({ id }) => id)).toContain("not-understood");
    }
  },
);
