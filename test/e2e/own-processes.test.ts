import { expect, test } from "bun:test";
import { isOmpAtLeast } from "../../scripts/harness/omp.ts";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { write } from "../../scripts/harness/script.ts";
import { JUDGE_ONLY } from "../support/omp.ts";

test("an agent stops its own service without the judge, and no other", async () => {
  const hasHub = !isOmpAtLeast("18.3.0");
  const start = hasHub
    ? { tool: "hub", input: { op: "start", name: "own", application: "sleep", args: ["20"] } }
    : { tool: "bash", input: { command: "sleep 20", name: "own" } };
  const stop = (name) =>
    hasHub ? { tool: "hub", input: { op: "stop", name }, id: name } : write(`proc://${name}/kill`, "", name);
  let judged = 0;
  await using sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    judge: () => (judged++ === 0 ? "allow" : "deny"),
    scripts: { main: [[start], [stop("own")], [stop("other")]] },
  });
  await sandbox.print("main");

  expect(sandbox.model.results.get("own")).toContain("Stopped");
  expect(sandbox.model.results.get("other")).toContain("BLOCKED");
});
