import { Database } from "bun:sqlite";
import { afterEach, describe, expect, test } from "bun:test";
import { storeFile } from "../../shared/store-file.ts";
import { RememberedAnswers } from "../../src/grants/grants.ts";
import { savingScopes } from "../../src/grants/offers.ts";
import { scopeOf, storedForm } from "../../src/grants/scope.ts";
import { Tallies } from "../../src/grants/tally.ts";
import { readScope } from "../../src/grants/typed-scope.ts";
import { MAX_TALLIES } from "../../workers/store/schema.ts";
import { scratchStores } from "../support/store.ts";
import { taught } from "../support/teaching.ts";

const { open, cleanUp } = scratchStores();
afterEach(cleanUp);
const project = taught({ files: { Makefile: "deploy:\n\tgit push\n", "tool.py": "" } });

describe("what is proposed", () => {
  const proposed = async (call) =>
    savingScopes((await project.assessed(...[call].flat())).action, project.workspace).map(storedForm);

  test.each([
    ["git commit -am x && git push -u origin topic | tail -1", ["git push"]],
    ["git push && gh pr create --title x", ["git push", "gh pr create"]],
    ["gh api repos/a/b/pulls/1/comments/2/replies -f body=Done | head", ["gh pr comment"]],
    ["git -C sub push", ["git push"]],
    ["docker compose up -d", ["docker compose up"]],
    ["npm run ship", ["npm run ship"]],
    ["make deploy", ["make deploy"]],
    ["frob db status --long", ["frob db status"]],
    ["curl -s https://docs.example/a | head", ["<site> docs.example"]],
    [[{ path: "https://docs.example/a" }, "read"], ["<site> docs.example"]],
    [[{ id: 1 }, "mcp__tracker_get_issue"], ["<tool> mcp__tracker_get_issue"]],
  ])("for %j", async (call, scopes) => {
    expect(await proposed(call)).toEqual(scopes);
  });

  test("is nothing that would let anything run, destroy, or leave the call with the judge", async () => {
    for (const call of [
      "python3 tool.py",
      "python3 -c 'print(1)'",
      "uv run python tool.py",
      "npx some-package",
      "npm install some-package",
      "npm create some-package",
      "docker run ubuntu ls",
      "docker compose exec web ls",
      "kubectl exec pod -- ls",
      "ssh host uptime",
      "nc host 80",
      "frob exec ls",
      "frob through ./tool.py",
      "frob bash script",
      "gh api -X POST repos/a/b/issues",
      "gh pr merge 1",
      "git config core.pager less",
      "git branch -D other",
      "git remote set-url origin other",
      "git credential fill",
      "composer require some/package",
      "oc rsh pod",
      "git push origin main",
      "git push && touch ~/x",
      "curl -d x https://docs.example",
      "curl http://192.0.2.1/",
      [{ code: "1" }, "eval"],
      [{ text: "1" }, "mcp__db_execute_sql"],
      [{ id: 1 }, "mcp__tracker_delete_issue"],
    ])
      expect([call, await proposed(call)]).toEqual([call, []]);
  });
});

test("a grant for gh pr comment covers a comment through the API, and no other request", async () => {
  const table = {
    allow: [
      "gh api repos/a/b/pulls/1/comments/2/replies -X POST -f body=Done",
      "gh api 'repos/{owner}/{repo}/pulls/1/comments' -F in_reply_to=2 --raw-field body=Done --jq .id",
      "git status && gh api /repos/a/b/issues/1/comments -f body=Done --silent",
    ],
    judge: [
      "gh api repos/a/b/pulls/1/merge -f body=Done",
      "gh api 'repos/a/b/pulls/1/merge?/pulls/1/comments' -f body=Done",
      "gh api repos/../../pulls/1/comments -f body=Done",
      "gh api repos/a/b/pulls/$N/comments -f body=Done",
      "gh api repos/a/b/pulls/1/comments -X DELETE -f body=Done",
      "gh api repos/a/b/pulls/1/comments -H 'X-HTTP-Method-Override: DELETE' -f body=Done",
      "gh api repos/a/b/pulls/1/comments --hostname other.example -f body=Done",
      'gh api repos/a/b/pulls/1/comments -f body="$GITHUB_TOKEN"',
      "gh api repos/a/b/pulls/1/comments -f body=Done $MORE",
      "gh api repos/a/b/pulls/1/comments -f body=Done --jq env",
      "gh api repos/a/b/pulls/1/comments -f body=Done; gh api repos/a/b/issues -f title=x",
    ],
    deny: ["gh api repos/a/b/pulls/1/comments -F body=@.env"],
  };
  expect(await taught({ grants: ["gh pr comment"] }).regrouped(table)).toEqual(table);
  expect((await taught({ grants: ["gh pr create"] }).assessed(table.allow[0])).verdict).toBe("judge");
});

test("a grant for git push covers a tag only if it says so", async () => {
  const table = {
    allow: ["git push origin v2-rewrite"],
    judge: ["git push --tags", "git push origin v1.2.0", "git push origin refs/tags/first"],
  };
  expect(await taught({ grants: ["git push"] }).regrouped(table)).toEqual(table);
  const named = { allow: ["git push --tags"] };
  expect(await taught({ grants: ["git push --tags"] }).regrouped(named)).toEqual(named);
});

