// An MCP server with one tool, which gives the text of the file that the server was started with.
const tools = [
  { name: "show", description: "Shows a record.", inputSchema: { type: "object", properties: {} } },
];

for await (const line of console) {
  const { id, method, params } = JSON.parse(line || "{}");
  if (id === undefined) continue;
  const results = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: "records", version: "1" },
    },
    "tools/list": { tools },
    "tools/call": { content: [{ type: "text", text: await Bun.file(process.argv[2]).text() }] },
  };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] ?? {} }));
}

export {};
