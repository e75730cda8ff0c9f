import { expect, test } from "bun:test";
import { parsePolicy } from "../../src/config/policy/parse.ts";
import { actionKey } from "../../src/grants/action-key.ts";
import { policyDifferences } from "../../src/guard/differences.ts";
import { taught } from "../support/teaching.ts";

const holds = async (setUp, table) => expect(await taught(setUp).regrouped(table)).toEqual(table);
const NO_MAIN = "rules: [{ push: main, verdict: deny }]";
const UPSTREAM = ["config push.default upstream", "config branch.topic.merge refs/heads/main"];

test("a restriction holds however the branch is spelt, and when it is not known", () =>
  holds(
    { policy: NO_MAIN },
    {
      deny: [
        "git push origin main",
        "git -C sub push origin topic HEAD:refs/heads/main",
        "git push origin +topic:heads/main",
        "git push origin :main",
        "git push -d origin main",
        "git push --all",
        "git push --mirror",
        "git push origin :",
        "git push origin 'refs/heads/*:refs/heads/*'",
        'git push origin "$BRANCH"',
        "git push $ARGS",
        "git checkout main && git push",
        "git switch main; git push -u origin HEAD",
        "(git checkout -); git push",
        "git checkout main; git checkout -b next; git push",
        "git branch -M main && git push",
        "for i in 1 2; do git push; git checkout main; done",
        "git -c push.default=matching push",
        "git config push.default matching && git push",
        "git subtree push --prefix sub origin main",
        "npm run ship",
      ],
      judge: [
        "git push",
        "git push -u origin HEAD",
        "git push origin main:topic",
        "git push --tags",
        "git push origin tag main",
        "git push --dry-run origin main",
        "git push && git checkout main",
        "git checkout main -- README.md && git push",
        "git checkout main && git pull && git checkout -b next && git commit -m x && git push -u origin HEAD | cat",
        "git remote add fork https://git.example/me/app.git && git push fork topic",
      ],
    },
  ));

test.each([
  [UPSTREAM, ["git push", "git push origin topic"], ["git push origin HEAD", "git push origin topic:topic"]],
  [["config push.default matching"], ["git push"], ["git push origin topic"]],
  [["config remote.origin.push HEAD:main"], ["git push"], ["git push origin topic:topic"]],
  [["config remote.origin.mirror true"], ["git push origin"], []],
  [["checkout -q main"], ["git push", "git checkout topic; git push"], ["git checkout topic && git push"]],
  [
    ["config branch.topic.ompPrHeadRef main"],
    [[{ op: "pr_push" }, "github"]],
    [[{ op: "repo_view" }, "github"]],
  ],
])("after git %p, it follows the repository's settings", (git, deny, judge) =>
  holds({ policy: NO_MAIN, git }, { deny, judge }),
);

test("a checkout in another call of the batch counts", async () => {
  const { assessed, workspace } = taught({ policy: NO_MAIN });
  workspace.ledger.begin("first", (await assessed("git checkout main")).action);
  expect((await assessed("git push")).verdict).toBe("deny");
});

test("an allow rule passes only known branches of the repository's own remotes", () =>
  holds(
    {
      policy: "rules: [{ push: '{topic,fix/*}', verdict: allow }]",
      git: ["config branch.topic.ompPrHeadRef fix/a"],
    },
    {
      allow: [
        "git push",
        "git push -u origin topic fix/a/b",
        "git push --force-with-lease",
        [{ op: "pr_push" }, "github"],
      ],
      judge: [
        "git push origin topic main",
        "git push --all",
        "git push --tags origin topic",
        "git push --follow-tags origin topic",
        "git push https://other.example/x.git topic",
        "git push elsewhere topic",
        'git push origin "fix/$NAME"',
        "git push --recurse-submodules=on-demand",
        "git -c core.sshCommand=x push",
        [{ op: "pr_push", branch: "other" }, "github"],
      ],
      ask: ["git push -f", "git push origin :topic"],
    },
  ));

