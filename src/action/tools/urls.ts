// URLs in place of paths: the web's, and those of omp's own stores.
import { join } from "node:path";
import { isSensitive } from "../../../shared/secrets/paths.ts";
import type { Access } from "../../effects/effects.ts";
import type { Recorder } from "../../effects/recorder.ts";
import { locate, withoutSelector } from "../../omp/path-spellings.ts";
import { isPublicQuery, onlyLooksLocally } from "../../programs/network/address.ts";
import { exists, mayExist, recordFile } from "./record.ts";

export interface Url {
  readonly text: string;
  /** In lower case. */
  readonly scheme: string;
  /** What follows the `://`. */
  readonly rest: string;
}

/** What omp keeps for its agents to read. */
const OWN_STORES = new Set(
  "agent artifact attachment cfg conflict history local memory omp plan proc rule security skill xd".split(
    " ",
  ),
);
const REMOTE = new Set("ftp http https issue mcp pr ssh vault ws wss".split(" "));
/** The schemes that name a file by its path. */
const BY_PATH = new Set(["local", "memory", "skill", "ssh", "vault"]);
const SKILL_HOLDERS = [".omp", ".agent", ".agents", ".claude", ".codex", ".github", ".opencode"];

export function parseUrl(text: string): Url | undefined {
  if (/^www\./i.test(text)) return { text, scheme: "https", rest: text };
  const [prefix, name] = /^@?([a-z][a-z\d+.-]*):\/\//i.exec(text) ?? /^@?(local|https?):\//i.exec(text) ?? [];
  const scheme = name?.toLowerCase();
  return prefix && scheme && scheme !== "file"
    ? { text, scheme, rest: text.slice(prefix.length) }
    : undefined;
}

export function isOmpScheme(scheme: string): boolean {
  return OWN_STORES.has(scheme) || (REMOTE.has(scheme) && !/^(ftp|https?|wss?)$/.test(scheme));
}

export function recordUrl(access: Access, url: Url, recorder: Recorder): void {
  const { text, scheme } = url;
  const changes = !/^(read|name|use)$/.test(access);
  const inner = decode(withoutSelector(url.rest)).replaceAll("\\", "/");
  const climbs = /(^|[/:])\.\.(\/|$)/.test(inner);
  const isWeb = /^https?$/.test(scheme);
  if (isWeb) recorder.effects.requests.push({ address: `${scheme}://${url.rest}` });
  if (isWeb && access === "read" && !climbs && (onlyLooksLocally(text) || isPublicQuery(text)))
    recorder.effects.activities.add("uses-network");
  else if (REMOTE.has(scheme))
    recorder.raise(
      isWeb && !changes ? "reads-url" : "leaves-project",
      `${scheme}:// reaches beyond this machine's files`,
    );
  else if (!OWN_STORES.has(scheme)) recorder.unknown(`${scheme}:// is a scheme that the gate does not know`);
  else if (climbs) recorder.unknown(`${text} leads out of its own directory`);
  else if (changes && scheme !== "local") recorder.unknown(`${text} does not say which file would change`);

  if (BY_PATH.has(scheme)) recordByName(access, scheme, inner, climbs, recorder);
  if (scheme === "skill") recordSkillFile(access, inner, recorder);
  // A tool or version that does not know the scheme takes the URL for a relative path.
  const [holder = ""] = locate(text.split("/", 1).join(), recorder);
  if (climbs || mayExist(holder, recorder)) {
    for (const path of locate(withoutSelector(text), recorder)) recordFile(access, path, recorder);
  }
}

/** Where a store lies depends on the session, so its files are judged in a directory of the same depth. */
function recordByName(
  access: Access,
  scheme: string,
  inner: string,
  climbs: boolean,
  recorder: Recorder,
): void {
  const name = (scheme === "local" ? inner : inner.replace(/^[^/]*/, ownerless)).replace(/[?#].*/s, "");
  const store = scheme === "ssh" ? "/" : join(recorder.workspace.agentDir, "sessions", "…", "…", scheme);
  if (climbs || isSensitive(`/${name}`)) recordFile(access, join(store, name), recorder);
}

/** A URL's first part names a skill or a host, not a file, but `skill://name:file` does name one after it. */
function ownerless(first: string): string {
  return first.includes(":") ? first.slice(first.lastIndexOf(":") + 1) : "";
}

/** A skill's file can be a link to anywhere, and a project's skills come with the checkout. */
function recordSkillFile(access: Access, inner: string, recorder: Recorder): void {
  const [, name = "", rest = ""] = /^([^/:?#]*)[/:]?([^?#]*)/.exec(inner) ?? [];
  const file = rest || "SKILL.md";
  const { workspace, projectCwd } = recorder;
  const holdersIn = (root: string): string[] => SKILL_HOLDERS.map((holder) => join(root, holder, "skills"));
  const projects = new Set([projectCwd, workspace.repository(projectCwd)?.root ?? projectCwd]);
  const inProject = [...projects].flatMap(holdersIn).filter((holder) => exists(holder, recorder));
  const named = [...inProject, ...holdersIn(workspace.home), join(workspace.agentDir, "skills")]
    .map((holder) => join(holder, name, file))
    .filter((path) => exists(path, recorder));
  for (const path of named) recordFile(access, path, recorder);
  if (named.length > 0) return;
  // A skill may give itself a name other than its directory's.
  for (const holder of inProject) recorder.effects.files.push({ access, path: join(holder, "*", file) });
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
