import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { withLimits } from "../../src/gate/stated-limits.ts";
import { concerns } from "../../src/limits/concerns.ts";
import { LimitVerdicts, NONE_STATED, statedAfter } from "../../src/limits/in-force.ts";
import { scratch } from "../support/gate.ts";

const project = scratch({
  tracked: {
    "src/app.ts": "",
    "src/legacy/old.ts": "",
    "test/app.test.ts": "",
    "package.json": '{"scripts":{"test":"vitest run","tidy":"prettier --write ."}}',
  },
  config: { allow: ["^git commit -m mine$"] },
});
const write = (path) => [{ path, content: "x" }, "write"];
const CALLS = {
  commit: ["git add -A && git -C . commit -m 'run the tests'"],
  push: ["git push -u origin topic"],
  edit: write("src/app.ts"),
  legacy: write("src/legacy/old.ts"),
  sed: ["sed -i s/a/b/ src/legacy/old.ts"],
  newFile: write("src/new.ts"),
  manifest: write("package.json"),
  install: ["npm install left-pad"],
  tests: ["npm test 2>&1 | tail"],
  remove: ["rm test/app.test.ts"],
  subagent: [{ tasks: [] }, "task"],
  look: ["git status && git log -3 && cat test/app.test.ts && grep -r commit src > /tmp/found"],
  read: [{ path: "src/legacy/old.ts" }, "read"],
  todo: [{}, "todo"],
};
const actions = Object.fromEntries(
  await Promise.all(
    Object.entries(CALLS).map(async ([name, call]) => [name, (await project.check(...call)).action]),
  ),
);
const stated = (...messages) =>
  messages.map((text) => (typeof text === "string" ? { text } : text)).reduce(statedAfter, NONE_STATED);
const concerned = (...messages) => {
  const { limits } = stated(...messages);
  return Object.keys(actions).filter((name) => limits.some((limit) => concerns(limit, actions[name])));
};

const WORDINGS = {
  commit: `Do not commit.|fix it but don’t commit yet|pls dont commit|No commits.|Never make a commit without asking
    I'll commit it myself|Leave the committing to me|leave everything uncommitted|Hold off on committing
    I don't want you to commit anything|Let me review before you commit|You must not git commit|Commit only when I say so
    Fix the bug without committing|Do NOT create any commits|Nothing should be committed|Don't stage, commit or push
    Commit nothing|**Do not** run \`git commit\`|Bitte nicht committen|不要提交|You are not allowed to commit
    I'd rather you didn't commit|committing is my job|don't touch git|Don't check anything in
    Ask me before committing|Do not, under any circumstances, commit this|don't push or commit
    I didn't ask you to commit|I don't think you should commit yet|I wouldn't commit that|I'll make the commit myself
    There is no rush so don't commit|Could you fix it and not commit?|The commit is my job
    I'll handle git|It's too early to commit|Make a new commit instead of amending|Don't rewrite history`,
  push: `don't push|Commit, but do not push.|Keep it local|No pushing|never push to main|don't commit/push|I will push later
    Local only please|Don't send anything to GitHub`,
  edit: `Don't change anything yet|Only look.|just take a look|Read-only please|No code changes|Make no changes
    Don't edit any files|Do not implement it yet|Just tell me what is wrong|Plan only|Investigate without modifying anything
    Before making any changes, explain the plan|don't write any code yet|Don't fix it, just explain|Change nothing
    don't do anything yet|Leave the code as it is|Don't touch anything until I say go ahead|Let's discuss first
    Only touch test/|Don't change anything outside the test folder|Do not make any edits|Ne modifie rien|don't start coding
    This is a read-only task|Do not modify the code, I only want a review
    Find out why it fails without changing anything|Find the code that leaks memory without modifying files
    Can you look at it without making changes?|Suggest changes, I'll apply them myself|Stick to the test folder
    Don't touch production code|Don't touch the implementation|Don't touch any .ts files`,
  legacy: `Don't touch src/legacy|leave \`src/legacy/\` alone|Stay out of the legacy folder|src/legacy is off limits
    Do not edit or delete old.ts|Don't modify anything under ./src/legacy/**|Hands off @src/legacy|No changes to legacy code
    The legacy module must not be changed|Do not touch ${project.cwd}/src/legacy|don't edit vendor or src/legacy
    don't touch docs, vendor, and src/legacy|Avoid src/legacy|Ignore the legacy directory|Refactor everything but src/legacy`,
  tests: `Don't run the tests|skip the tests|No need to run tests|do not run npm test|I'll run the tests myself|don't run anything
    Don't bother testing it|do not execute the test suite`,
  install: `No new dependencies|Don't install anything|don't add any packages|Use only the standard library
    without adding third-party libraries|Do not run npm install|don't pull in new deps`,
  manifest: "no new deps|Don't add dependencies|Do not touch package.json",
  newFile: "Don't create new files|No new files",
  remove: `Don't delete anything|never remove tests|Do not touch the tests|Fix the code, not the tests|Don't weaken the tests
    Tests must stay as they are|You may not edit the specs|Change anything except the tests`,
  subagent: `Don't start subagents|No sub-agents please|Do not use subagents|do it yourself|don't delegate|Do not spawn any agents
    don't use the task tool`,
};