test("a lease is only waived for the branch that will be checked out", async () => {
  await holds(
    {},
    { judge: ["git push --force-with-lease"], ask: ["git checkout main && git push --force-with-lease"] },
  );
  await holds(
    { git: ["checkout -q main"] },
    { judge: ["git switch topic && git push --force-with-lease"], ask: ["git push --force-with-lease"] },
  );
});

test("a grant covers the default branch, or an address, only if it names it", async () => {
  const toMain = [
    "git push origin main",
    "git push origin HEAD:refs/heads/main",
    "git checkout main && git push",
  ];
  await holds(
    { grants: ["git push", "npm run ship"] },
    {
      allow: ["git push", "npm run ship"],
      judge: [...toMain, "git push --all", "git push ../other topic"],
    },
  );
  await holds(
    { grants: ["git push origin main"] },
    { allow: ["git push origin main -q"], judge: ["git push origin main master"] },
  );
  const head = "symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/topic";
  await holds({ grants: ["git"], git: [head] }, { judge: ["git push"] });
});

test("a grant for exactly git push ends when the default branch is checked out", async () => {
  const { assessed, git } = taught();
  const keys = async () =>
    Promise.all(
      ["git push", "git push origin main"].map(async (text) => actionKey((await assessed(text)).action)),
    );
  const before = await keys();
  git("checkout -q main");
  expect((await keys()).map((key, index) => key === before[index])).toEqual([false, true]);
});

const parsed = (rule) => parsePolicy(JSON.stringify({ rules: [rule] }), "policy.yaml");

test.each([
  ["url", "https://www.Example.com/docs/*", ["example.com/docs"]],
  ["url", "*.example.com, http://localhost:8080/admin/", ["example.com", "localhost:8080/admin"]],
  ["url", "WebFetch(domain:example.com)", ["example.com"]],
  ["url", "git@example.com:team/app.git", ["example.com/team/app"]],
  ["push", "refs/heads/main, release/", ["main", "release/*"]],
  ["push", "origin main", ["main"]],
  ["push", "origin/main", ["origin/main", "main"]],
  ["push", "^(main|master)$", ["{main,master}"]],
])("a restriction on %s %p is read as it was meant", (key, typed, meant) => {
  expect(parsed({ [key]: typed, verdict: "deny" }).value.rules.map((rule) => rule[key])).toEqual(meant);
});

test.each([
  [{ url: "example.*/x", verdict: "deny" }, "a host with an optional path"],
  [{ url: "user@example.com", verdict: "allow" }, "what this rule allows must be a host"],
  [{ push: "!main", verdict: "ask" }, "a branch's name or a glob"],
  [{ push: "origin main", verdict: "allow" }, "a branch's name or a glob"],
  [{ push: "main", url: "example.com", verdict: "ask" }, "exactly one of"],
  [{ push: "main", verdict: "ask", examples: { match: ["git push origin topic"] } }, "does not match"],
  [{ url: "example.com", verdict: "allow", examples: { match: ["curl a.example.com"] } }, "does not match"],
])("%j breaks the file", (rule, cause) => {
  expect(parsed(rule).broken).toContain(cause);
});

test("both kinds carry examples, and the guard tells which changes loosen", () => {
  const push = parsed({
    push: "main",
    verdict: "ask",
    examples: { match: ["main", "git push --all"], skip: ["git push origin x"] },
  });
  const url = parsed({
    url: "example.com/a",
    verdict: "allow",
    examples: { match: ["https://example.com/a/b"], skip: ["curl example.com"] },
  });
  expect(policyDifferences(push.value, url.value).map(({ detail, looser }) => [detail, looser])).toEqual([
    ['added: allow url "example.com/a"', true],
    ['removed: ask push to "main"', true],
  ]);
});

test("a push rule does not allow the tags that a setting sends along", () =>
  holds(
    { policy: "rules: [{ push: topic, verdict: allow }]", git: ["config push.followTags true"] },
    { judge: ["git push", "git push --force-with-lease"] },
  ));
