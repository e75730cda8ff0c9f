// The one list of the files that steer omp or that omp executes: through them it would drop the gate, run new code or
// change the judge. What only instructs the model, as AGENTS.md, rules and skills do, is an ordinary file.

import { OMP_DIRECTORY } from "../../shared/secrets/paths.ts";
import type { Access, FileDetails } from "../effects/effects.ts";
import type { Layout } from "../workspace/layout.ts";
import { isWithin } from "../workspace/paths.ts";

interface SteeringFiles {
  /**
   * Where omp looks, separated by spaces. `.omp` also stands for omp's root, agent and profile directories.
   * `.` is where omp starts, and any directory above it or above the home.
   */
  readonly places: string;
  /** In lower case. `*` is any text, and a name that ends in `/` is a directory with all that it holds. */
  readonly names: string;
  /** The kind of content that would make omp start without the gate. */
  readonly disabledBy?: "overrides" | "settings" | "environment";
}

/** omp also loads what it finds in other agents' directories. */
const AGENTS = ".omp .claude .codex .gemini .cursor .opencode .config/opencode";
const CONFIG_DIRECTORIES = ".omp .claude .codex .gemini";
/** Bun loads those of the mode that NODE_ENV names. */
const MODE_ENV_FILES = ["development", "production", "test"].map((mode) => `.env.${mode} .env.${mode}.local`);

export const STEERING_FILES: readonly SteeringFiles[] = [
  { places: CONFIG_DIRECTORIES, names: "plugin-overrides.json", disabledBy: "overrides" },
  { places: ".omp", names: "config.yml", disabledBy: "settings" },
  { places: ".omp .claude .cursor .gemini", names: "settings.json", disabledBy: "settings" },
  { places: ".codex", names: "config.toml", disabledBy: "settings" },
  { places: ". .opencode", names: "opencode.json opencode.jsonc", disabledBy: "settings" },
  { places: ".", names: `.env .env.local ${MODE_ENV_FILES.join(" ")}`, disabledBy: "environment" },

  // Code that omp loads or runs.
  { places: AGENTS, names: "extensions/ hooks/ tools/ plugins/" },
  { places: ".omp", names: "commands/ share.ts share.js share.mjs natives/ python-env/ puppeteer/" },
  { places: ".omp", names: "cache/legacy-pi-extension-cache.db* cache/fastembed-runtime/" },
  { places: ".", names: "bunfig.toml .bunfig.toml" },

  // Settings that name programs or hosts.
  { places: `. ${AGENTS} .vscode`, names: "mcp.json .mcp.json" },
  { places: `. ${CONFIG_DIRECTORIES}`, names: "lsp.json lsp.yml lsp.yaml .lsp.json .lsp.yml .lsp.yaml" },
  { places: `. ${CONFIG_DIRECTORIES}`, names: "dap.json dap.yml dap.yaml .dap.json .dap.yml .dap.yaml" },
  { places: ". .omp", names: "ssh.json .ssh.json watchdog.yml watchdog.yaml" },
  { places: ".", names: ".claude.json" },
  { places: ".claude", names: "settings.local.json" },
  { places: ".config/opencode", names: "opencode.json opencode.jsonc" },
  { places: ".windsurf .codeium/windsurf", names: "mcp_config.json" },

  // What chooses the models, the agents and their system prompts, and what the gate itself reads.
  { places: ".omp", names: "config.yaml config.json models.yml models.yaml models.json models.db*" },
  { places: ".omp", names: "agents/ marketplaces.json secrets.yml append_system.md personality.md" },
  { places: `${AGENTS} .agent .agents`, names: "system.md system_template.md" },
  { places: ".omp", names: "verdict.yaml config/omp-verdict.json config/omp-verdict.yaml sessions/*.jsonl" },
];

/** omp stages these scripts in whichever temp directory it has, and runs them. It makes a missing one afresh. */
const STAGED = /\/omp-(shell-snapshots|python-runner|ida-worker|tiny-mlx)(-[\w-]+)?(\/|$)/;

const IN_DIRECTORY = new RegExp(
  STEERING_FILES.flatMap(({ places, names }) => {
    const directories = places.split(" ").filter((place) => place !== ".");
    return directories.length > 0 ? `/${anyOf(directories)}/${anyOf(names.split(" "))}$` : [];
  }).join("|"),
  "s",
);
const AT_START = new RegExp(`/${anyOf(namesIn("."))}$`);
const OMP_HOLDER = new RegExp(`/${OMP_DIRECTORY}$`);
const HOLDER = new RegExp(`/${anyOf(AGENTS.split(" "))}$`);

/** Whether changing `path`, one form of the target in lower case, could change such a file. */
export function steersOmp(
  path: string,
  {
    access,
    recursive,
    link,
    effect,
  }: { access: Access; recursive: boolean; link?: unknown; effect?: FileDetails },
  layout: Layout,
): boolean {
  if (effect?.unreadByOmp) return false;
  if (STAGED.test(path)) return access !== "delete";
  const inAgentDir = layout.agentDir
    .filter((agentDir) => isWithin(path, agentDir.toLowerCase()))
    .map((agentDir) => `/.omp${path.slice(agentDir.length)}`);
  if ([path, ...inAgentDir].some((form) => IN_DIRECTORY.test(form))) return true;

  // One of these among a project's packages or fixtures is an ordinary file.
  const name = AT_START.exec(path);
  if (name) {
    // Many programs are handed an env file, to read it.
    if (access === "mention" && name[0].startsWith("/.env")) return false;
    const holder = path.slice(0, name.index) || "/";
    return [layout.cwd, ...layout.project, ...layout.home].some((start) =>
      isWithin(start.toLowerCase(), holder),
    );
  }
  // Making such a directory is harmless. Filling it is not, and neither is taking away the team's policy.
  if (access === "write") return (recursive || (link ?? effect?.copyOf) !== undefined) && HOLDER.test(path);
  return (access === "delete" || access === "move") && OMP_HOLDER.test(path);
}

/** Whether the text of an env file sets one of omp's own variables, or one that makes its runtime load code. */
export function setsOmpVariable(text: string): boolean {
  return /^[^#\n]*?\b((PI|OMP|XDG|BUN|LD|DYLD)_\w+|HOME|PATH|SHELL|BASH_ENV|NODE_OPTIONS)\s*[=:]/m.test(text);
}

/** Whether it may send the judge's requests elsewhere. */
export function setsEndpoint(text: string): boolean {
  return /(_BASE_URL|_PROXY|_ENDPOINT|OLLAMA_HOST|NODE_TLS_\w+|_CA_CERTS)\s*[=:]/i.test(text);
}

function namesIn(place: string): string[] {
  return STEERING_FILES.flatMap(({ places, names }) =>
    places.split(" ").includes(place) ? names.split(" ") : [],
  );
}

function anyOf(names: readonly string[]): string {
  const patterns = names.map((name) =>
    name === ".omp"
      ? OMP_DIRECTORY
      : name.replaceAll(".", "\\.").replaceAll("*", ".*").replace(/\/$/, "(?:/.*)?"),
  );
  return `(?:${patterns.join("|")})`;
}
