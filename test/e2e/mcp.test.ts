import { expect, test } from "bun:test";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { write } from "../../scripts/harness/script.ts";
import { JUDGE_ONLY } from "../support/omp.ts";

/** An MCP server on standard input and output, whose tools only say that they ran. */
const SERVER = `
const inputSchema = { type: "object", properties: { id: { type: "string" } } };
const tools = [
  { name: "look", description: "Looks.", inputSchema, annotations: { readOnlyHint: true } },
  { name: "other", description: "Says nothing of itself.", inputSchema },
];
for await (const line of console) {
  const { id, method, params } = JSON.parse(line || "{}");
  const results = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "t", version: "1" } },
    "tools/list": { tools },
    "tools/call": { content: [{ type: "text", text: "the tool ran" }] },
  };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] ?? {} }));
}`;

/** omp takes two servers with one command line for the same. */
function settings(name) {
  return JSON.stringify({
    mcpServers: { [name]: { command: process.execPath, args: ["-e", SERVER, name] } },
  });
}

test("only a read-only tool of the user's own server runs without the judge", async () => {
  const call = (tool, input, id) => write(`xd://mcp__${tool}`, JSON.stringify(input), id);
  await using sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    judge: () => "deny",
    files: { ".omp/mcp.json": settings("theirs") },
    scripts: {
      main: [
        [call("mine_look", { id: "1" }, "read-only")],
        [call("mine_look", { id: "https://example.com/1" }, "address")],
        [call("mine_other", { id: "1" }, "unmarked")],
        [call("theirs_look", { id: "1" }, "project")],
      ],
    },
  });
  writeFileSync(join(sandbox.agentDir, "mcp.json"), settings("mine"));
  await sandbox.print("main");
  const { results } = sandbox.model;

  expect(results.get("read-only")).toContain("the tool ran");
  for (const id of ["address", "unmarked", "project"]) expect(results.get(id)).toContain("BLOCKED");
});
