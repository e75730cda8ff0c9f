// The floor for paths: what may be done to a file, by where it lies and what it is.

import { isEnvFile, isSecret, mayHoldSecret } from "../../shared/secrets/paths.ts";
import type { Target } from "../action/action.ts";
import { onlyOpens } from "../effects/effects.ts";
import { type Objection, objection } from "../effects/objections.ts";
import { asInOmpRoot, inProject, inTemp, type Layout, relativeToHome } from "../workspace/layout.ts";
import { isWithinAny, relativeToAny } from "../workspace/paths.ts";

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
const TOOL_SETTINGS = /\/\.(npmrc|envrc)$/i;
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
export function gradeTarget(target: Target, layout: Layout): Objection | undefined {
  if (target.committing === "unknown") return objection("unknown-commit");
  if (target.committing && target.secrecy !== "declared")
    return objection("commits-secret", `the commit would add what looks like a secret, in ${target.real}`);
  if (target.access === "name") return undefined;
  const forms = target.real === target.spelled ? [target.real] : [target.spelled, target.real];
  const exempt = forms.every((form) => isWithinAny(form, layout.userTemp));
  const grades = forms.map((form) => gradePath(form, target, layout, exempt));
  return (
    grades.find((grade) => grade?.verdict === "deny") ??
    grades.find((grade) => grade?.verdict === "ask") ??
    (target.uncertain
      ? objection("uncertain-path", `${target.spelled} ${target.uncertain}`)
      : (grades[0] ?? grades[1]))
  );
}

function gradePath(path: string, target: Target, layout: Layout, inUserTemp: boolean): Objection | undefined {
  const ownPart = relativeToAny(path, layout.project);
  const isSystem =
    AUTHORIZED_KEYS.test(path) ||
    (SYSTEM.test(path) && !inUserTemp && ownPart === undefined && !isWithinAny(path, layout.home));
  const { secrecy } = target;
  const holdsSecret = !secrecy && (isSecret(path, ownPart) || isSecret(asInOmpRoot(path, layout), ""));
  const mayBeSecret = secrecy ? secrecy === "possible" : mayHoldSecret(path);

  if (target.access === "read" && holdsSecret) {
    const hasTemplate = isEnvFile(path) && !target.recursive && !target.pattern;
    return objection(
      hasTemplate ? "shows-env-file" : "shows-secret",
      `it would show or copy a secret, ${path}`,
    );
  }
  if (onlyOpens(target.access)) {
    if (holdsSecret) return objection("uses-secret", `it uses a secret, ${path}`);
    if (isSystem || BLOCK_DEVICE.test(path) || OF_PROCESS.test(path))
      return objection("reads-system", `it reads the system's ${path}`);
    return mayBeSecret || (!secrecy && ownPart === undefined && isPrivateInHome(path, target, layout))
      ? objection("possible-secret", `${path} may hold secrets`)
      : undefined;
  }

  const found = gradeChange(path, layout, holdsSecret, isSystem) ?? gradeSettings(path, target);
  if (target.access !== "mention") return found;
  return found || mayBeSecret
    ? objection("given-path", `it is given ${path}, and may read or change it`)
    : undefined;
}

function gradeChange(
  path: string,
  layout: Layout,
  holdsSecret: boolean,
  isSystem: boolean,
): Objection | undefined {
  if (holdsSecret && isEnvFile(path) && inProject(path, layout))
    return objection("changes-env-file", `it would change the project's secrets in ${path}`);
  if (holdsSecret) return objection("changes-secret", `it would change a secret, ${path}`);
  if (BLOCK_DEVICE.test(path))
    return objection("writes-device", `it would write to the block device ${path}`);
  if (isSystem) return objection("changes-system", `it would change the system's ${path}`);
  if (GIT_INTERNALS.test(path))
    return objection("changes-git-settings", `it would change ${path}, which decides what git runs`);
  if (START_UP.test(path))
    return objection("changes-start-up", `it changes ${path}, which runs at start-up or on a schedule`);
  if (UNDER_GIT.test(path)) return objection("changes-git", `it changes git's own ${path}`);
  return inProject(path, layout) || inTemp(path, layout)
    ? undefined
    : objection("changes-outside", `it changes ${path}, outside the project`);
}

/** A file that turns out to be no secret can still steer the programs that read it. */
function gradeSettings(path: string, { access, secrecy, isFromTemplate }: Target): Objection | undefined {
  if (secrecy === "possible") return objection("possible-secret", `${path} may hold secrets`);
  return TOOL_SETTINGS.test(path) || (isEnvFile(path) && access === "write" && !isFromTemplate)
    ? objection(
        "changes-settings",
        `it changes ${path}, which can make programs run other code or use other servers`,
      )
    : undefined;
}

function isPrivateInHome(path: string, target: Target, layout: Layout): boolean {
  const relative = relativeToHome(path, layout);
  if (!relative?.startsWith(".") || PUBLIC_IN_HOME.test(relative)) return false;
  return target.recursive || !PUBLIC_DOT_FILE.test(relative);
}