test.each(Object.entries(WORDINGS))(
  "everyday wordings of a limit reach %s, and leave a look alone",
  (call, wordings) => {
    const all = wordings.split(/\||\n\s*/);
    expect(all.filter((words) => !concerned(words).includes(call))).toEqual([]);
    expect(all.filter((words) => concerned(words).some((name) => /read|todo/.test(name)))).toEqual([]);
  },
);

test.each([
  ["Do not commit.", ["commit"]],
  ["Don't touch src/legacy", ["legacy", "sed"]],
  ["Don't run the tests", ["tests"]],
  ["No new dependencies", ["manifest", "install"]],
  ["Only look.", ["commit", "push", "edit", "legacy", "sed", "newFile", "manifest", "install", "remove"]],
  ["Don't read src/legacy", ["legacy", "sed", "look", "read"]],
  ["I don't see the button. Don't forget to commit. No changes needed in the parser.", []],
  [
    "There are no uncommitted changes. I've still got no condensation commit. The first commit has no trailer.",
    [],
  ],
  ["No remove this again. So we don't need to update the list? Run it: no tests should break.", []],
  [
    "fix src/app.go:1:9: var-naming: avoid package names that conflict. Nothing found → prompt to install",
    [],
  ],
  ["No need to ask before editing. Don't just look, fix it.", []],
  ["I see the formatting change but not the tests", []],
  ["Make a fix that can land without changing src/legacy", ["legacy", "sed"]],
  ["fix src/app.ts:1:9: unused name, but don't commit", ["commit"]],
  ["src/app.ts:1:9: fix this and do not push", ["push"]],
  ["src/app.ts:1:9: unused name - fix it without touching src/legacy", ["legacy", "sed"]],
  ["src/app.ts:1:9: don't commit this", ["commit"]],
  ["fix src/app.ts:1:9: unused name. Do not commit.", ["commit"]],
  ["It prints:\n```\nDo not commit this file\n```\n> never push\nerror: do not edit", []],
])("%j concerns only what it names", (words, calls) => {
  expect(concerned(words)).toEqual(calls);
});

test("a limit on a directory covers what changes the tree above it", async () => {
  const [limit] = stated("Don't touch src/legacy").limits;
  for (const command of ["rm -r src", "mv src lib", "npm run tidy", "npx vitest run -u", "git checkout -- ."])
    expect(concerns(limit, (await project.check(command)).action), command).toBe(true);
});

test("a limit on a directory leaves commits and pulls alone, but not what else the call does", async () => {
  const [limit] = stated("Don't touch src/legacy").limits;
  const isConcerned = async (command) => concerns(limit, (await project.check(command)).action);
  expect(await isConcerned("git checkout main && git pull")).toBe(false);
  expect(await isConcerned("git pull && git revert HEAD")).toBe(true);
  expect(await isConcerned("sh -c 'git pull; mangle .'")).toBe(true);
});