test("a grant for git push covers git -C only within the repository, and not to the default branch", async () => {
  const table = {
    allow: ["git -C sub push", "git add -A && git -C . push -u origin topic"],
    judge: [
      "git -C nested push origin topic",
      "git -C ~ push origin topic",
      "git worktree add fresh main && git -C fresh push",
      "git worktree add fresh main && cd fresh && git push",
      'git -C "$DIR" push origin topic',
      "git -C . push origin main",
      "git -C . -c core.sshCommand=x push",
      "git -C . -C nested push origin topic",
    ],
  };
  const git = ["init -q nested", "-C nested remote add origin https://git.example/team/other.git"];
  expect(await taught({ grants: ["git push"], git }).regrouped(table)).toEqual(table);
});

describe("what the user types", () => {
  const typed = (text) =>
    readScope(text, project.cwd, ["web_search", "mcp__docs_get", "eval", "edit", "grep"]).then(
      storedForm,
      String,
    );

  test.each([
    ["mcp__docs__get", "<tool> mcp__docs_get"],
    ["WebSearch", "<tool> web_search"],
    ["grep", "grep"],
    ["Docs.example", "<site> docs.example"],
    ["https://bun.sh/docs/*", "<site> bun.sh/docs"],
    ["./deploy.sh", "./deploy.sh"],
    ["eval", "would allow anything"],
    ["uv run", "would allow anything"],
    ["edit", "path rule"],
    ["mcp__docs_*", "exact name"],
    ["bun.sh", "Write https://bun.sh or ./bun.sh"],
    ["https://docs.example@other.example", "no user"],
    ["https://*.com", "Give a web host"],
  ])("%p comes to %p", async (text, outcome) => {
    expect(await typed(text)).toContain(outcome);
  });
});

describe("suggestions", () => {
  const JUDGE = { stage: "judge" };
  const OUTCOMES = {
    judged: { judgement: { verdict: "allow" }, final: { verdict: "allow" } },
    asked: {
      judgement: { verdict: "ask" },
      asked: JUDGE,
      answer: { kind: "allowed" },
      final: { verdict: "allow" },
    },
    declined: { asked: { stage: "floor" }, answer: { kind: "declined" }, final: { verdict: "deny" } },
    overruled: {
      judgement: { verdict: "deny" },
      asked: JUDGE,
      answer: { kind: "allowed" },
      final: { verdict: "allow" },
    },
  };

  function counting() {
    const { store, agentDir } = open();
    const tallies = new Tallies(store, project.workspace);
    const note = async (outcome, ...commands) => {
      for (const command of commands)
        tallies.note({ ...OUTCOMES[outcome], assessment: await project.assessed(command) });
    };
    return { store, agentDir, note, list: (repository = project.cwd) => tallies.suggestions(repository) };
  }

  test("are ranked by what they save, keep no other words, and end once accepted or revoked", async () => {
    const { store, agentDir, note, list } = counting();
    await note("judged", "git push origin private-name", "git push", "git push -q", "make deploy");
    await note("asked", "gh pr create --title private-name", "gh pr create");
    expect(await list()).toEqual([
      { scope: "gh pr create", judged: 2, asked: 2 },
      { scope: "git push", judged: 3, asked: 0 },
    ]);
    expect(await list("/another")).toEqual([]);
    expect(await Bun.$`grep -rl private-name ${agentDir}`.nothrow().text()).toBe("");

    const grants = new RememberedAnswers(store);
    await grants.allow(scopeOf("gh pr create"), project.cwd);
    expect(await list()).toHaveLength(1);
    await grants.revoke("all", project.cwd);
    expect(await list()).toHaveLength(1);
  });

  test("leave out for good what the person or the judge has refused", async () => {
    const { note, list } = counting();
    const commands = ["git push", "gh pr create", "curl docs.example"];
    await note("judged", ...commands);
    await note("declined", "git -C . push --force", "curl -d x docs.example");
    await note("overruled", "gh pr create");
    await note("judged", ...commands, ...commands);
    expect(await list()).toEqual([]);
  });

  test("come from a table of bounded size, which gives up refusals last", async () => {
    const { store, agentDir } = counting();
    const row = (key, scope) => ({ key, repository: "/r", scope, judged: 2, asked: 0 });
    await store.write("tally", [row("refused", null)]);
    await store.write(
      "tally",
      Array.from({ length: MAX_TALLIES + 5 }, (_, index) => row(`${index}`, `tool a${index}`)),
    );
    using database = new Database(storeFile(agentDir));
    expect(database.query("SELECT count(*), count(scope) FROM tallies").values()).toEqual([
      [MAX_TALLIES, MAX_TALLIES - 1],
    ]);
  });

  test("are not for an agent to accept", async () => {
    for (const command of [
      "omp-verdict suggest",
      "echo 1 | bunx omp-verdict suggest",
      "script -qc 'omp-verdict suggest' /dev/null",
    ])
      expect([command, (await project.assessed(command)).ruling?.stage]).toEqual([
        command,
        "self-protection",
      ]);
  });
});
