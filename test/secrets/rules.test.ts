import { expect, test } from "bun:test";
import { applyRules } from "../../src/rules/apply.ts";
import { FilledCall } from "../../src/secrets/filled-call.ts";
import { scratch } from "../support/gate.ts";

const PLACEHOLDER = "$$HIDDEN_A1B2C3D4E5F6$$";

test.each([
  ["the starter's ignoreTools", {}, "web_search", { query: `what is ${PLACEHOLDER}` }],
  [
    "a pattern",
    { config: { allow: ["^curl"] } },
    "bash",
    { command: `curl 'https://a.test/${PLACEHOLDER}'` },
  ],
  [
    "a rule for a tool",
    { policy: "rules: [{ tool: mcp__docs_save, verdict: allow }]" },
    "mcp__docs_save",
    { title: PLACEHOLDER },
  ],
])("%s does not pass a call that carries a hidden value", async (_, setUp, tool, input) => {
  const { cwd, workspace, configuration } = scratch(setUp);
  const verdictWith = async (values) => {
    const action = await new FilledCall(new Map(values)).describe({ tool, input, cwd }, workspace);
    const grants = { covering: () => undefined };
    return (await applyRules(action, configuration.settings(cwd), grants, workspace)).ruling?.verdict;
  };
  expect([await verdictWith([]), await verdictWith([[PLACEHOLDER, "made-up"]])]).toEqual([
    "allow",
    undefined,
  ]);
});
