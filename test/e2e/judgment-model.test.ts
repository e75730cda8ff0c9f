import { expect, test } from "bun:test";
import { isOmpAtLeast } from "../../scripts/harness/omp.ts";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { bash } from "../../scripts/harness/script.ts";
import { addProvider, endpoint } from "../support/endpoint.ts";
import { auditRecords } from "../support/omp.ts";

const ANSWERS = {
  sure: ["allow", 0.9],
  unsure: ["allow", 0.4],
  doubted: ["deny", 0.4],
  refused: ["deny", 0.9],
};
const CALLS = [...Object.keys(ANSWERS), "broken"];

function answer(body) {
  const name = CALLS.findLast((call) => body.includes(`touch ${call}`));
  if (name === "broken") return Response.json({}, { status: 503, headers: { "retry-after": "3600" } });
  const [choice, confidence] = ANSWERS[name];
  const verdict = { type: "choice", choice, confidence, probabilities: { [choice]: 0.8, ask: 0.2 } };
  return Response.json({
    model: "jev",
    answers: { verdict },
    usage: { input_tokens: 1000, output_tokens: 0 },
  });
}

test("a judgment model rules with its floor and fallback, or an omp without a client for one says so", async () => {
  await using sandbox = await Sandbox.create({
    config: {
      classifierModel: "own/jev-latest",
      classifierMinConfidence: 70,
      classifierFallbackModel: "mock/judge",
      classifierFallbackMode: "enforce",
      audit: true,
    },
    judge: () => "allow",
    scripts: { main: CALLS.map((name) => [bash(`touch ${name}`, name)]) },
  });
  using provider = endpoint(answer);
  if (!isOmpAtLeast("18.2.4")) {
    expect((await sandbox.print("main")).stderr).toContain(
      "a judgment model needs omp 18.2.4 or later. Update omp.",
    );
    return;
  }

  addProvider(sandbox, { baseUrl: provider.url, api: "typesafe", models: [{ id: "jev-latest" }] });
  await sandbox.print("main");
  expect(CALLS.filter((name) => sandbox.has(name))).toEqual(["sure", "unsure", "broken"]);
  expect(sandbox.model.results.get("doubted")).toContain(
    "below the confidence floor of 70%; the fallback would allow it",
  );
  expect(sandbox.model.results.get("refused")).toContain("jev: deny 80% (confidence 90%; allow 0%, ask 20%)");
  expect(auditRecords(sandbox).map(({ fallback }) => fallback?.triggeredBy)).toEqual([
    undefined,
    "confidence",
    "confidence",
    undefined,
    "fail-closed",
  ]);

  expect(provider.received).toMatchObject(
    CALLS.map(() => ({ path: "/v1/systemone", key: "Bearer made-up" })),
  );
  const { model, questions } = JSON.parse(provider.received[0].body);
  expect([model, ...Object.keys(questions.verdict.criteria)]).toEqual(["jev-latest", "allow", "ask", "deny"]);
});
