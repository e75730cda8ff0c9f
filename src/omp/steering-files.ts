// The files through which omp would drop the gate, run new code or change the judge. Paths are in lower case.
import type { Access } from "../effects/effects.ts";
import type { Layout } from "../workspace/layout.ts";
import { isWithin } from "../workspace/paths.ts";

const anyOf = (...patterns: string[]): string => `(?:${patterns.join("|")})`;

/** Directories whose contents omp runs at start. */
const CODE = "(?:extensions|hooks|tools|plugins)(?:/.*)?";

/** In the agent directory, a profile's, or a project's `.omp`. */
const OMP = anyOf(
  CODE,
  "commands(?:/.*)?",
  "(?:config|models)\\.(?:ya?ml|json)",
  "(?:settings|plugin-overrides|\\.?mcp)\\.json",
  "verdict\\.yaml",
  "config/omp-verdict\\.(?:json|yaml)",
  "(?:append_)?system\\.md",
  "sessions/.*\\.jsonl",
);

/** omp also loads what it finds in other agents' directories. */
const OTHER_AGENTS = "(?:\\.(?:claude|codex|gemini|cursor|opencode)|\\.config/opencode)";
const OTHERS = anyOf(
  CODE,
  "(?:settings|plugin-overrides|\\.?mcp)\\.json",
  "config\\.toml",
  "opencode\\.jsonc?",
  "system\\.md",
);

const OMP_DIRECTORY = "\\.omp(?:/profiles/[^/]+)?(?:/agent)?";

const ANYWHERE = new RegExp(
  `/${anyOf(
    `${OMP_DIRECTORY}/${OMP}`,
    `${OTHER_AGENTS}/${OTHERS}`,
    "\\.agents?/system\\.md",
    "\\.vscode/mcp\\.json",
    "\\.?windsurf/mcp_config\\.json",
  )}$`,
  "s",
);
const IN_AGENT_DIR = new RegExp(`^${OMP}$`, "s");
/** These count only where omp starts, so one among a project's packages or fixtures is an ordinary file. */
const AT_START = /\/(?:\.?bunfig\.toml|\.?mcp\.json|\.claude\.json|opencode\.jsonc?)$/;
const OMP_HOLDER = new RegExp(`/${OMP_DIRECTORY}$`);
const OTHER_HOLDER = new RegExp(`/${OTHER_AGENTS}$`);

/** Whether changing `path`, one form of the target, could change such a file. */
export function steersOmp(
  path: string,
  { access, recursive, link }: { access: Access; recursive: boolean; link?: unknown },
  layout: Layout,
): boolean {
  if (ANYWHERE.test(path)) return true;
  for (const agentDir of layout.agentDir) {
    if (isWithin(path, agentDir.toLowerCase()) && IN_AGENT_DIR.test(path.slice(agentDir.length + 1)))
      return true;
  }
  const name = AT_START.exec(path);
  if (name) {
    const holder = path.slice(0, name.index) || "/";
    return [layout.cwd, ...layout.project, ...layout.home].some((start) =>
      isWithin(start.toLowerCase(), holder),
    );
  }
  // Making such a directory is harmless. Filling it is not, and neither is taking away the team's policy.
  if (access === "write")
    return (recursive || link !== undefined) && (OMP_HOLDER.test(path) || OTHER_HOLDER.test(path));
  return (access === "delete" || access === "move") && OMP_HOLDER.test(path);
}
