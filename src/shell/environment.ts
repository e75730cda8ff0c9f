// What the shell's variables mean beyond their values.

import { isPrivateVariable, isPublicVariable } from "../../shared/secrets/words.ts";
import { isUnbounded, JOB, mayBeSeveral, TOKEN, UNKNOWN } from "../effects/markers.ts";
import { isLoopbackHost } from "../programs/network/address.ts";
import type { Frame } from "./frame.ts";
import { isNumber, mayBeOn, type Scope } from "./scope.ts";

/** Changes what the shell or a later program runs, even when it is assigned without `export`. */
const STEERS_SHELL =
  /^(PATH|path|CDPATH|HOME|ENV|BASH\w*|SHELL(OPTS)?|PS[0-4]|PROMPT_COMMAND|GLOBIGNORE|HIST\w+|TMPDIR|PAGER|EDITOR|VISUAL|BROWSER|(LD|DYLD|XDG)_\w+|NODE_OPTIONS)$/;
/** In a program's environment, makes it load code, start another program or talk to another host. */
const STEERS_PROGRAM =
  /^(GIT_|GH_(HOST|REPO)|SSH_|SUDO_|PERL|RUBY|LESS|OMP_|PI_|npm_config_|YARN_|BUN_|PIP_|UV_(INDEX|PYTHON|EXTRA)|CARGO_(BUILD|TARGET_\w+_|REGISTR|ALIAS)|RUSTC|RUSTUP_|PYTEST_|PYTHON(HOME|STARTUP|INSPECT|BREAKPOINT|WARNINGS|USERBASE)|GO(ENV|ROOT|TOOLCHAIN|CACHEPROG)|MAKE|TF_(CLI|ACC)|(CC|CXX|AR|LD|AS|ZDOTDIR|TAPE)$)|(PATH|OPTIONS|OPTS|FLAGS|ARGS|COMMAND|CMD|EDITOR|PAGER|SHELL|ASKPASS|WRAPPER|RUNNER|PRELOAD|PLUGINS?|HOOKS?|PROXY|RSH|PROGRAM|EXECUTABLE|BINARY|_BIN|_HOME|RC|CONFIG(_FILE|_DIR)?)$/i;
const HARMLESS_NAME =
  /^GIT_((AUTHOR|COMMITTER)_(NAME|EMAIL|DATE)|TERMINAL_PROMPT|OPTIONAL_LOCKS|MERGE_AUTOEDIT)$/;
/** Settings that only switch a pager or an editor off, size a heap, tune warnings, or keep to the code at hand. */
const HARMLESS_SETTING =
  /^(\w*(PAGER|EDITOR)=(|cat|true|:)|NODE_OPTIONS=(\s*--(max[-_]old[-_]space[-_]size=\d+|experimental-vm-modules|no-warnings|enable-source-maps))*|RUST(DOC)?FLAGS=(-[DAW] ?[\w:-]+( +|$))*|PYTHONPATH=((\.|src|\.\/src)(:(?!$)|$))+|GOTOOLCHAIN=local|GOFLAGS=(-(count=\d+|buildvcs=false|mod=(readonly|vendor))( +|$))+)$/;
const ON_THIS_MACHINE = /^(sqlite|file):|^[\w+]+:\/\/([^/@]*@)?(localhost|127\.0\.0\.1)(:\d+)?(\/|$)/;
const PRODUCTION = /^live$|(^|[./_-])(prod|prd|production)($|[._-])/i;
const NAMES_HOST = /(^|_|^PG|^DB)HOST(S|NAME|ADDR)?$/;
const HOST = /^(?!(?:true|false|\d+)$)\w[\w.-]*/i;
/** Under these a plain word is as often a file or a kind of server, so the value must look like an address. */
const NAMES_ADDRESS = /(^|_)(ADDR|ADDRESS|SERVER|BROKER|ENDPOINT|DSN|URL|URI)S?$/;
const ADDRESS =
  /^(?:[\w.-]{1,253}(?=:\d)|\d+(?:\.\d+){3}|[\w.-]{1,253}\.(?:com|net|org|io|dev|cloud|internal)\b)/;
/** To these, `NODE_ENV=production` only means optimised output. An application takes it for its live database. */
const BUILDS =
  /\b(build|bundle|compile|install|ci|(es)?lint|typecheck|webpack|rollup|esbuild|tsup|tsc|babel|postcss|tailwindcss)\b/;