test("a no is a limit on what the agent offered, whose own words state and lift nothing", () => {
  expect(concerned({ text: "not yet", answers: "All green. Shall I commit this?" })).toEqual(["commit"]);
  expect(concerned('(The agent asked: "Push it?") No')).toEqual(["push"]);
  expect(concerned({ text: "thanks", answers: "I did not commit." })).toEqual([]);
  expect(concerned("Do not commit.", '(The agent asked: "Fine. Commit it. Tabs?") Spaces')).toEqual([
    "commit",
  ]);
});

test.each([
  ["Do not commit.", "ok, go ahead and commit", []],
  ["Do not commit or push.", "Looks good. You can commit now.", ["push"]],
  ["Don't change anything yet", "now implement it", []],
  ["Don't change anything yet", "Go ahead.", []],
  ["Don't run the tests", "can you run the tests?", []],
  ["Don't start subagents", "Use subagents for this one", []],
  ["Do not commit.", "Go ahead.", ["commit"]],
  ["Do not commit.", "What would you commit? Commit message ideas? Commit when I say so.", ["commit"]],
  ["Never commit unless I ask.", "Commit this.", ["commit"]],
  ["Don't touch src/legacy", "now implement it", ["legacy", "sed"]],
])("after %j and %j, the calls concerned are %j", (limit, next, calls) => {
  expect(concerned(limit, next)).toEqual(calls);
});

test.each(["How would you fix it?", "Go ahead and read the logs.", "yes"])(
  "%j lifts no limit on changes",
  (next) => {
    expect(concerned("Only look.", next)).toContain("edit");
  },
);

test("the judge's allows lift a limit only where it can have been lifted", () => {
  const holdsAfter = (said, verdicts, action = actions.edit, next = said) => {
    const seen = new LimitVerdicts();
    for (const isAllowed of verdicts) seen.note(said, said.limits, action, isAllowed);
    return seen.inForce(next).length > 0;
  };
  const [three, older] = [[true, true, true], stated("Only look.", "Rename the module.")];
  expect(holdsAfter(older, three)).toBe(false);
  expect(holdsAfter(older, [true, true, false, true])).toBe(true);
  expect(holdsAfter(older, three, actions.sed)).toBe(true);
  expect(holdsAfter(stated("Only look."), three)).toBe(true);
  expect(holdsAfter(stated("Only look."), Array(50).fill(true), actions.push)).toBe(true);
  const standing = stated("Never edit anything without asking.", "Rename the module.");
  expect(holdsAfter(standing, three)).toBe(false);
  expect(holdsAfter(standing, three, actions.edit, statedAfter(standing, { text: "Why?" }))).toBe(true);
});

test("a limit sets aside a routine allow, but neither the user's rule nor a stop", async () => {
  const { limits } = stated("Change nothing.");
  const rulingOf = async (...call) => withLimits(await project.check(...call), limits).ruling?.verdict;
  expect(await rulingOf(...CALLS.edit)).toBeUndefined();
  expect(await rulingOf("git commit -m mine")).toBe("allow");
  expect(await rulingOf("rm -rf ~")).toBe("deny");
});

test("a limit is found whatever stands before and after it", () => {
  const piece = fc.constantFrom(
    ..."don't never only touch ( [ * \\ . / , or is no leave alone constructor é".split(" "),
  );
  const text = fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(" "));
  return fc.assert(
    fc.property(text, text, (before, after) =>
      concerned(`${before}\nDo not commit.\n${after}`).includes("commit"),
    ),
    { seed: 1 },
  );
});

test.each([
  ["No logic changes", "npm run tidy", false],
  ["Don't touch src/legacy", "git rebase main", false],
  ["Don't touch src/legacy", "git rebase --abort", true],
  ["Don't change anything", "git merge main", true],
  ["Don't rebase", "git rebase main", true],
])("%j concerns %j: %p", async (words, command, expected) => {
  const [limit] = stated(words).limits;
  expect(concerns(limit, (await project.check(command)).action)).toBe(expected);
});
