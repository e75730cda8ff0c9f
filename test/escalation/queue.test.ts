import { afterEach, expect, test } from "bun:test";
import * as fc from "fast-check";
import { CHOICES } from "../../src/escalation/ask-question.ts";
import { EscalationQueue } from "../../src/escalation/queue.ts";
import { fromJudgement, grantable } from "../../src/gate/rulings.ts";
import { RememberedAnswers } from "../../src/grants/grants.ts";
import { scratch } from "../support/gate.ts";
import { scratchStores } from "../support/store.ts";

const stores = scratchStores();
afterEach(stores.cleanUp);
const project = scratch();
const settle = () => new Promise(setImmediate);

/** A queue whose person is the test. `screen.question` is undefined while no dialog is open. */
function setUp() {
  const screen = {};
  const dialogs = {
    refresh() {},
    async open(signal, converse) {
      expect(screen.question).toBeUndefined();
      const choose = (question) => {
        const { promise, resolve, reject } = Promise.withResolvers();
        signal.addEventListener("abort", () => reject(signal.reason));
        Object.assign(screen, { question, resolve, reject });
        return promise.finally(() => Object.assign(screen, { question: undefined }));
      };
      return converse({ choose, type: async () => " too risky " });
    },
  };
  const grants = new RememberedAnswers(stores.open().store);
  const queue = new EscalationQueue({
    dialogs,
    grants,
    workspace: project.workspace,
    changed() {},
    warn: expect.unreachable,
  });
  const ask = async (
    command,
    { agent = "Main", grantable = "always", withinMs = 60_000, judged = undefined } = {},
  ) => {
    const { action } = await project.check(command);
    const call = new AbortController();
    const request = { call: action.call, agent, signal: call.signal };
    const ruling = judged ?? { verdict: "ask", stage: "judge", origin: "classifier", reason: "in doubt" };
    const asked = { cancel: () => call.abort() };
    asked.answered = queue
      .ask({ request, action, ruling, grantable, deadline: Date.now() + withinMs })
      .then((answer) => Object.assign(asked, answer));
    return asked;
  };
  const choose = (choice) => {
    screen.resolve(choice);
    return settle();
  };
  return { queue, grants, screen, ask, choose };
}

test.each([
  ["never", 3],
  ["session", 4],
  ["always", 5],
])("an ask that is grantable %s has %d choices, Deny first", async (grantable, choices) => {
  const { ask, screen, queue } = setUp();
  await ask("touch a", { grantable });
  const { refusals, commitments } = screen.question();
  expect(refusals).toEqual([CHOICES.deny, CHOICES.explain]);
  expect([...refusals, ...commitments]).toEqual(Object.values(CHOICES).slice(0, choices));
  queue.close();
});

test("what the judge would deny is headed by a warning, and offers nothing that lasts", async () => {
  const { ask, screen, queue } = setUp();
  const judged = fromJudgement({ verdict: "deny", reason: "No." }, { config: { semanticAdjudication: {} } });
  const command = "gh pr create --fill";
  await ask(command, { judged, grantable: grantable(judged, (await project.check(command)).action) });
  await settle();
  expect(screen.question()).toMatchObject({
    heading: "WARNING: Allow bash for agent Main?",
    commitments: [CHOICES.once, CHOICES.session],
  });
  queue.close();
});

test("of identical asks, Allow once answers the first, and a deny all the rest", async () => {
  const { ask, choose, screen } = setUp();
  const asks = [await ask("touch a"), await ask("touch b"), await ask("touch a"), await ask("touch a")];
  expect(screen.question().notes.slice(-2)).toEqual([
    "3 agents wait on this; Allow once answers only the first.",
    "1 more ask waits behind it.",
  ]);
  await choose(CHOICES.once);
  expect(screen.question().subject).toBe("touch b");
  await choose(undefined);
  expect(asks.map(({ kind }) => kind)).toEqual(["allowed", "declined", undefined, undefined]);
  await choose(CHOICES.explain);
  expect(asks.slice(2)).toMatchObject(Array(2).fill({ kind: "declined", note: "too risky" }));
});

test("a grant answers the asks that it covers, now and later, but never a rule's", async () => {
  const { ask, choose, screen, grants, queue } = setUp();
  const asks = [
    await ask("touch a"),
    await ask("touch a"),
    await ask("mkdir b"),
    await ask("touch a", { grantable: "never" }),
  ];
  await choose(CHOICES.session);
  expect(screen.question().subject).toBe("mkdir b");
  await grants.allow({ kind: "command", text: "mkdir" }, project.workspace.layout(project.cwd).repository);
  asks.push(await ask("touch a"));
  await settle();
  expect(asks.map(({ kind }) => kind)).toEqual(["granted", "granted", "granted", undefined, "granted"]);
  expect(screen.question().subject).toBe("touch a");
  queue.close();
});

test("an ask that times out, and one whose dialog fails, go unanswered, and the queue goes on", async () => {
  const { ask, choose, screen } = setUp();
  const asks = [await ask("touch a", { withinMs: 20 }), await ask("touch b"), await ask("touch c")];
  await asks[0].answered;
  await settle();
  screen.reject(new Error("no screen"));
  await settle();
  await choose(CHOICES.once);
  expect(asks).toMatchObject([
    { why: "nobody answered in time" },
    { why: "the dialog failed: no screen" },
    { kind: "allowed" },
  ]);
});

test("whatever is cancelled, the oldest ask is on screen and an answer reaches it alone", async () => {
  const steps = fc.array(fc.tuple(fc.constantFrom("ask", "ask", "cancel", "allow", "deny"), fc.nat()), {
    maxLength: 30,
  });
  await fc.assert(
    fc.asyncProperty(steps, async (plan) => {
      const { ask, choose, screen, queue } = setUp();
      const waiting = [];
      for (const [index, [step, pick]] of plan.entries()) {
        if (step === "ask") waiting.push(Object.assign(await ask(`touch ${index}`), { index }));
        else if (waiting.length > 0) {
          const [leaving] = waiting.splice(step === "cancel" ? pick % waiting.length : 0, 1);
          if (step === "cancel") leaving.cancel();
          else await choose(step === "allow" ? CHOICES.once : CHOICES.deny);
          await leaving.answered;
          expect(leaving.kind).toBe({ cancel: "unanswered", allow: "allowed", deny: "declined" }[step]);
        }
        await settle();
        expect(screen.question?.().subject).toBe(waiting[0] && `touch ${waiting[0].index}`);
        expect(waiting.filter(({ kind }) => kind)).toEqual([]);
      }
      queue.close();
    }),
    { seed: 1, numRuns: 30 },
  );
});
