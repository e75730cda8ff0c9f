// Which paths hold secrets, by name alone and in any letter case.

const SECRET_DIRECTORY = /\/(\.ssh|\.aws|\.gnupg|\.kube|\.config\/gh)(\/|$)/i;
/** A pattern for omp's root, profile and agent directories. */
export const OMP_DIRECTORY = String.raw`(?:\.omp|\.(?:cache|local/share|local/state)/omp)(?:/profiles/[^/]+)?(?:/agent)?`;
const SECRET = new RegExp(
  [
    SECRET_DIRECTORY.source,
    String.raw`/(\.envrc|[._]netrc|\.npmrc|\.pypirc|\.vault-token|\.pgpass|\.docker/config\.json)$`,
    String.raw`/id_(rsa|dsa|ecdsa|ed25519)(_[\w-]+)?$`,
    String.raw`/ssh_host_\w+_key$`,
    String.raw`\.pem$`,
    String.raw`/(\.[\w-]+[_-]history|\.history|\.zhistory|\.histfile|\.dbshell|fish_history|ConsoleHost_history\.txt)$`,
    "^/proc/.+/environ$",
    String.raw`/${OMP_DIRECTORY}/(agent\.db[^/]*|secrets\.ya?ml|smithery\.json|secret-placeholder\.key)$`,
    String.raw`/${OMP_DIRECTORY}/cache/auth-broker-snapshot\.enc$`,
    String.raw`/\.omp/(profiles/[^/]+/)?agent/config\.ya?ml$`,
  ].join("|"),
  "i",
);
const ENV_FILE = /\/\.env(\.[^/]+)?$/i;
const TEMPLATE = /\.(example|sample|template|tmpl|tpl|dist|defaults?|schema)(\.[^/.]+)?$/i;
const CREDENTIALS = /credentials?(\.[^/.]+)?(\/|$)/i;
const SOURCE_CODE =
  /\.([cm]?[jt]sx?|py[ic]?|go|rs|rb|java|kts?|scala|swift|[ch](pp)?|cc|cs|php|exs?|dart|lua|vue|svelte|mdx?|rst|html|css|proto|tf)$/i;
/** A branch can be called anything. */
const GIT_REFERENCE = /\/\.git\/(.+\/)?refs\//;
/** What undo has kept may be a copy of any file. */
const KEPT_COPY = /\/omp-verdict\/copies\/[0-9a-f]{64}\.\w+$/;
const POSSIBLE_SECRET = new RegExp(
  [
    String.raw`\.(key|p12|pfx|jks|keystore|kdbx|keychain(-db)?|tfstate(\.backup)?)$`,
    String.raw`/(\.?mcp\.json|\.htpasswd|\.my\.cnf|\.dev\.vars|[^/]*kubeconfig|[^/.]+\.env|\.?secrets?\.(ya?ml|json|toml|txt))$`,
    String.raw`/\.omp/(.+/)?models\.ya?ml$`,
    String.raw`/omp-shell-snapshots(-\d+)?(/|$)`,
    KEPT_COPY.source,
    String.raw`/huggingface/\w*tokens?$`,
    "/Library/(Keychains|Cookies|Application Support/(Google|Firefox|BraveSoftware))/",
  ].join("|"),
  "i",
);

/** Names that a glob is tried against when the disk cannot say what it matches. */
export const TYPICAL_SECRET_NAMES = [
  ".env",
  ".env.local",
  ".ssh",
  ".aws",
  ".gnupg",
  ".kube",
  ".netrc",
  ".npmrc",
  "id_rsa",
  "id_ed25519",
  "credentials",
];

export function isEnvFile(path: string): boolean {
  return ENV_FILE.test(path) && !TEMPLATE.test(path);
}

export function isEnvTemplate(path: string): boolean {
  return TEMPLATE.test(path) && /[/.]env\.[^/]+$/i.test(path);
}

export function isKeptCopy(path: string): boolean {
  return KEPT_COPY.test(path);
}

export function isSourceCode(path: string): boolean {
  return SOURCE_CODE.test(path);
}

export function inSecretDirectory(path: string): boolean {
  return SECRET_DIRECTORY.test(path);
}

/** `ownPart` is the path from the project on: a project that is named for credentials is not one itself. */
export function isSecret(path: string, ownPart = path): boolean {
  if (SECRET.test(path) || isEnvFile(path)) return true;
  return (
    CREDENTIALS.test(ownPart) && ![SOURCE_CODE, TEMPLATE, GIT_REFERENCE].some((other) => other.test(path))
  );
}

/** Whether nothing but the word "credentials" makes it a secret, as it does `scripts/rotate-credentials.sh`. */
export function onlySoundsSecret(path: string): boolean {
  return isSecret(path) && !isSecret(path, "");
}

export function mayHoldSecret(path: string): boolean {
  return POSSIBLE_SECRET.test(path);
}

/** Whether it does or may hold secrets. */
export function isSensitive(path: string): boolean {
  return isSecret(path) || mayHoldSecret(path);
}
