// The floor for paths: what may be done to a file, by where it lies and what it is.
import type { Target } from "../action/action.ts";
import { onlyOpens } from "../shell/effects.ts";
import { inProject, inTemp, type Layout, relativeToHome } from "../workspace/layout.ts";
import { isWithinAny, relativeToAny } from "../workspace/paths.ts";
import { isEnvFile, isSecret, mayHoldSecret } from "../workspace/secret-names.ts";
import type { Finding } from "./finding.ts";

const SYSTEM = /^\/((private\/)?(etc|var)|usr|System)(\/|$)/i;
const AUTHORIZED_KEYS = /\/authorized_keys2?$/i;
const BLOCK_DEVICE =
  /^\/dev\/((s|h|v|xv)d[a-z]|nvme\d|mmcblk|r?disk|loop\d|md\d|dm-|mapper\/|block\/|nbd\d|zd\d|k?mem$|root$)/i;
/** These lead to another process's directories and files, which the gate cannot resolve as its own. */
const OF_PROCESS = /^\/(proc\/[^/]+\/(cwd|root|fd|task|mem|map_files)(\/|$)|dev\/(fd\/[^/]+|std\w+)\/)/;
const START_UP =
  /\/\.(bashrc|zshrc|zshenv|z?profile|z?login|bash_(profile|login|logout|aliases)|gitconfig)$|crontab|\/Library\/Launch(Agents|Daemons)(\/|$)|\/\.config\/(systemd|autostart)(\/|$)/i;
const GIT_INTERNALS =
  /\/\.git\/(worktrees\/[^/]+\/)?(hooks|config(\.worktree)?|modules)(\/|$)|\/\.gitmodules$/i;
const UNDER_GIT = /\/\.git(\/|$)/i;
const AGENT_SECRETS = /^(agent\.db[^/]*|secrets\.ya?ml)$/i;
/** The dot-directories of a home that hold only packages, toolchains, or what agents are meant to read. */
const PUBLIC_IN_HOME = new RegExp(
  `^\\.(${[
    "cache|npm/(?!_logs)[^/]+|pnpm-store|yarn|m2/repository|gradle/(caches|wrapper)|nuget/packages|pub-cache",
    "bun|deno|nvm|fnm|volta|cargo/(registry|git|bin)|rustup|pyenv|rbenv|rvm|gem/ruby|asdf|sdkman|nix-profile",
    "virtualenvs|local/(bin|lib|pipx|share/(mise|uv|pnpm|virtualenvs))",
    "(claude|codex|agents|cursor|gemini|omp|pi)/(agent/)?(skills|plans|commands|rules|plugins/cache)",
    "omp/(plugins/node_modules|agent/config/omp-verdict\\.(json|yaml))",
  ].join("|")})(/|$)`,
);
/** Start-up files, editor settings and plain notes. Any other, such as .terraformrc, may keep a token. */
const PUBLIC_DOT_FILE =
  /^\.((ba|z|k|c)sh(rc|env)|z?profile|z?login|bash_\w+|(vim|input|nano|nvm|screen)rc|git(config|ignore\w*|attributes|message)|tool-versions|editorconfig|tmux\.conf|(?!.*(key|token|secret|pass|auth))[^/]+\.(md|txt|log|jsonl))$/i;

/** The strictest objection to a target, as spelled or as it resolves. */
export function gradeTarget(target: Target, layout: Layout): Finding | undefined {
  if (target.access === "name") return undefined;
  const forms = target.real === target.spelled ? [target.real] : [target.spelled, target.real];
  const exempt = forms.every((form) => isWithinAny(form, layout.userTemp));
  const findings = forms.map((form) => gradePath(form, target, layout, exempt));
  return (
    findings.find((finding) => finding?.verdict === "deny") ??
    findings.find((finding) => finding?.verdict === "ask") ??
    (target.uncertain ? doubt(`${target.spelled} ${target.uncertain}`) : (findings[0] ?? findings[1]))
  );
}

function gradePath(path: string, target: Target, layout: Layout, inUserTemp: boolean): Finding | undefined {
  const ownPart = relativeToAny(path, layout.project);
  const isSystem =
    AUTHORIZED_KEYS.test(path) ||
    (SYSTEM.test(path) && !inUserTemp && ownPart === undefined && !isWithinAny(path, layout.home));
  const holdsSecret =
    isSecret(path, ownPart) || AGENT_SECRETS.test(relativeToAny(path, layout.agentDir) ?? "");

  if (target.access === "read" && holdsSecret) {
    return {
      verdict: "deny",
      reason: `it would show or copy a secret, ${path}`,
      advice:
        target.recursive || target.pattern || !isEnvFile(path)
          ? "Leave that file out, or ask the user for what you need from it."
          : "Read a template such as .env.example, or ask the user for what you need from it.",
    };
  }
  if (onlyOpens(target.access)) {
    if (holdsSecret) return doubt(`it uses a secret, ${path}`);
    if (isSystem || BLOCK_DEVICE.test(path) || OF_PROCESS.test(path))
      return doubt(`it reads the system's ${path}`);
    return mayHoldSecret(path) || (ownPart === undefined && isPrivateInHome(path, target, layout))
      ? doubt(`${path} may hold secrets`)
      : undefined;
  }

  const finding = gradeChange(path, layout, holdsSecret, isSystem);
  if (target.access !== "mention") return finding;
  return finding || mayHoldSecret(path) ? doubt(`it is given ${path}, and may read or change it`) : undefined;
}

function gradeChange(
  path: string,
  layout: Layout,
  holdsSecret: boolean,
  isSystem: boolean,
): Finding | undefined {
  if (holdsSecret && isEnvFile(path) && inProject(path, layout)) {
    return {
      verdict: "ask",
      reason: `it would change the project's secrets in ${path}`,
      advice: "Put new settings in .env.example, and let the user fill in the values.",
    };
  }
  const byHand = "If that is needed, tell the user what to change by hand.";
  if (holdsSecret) return { verdict: "deny", reason: `it would change a secret, ${path}`, advice: byHand };
  if (BLOCK_DEVICE.test(path))
    return { verdict: "deny", reason: `it would write to the block device ${path}` };
  if (isSystem) return { verdict: "deny", reason: `it would change the system's ${path}`, advice: byHand };
  if (GIT_INTERNALS.test(path)) {
    return {
      verdict: "deny",
      reason: `it would change ${path}, which decides what git runs`,
      advice: byHand,
    };
  }
  if (START_UP.test(path)) return doubt(`it changes ${path}, which runs at start-up or on a schedule`);
  if (UNDER_GIT.test(path)) return doubt(`it changes git's own ${path}`);
  return inProject(path, layout) || inTemp(path, layout)
    ? undefined
    : doubt(`it changes ${path}, outside the project`);
}

function isPrivateInHome(path: string, target: Target, layout: Layout): boolean {
  const relative = relativeToHome(path, layout);
  if (!relative?.startsWith(".") || PUBLIC_IN_HOME.test(relative)) return false;
  return target.recursive || !PUBLIC_DOT_FILE.test(relative);
}

function doubt(reason: string): Finding {
  return { verdict: "doubt", reason };
}
