// Where the files that hold secrets are, and what they say.
import { join } from "node:path";
import { holdsNoSecret, mayHoldNone } from "../../shared/secrets/contents.ts";
import { isSensitive } from "../../shared/secrets/paths.ts";
import { stampText } from "../../shared/stamp.ts";
import { entriesOf, statOf } from "../../shared/stat.ts";
import { realPath } from "../workspace/real-path.ts";
import { readText, readUtf16 } from "../workspace/text-file.ts";
import { walk } from "../workspace/tree.ts";

const IN_HOME = [
  ".aws/credentials",
  ".config/gh/hosts.yml",
  ".docker/config.json",
  ".git-credentials",
  ".netrc",
  ".npmrc",
  ".pgpass",
  ".pypirc",
  ".vault-token",
];
/** A project is listed again after this many times as long as its last listing took. */
const REST_FACTOR = 100;

/** Whether the user has said that the file holds no secret. */
export type IsPublic = (path: string) => boolean;

export class SecretFiles {
  readonly #home: string;
  readonly #listings = new Map<string, { paths: Promise<string[]>; staleAt: number }>();
  readonly #versions = new Map<string, string>();

  constructor(home: string) {
    this.#home = home;
  }

  /** The text of each secret file of the project or the home that is new, or has changed since it was last given. */
  async changed(project: string, isPublic: IsPublic): Promise<string[]> {
    const inHome = IN_HOME.map((name) => join(this.#home, name));
    const atTop = [project, join(this.#home, ".ssh")].flatMap((directory) =>
      entriesOf(directory).map(({ name }) => `${directory}/${name}`),
    );
    const paths = new Set([...inHome, ...atTop.filter(isSensitive), ...(await this.#listing(project))]);
    return [...paths].flatMap((path) => {
      const entry = statOf(path);
      const version = entry && stampText(entry);
      if (!version || this.#versions.get(path) === version || isPublic(path)) return [];
      this.#versions.set(path, version);
      const text = readText(path) ?? readUtf16(path);
      return text === undefined || holdsNoSecret(path, text) ? [] : text;
    });
  }

  /** Only the first listing is waited for. */
  #listing(project: string): Promise<string[]> {
    const last = this.#listings.get(project);
    const started = performance.now();
    if (last && started < last.staleAt) return last.paths;
    const paths = secretFilesBeneath(project);
    this.#listings.set(project, { paths: last?.paths ?? paths, staleAt: Infinity });
    const rest = (): unknown =>
      this.#listings.set(project, { paths, staleAt: started + REST_FACTOR * (performance.now() - started) });
    paths.then(rest, rest);
    return last?.paths ?? paths;
  }
}

/** Whether a search is to show nothing of a file, as its path is spelled or as it resolves. */
export function isSecretFile(path: string): boolean {
  const real = realPath(path);
  if (!isSensitive(path) && !isSensitive(real)) return false;
  const text = mayHoldNone(real) ? readText(real) : undefined;
  return text === undefined || !holdsNoSecret(real, text);
}

/** As they are now. Of a tree that is too large to list, those nearest its top. */
export async function secretFilesBeneath(root: string): Promise<string[]> {
  const paths: string[] = [];
  await walk(root, (path, entry) => {
    if (entry.isSymbolicLink() ? isSecretFile(path) : entry.isFile() && isSensitive(path)) paths.push(path);
    return false;
  });
  return paths;
}