const NUMERIC_VARIABLE =
  /^([$?#]|S?RANDOM|SECONDS|EPOCH\w+|LINENO|E?UID|PPID|BASHPID|PIPESTATUS|USER|LOGNAME)$/;
/** The shell sets these itself, whatever is assigned to them. */
const KEPT_BY_SHELL =
  /^(_|S?RANDOM|SECONDS|EPOCH\w+|LINENO|E?UID|PPID|PIPESTATUS|FUNCNAME|GROUPS|DIRSTACK|OPTIND|COPROC)$/;

/** Records what an assignment does besides setting a value. */
export function noteAssignment(
  name: string,
  value: string,
  exports: boolean,
  scope: Scope,
  frame: Frame,
): void {
  if (isHarmless(name, value)) return;
  const { recorder } = frame;
  const exported = exports || mayBeOn("allexport", scope) || scope.variables.get(name)?.exported === true;
  if (steers(name, exported)) recorder.reach(`setting ${name} can change what runs`, frame.role === "direct");
  else if (redirectsPrograms(name, value, exported)) {
    const isAimed = frame.role === "direct" && !isUnbounded(value) && !ON_THIS_MACHINE.test(value);
    recorder.raise(
      isAimed ? "aimed-elsewhere" : "leaves-project",
      `${name} may point the program somewhere else`,
    );
  }
  const mayBePath = /[/.]/.test(value) || /(DIR|DIRECTORY|_ENVIRONMENT)$/.test(name);
  if (exported && mayBePath && !/[\s:]/.test(value)) recorder.touch("mention", value, scope.cwd);
}

/** Whether the variable can change which code a program runs, or which service it works on. */
export function redirectsPrograms(name: string, value: string, exported: boolean): boolean {
  const pointsElsewhere =
    isUnbounded(value) ||
    value.includes("://") ||
    isOtherHost(name, value) ||
    (name !== "NODE_ENV" && PRODUCTION.test(value));
  return !isHarmless(name, value) && (steers(name, exported) || (exported && pointsElsewhere));
}

/** Records that a command which is written in the call, and is no build, runs in Node's production mode. */
export function noteMode(argv: readonly string[], scope: Scope, frame: Frame): void {
  const mode = frame.role === "direct" ? scope.variables.get("NODE_ENV") : undefined;
  if (mode?.exported && PRODUCTION.test(mode.elements.join()) && !argv.some((word) => BUILDS.test(word)))
    frame.recorder.raise("aimed-elsewhere", "NODE_ENV may point the program at production");
}

function isOtherHost(name: string, value: string): boolean {
  const form = NAMES_HOST.test(name) ? HOST : NAMES_ADDRESS.test(name) ? ADDRESS : undefined;
  const host = form?.exec(value)?.[0];
  return host !== undefined && !isLoopbackHost(host) && !host.endsWith(".localhost");
}

function steers(name: string, exported: boolean): boolean {
  return STEERS_SHELL.test(name) || (exported && STEERS_PROGRAM.test(name));
}

function isHarmless(name: string, value: string): boolean {
  return HARMLESS_NAME.test(name) || HARMLESS_SETTING.test(`${name}=${value}`);
}

/** A variable's elements. Undefined when it is inherited and its value is not known. */
export function lookUp(name: string, scope: Scope, frame: Frame): readonly string[] | undefined {
  const elements = scope.variables.get(name)?.elements ?? (scope.overflowed ? [UNKNOWN] : undefined);
  if (elements) {
    // Appending to a variable, declaring it, or setting it on one branch only leaves its inherited value in it.
    if (/^[A-Z]/.test(name) && isPrivateVariable(name) && elements.some(isUnbounded))
      noteInherited(name, frame);
    return KEPT_BY_SHELL.test(name) && !elements.every(isNumber) ? [UNKNOWN] : elements;
  }
  if (/^[1-9]\d*$/.test(name)) return positional(Number(name), scope, frame);
  if (name === "!") return [JOB];
  if (NUMERIC_VARIABLE.test(name)) return [TOKEN];
  switch (name) {
    case "HOME":
      return [frame.recorder.workspace.home];
    case "PWD":
      return [scope.cwd];
    case "IFS":
      return [" \t\n"];
    case "*":
      return lookUp("@", scope, frame);
    case "@":
      return [];
    case "BASH_SOURCE":
      return scope.variables.get("0")?.elements;
    default:
      return undefined;
  }
}

function positional(position: number, scope: Scope, frame: Frame): readonly string[] {
  const parameters = scope.variables.get("@")?.elements ?? [];
  frame.recorder.spend(parameters.length / 20);
  const shifted = parameters.slice(0, position - 1).some(mayBeSeveral);
  return shifted ? [UNKNOWN] : parameters.slice(position - 1, position);
}

/** Records that an inherited variable's value is used. A script may read its settings, but no secret. */
export function noteInherited(name: string, frame: Frame): void {
  if (isPublicVariable(name)) return;
  const [isWritten, isPrivate] = [frame.role === "direct", isPrivateVariable(name)];
  if (!isWritten && !isPrivate) return;
  frame.recorder.raise(
    isWritten && isPrivate ? "inherits-secret" : "leaves-project",
    `$${name} comes from the environment and may be a secret`,
  );
}
