// Which paths hold secrets, by name alone and in any letter case.

const SECRET = new RegExp(
  [
    String.raw`/(\.ssh|\.aws|\.gnupg|\.kube|\.config/gh)(/|$)`,
    String.raw`/(\.envrc|[._]netrc|\.npmrc|\.pypirc|\.vault-token|\.pgpass|\.docker/config\.json)$`,
    String.raw`/id_(rsa|dsa|ecdsa|ed25519)(_[\w-]+)?$`,
    String.raw`/ssh_host_\w+_key$`,
    String.raw`\.pem$`,
    String.raw`/(\.[\w-]+[_-]history|\.history|\.zhistory|\.histfile|\.dbshell|fish_history|ConsoleHost_history\.txt)$`,
    "^/proc/.+/environ$",
    String.raw`/\.omp/((profiles/[^/]+/)?agent/)?(agent\.db[^/]*|secrets\.ya?ml)$`,
  ].join("|"),
  "i",
);
const ENV_FILE = /\/\.env(\.[^/]+)?$/i;
const TEMPLATE = /\.(example|sample|template|tmpl|tpl|dist|defaults?|schema)(\.[^/.]+)?$/i;
const CREDENTIALS = /credentials?(\.[^/.]+)?(\/|$)/i;
const SOURCE_CODE =
  /\.([cm]?[jt]sx?|py[ic]?|go|rs|rb|java|kts?|scala|swift|[ch](pp)?|cc|cs|php|exs?|dart|lua|vue|svelte|mdx?|rst|html|css|proto|tf)$/i;
const POSSIBLE_SECRET =
  /\.(key|p12|pfx|jks|keystore|kdbx|keychain(-db)?|tfstate(\.backup)?)$|\/(\.?mcp\.json|\.htpasswd|\.my\.cnf|\.dev\.vars|[^/]*kubeconfig|[^/.]+\.env|\.?secrets?\.(ya?ml|json|toml|txt))$|\/\.omp\/(.+\/)?models\.ya?ml$|\/huggingface\/\w*tokens?$|\/Library\/(Keychains|Cookies|Application Support\/(Google|Firefox|BraveSoftware))\//i;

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

/** `ownPart` is the path from the project on: a project that is named for credentials is not one itself. */
export function isSecret(path: string, ownPart = path): boolean {
  return SECRET.test(path) || isEnvFile(path) || (CREDENTIALS.test(ownPart) && !SOURCE_CODE.test(path));
}

export function mayHoldSecret(path: string): boolean {
  return POSSIBLE_SECRET.test(path);
}

/** Whether it does or may hold secrets. */
export function isSensitive(path: string): boolean {
  return isSecret(path) || mayHoldSecret(path);
}
