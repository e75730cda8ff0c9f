// What an MCP server says of its tools. omp keeps the annotations on the connection, and hands them to no extension.
import type { McpTool } from "../action/action.ts";
import type { Omp, OmpAgent } from "./omp.ts";

/** Undefined for any other tool, and when omp cannot say. */
export async function mcpToolOf(omp: Omp, agent: OmpAgent, name: string): Promise<McpTool | undefined> {
  if (!name.startsWith("mcp__")) return undefined;
  // The agent's own tool says where the call goes: an extension may have taken the name.
  const { mcpServerName: server, mcpToolName, description } = Object(agent.session?.getToolByName(name));
  if (typeof server !== "string") return undefined;
  // An editor's threads each have their own servers, and omp only lets the last one's be reached.
  const module = agent.isInEditor ? undefined : await omp.mcp().catch(() => undefined);
  const manager = module?.MCPManager.instance();
  const listed = manager?.getConnection(server)?.tools?.find((tool) => tool.name === mcpToolName);
  return {
    name: String(mcpToolName),
    description: String(description),
    annotations: { ...listed?.annotations },
    isUsers: manager?.getSource(server)?.level === "user",
  };
}
