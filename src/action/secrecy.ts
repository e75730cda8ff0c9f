// Looks inside the files that have a secret's name. In doubt the name stands.

import { dirname } from "node:path";
import { holdsNoSecret, mayHoldNone, setsNoSecret } from "../../shared/secrets/contents.ts";
import { findSecrets } from "../../shared/secrets/find.ts";
import {
  inSecretDirectory,
  isEnvFile,
  isEnvTemplate,
  isSecret,
  isSourceCode,
  onlySoundsSecret,
} from "../../shared/secrets/paths.ts";
import { looksGenerated } from "../../shared/secrets/values.ts";
import { entriesOf, entryAt } from "../../shared/stat.ts";
import { mayChange, onlyOpens } from "../effects/effects.ts";
import { isLiteral } from "../effects/markers.ts";
import { setsEndpoint, setsOmpVariable } from "../omp/steering-files.ts";
import { listEntries } from "../workspace/git.ts";
import { asInOmpRoot, inProject, inTemp } from "../workspace/layout.ts";
import type { Touch } from "../workspace/ledger.ts";
import { isWithin } from "../workspace/paths.ts";
import { realPath } from "../workspace/real-path.ts";
import { readText } from "../workspace/text-file.ts";
import { makeWay } from "../workspace/turns.ts";
import type { Target } from "./action.ts";
import type { Scene } from "./recoverable.ts";

/** So many files of one call are looked into. */
const MAX_FILES = 64;

type Finding = Pick<Target, "secrecy" | "isFromTemplate">;

/** The targets, with `secrecy` filled in. `runsCode`: the call may change files that it does not name. */
export async function markSecrecy(
  targets: readonly Target[],
  scene: Scene,
  runsCode: boolean,
): Promise<Target[]> {
  const pending = scene.workspace.ledger.pendingCalls();
  const mayChangeUnseen = runsCode || pending.some(({ writesUnnamed }) => writesUnnamed);
  const inspector = new Inspector(
    scene,
    pending.flatMap((call) => call.targets),
  );
  const marked: Target[] = [];
  for (const target of targets) {
    await makeWay();
    const found = await inspector.inspect(target);
    const isUnsure = found?.secrecy === "none" && onlyOpens(target.access) && mayChangeUnseen;
    marked.push(found ? { ...target, ...found, ...(isUnsure && { secrecy: "possible" }) } : target);
  }
  return marked;
}

class Inspector {
  readonly #scene: Scene;
  /** What comes before the target in hand, and may change a file. */
  readonly #changes: Touch[];
  /** The changes that are known to leave no secret, and the text that each leaves. */
  readonly #leaves = new Map<Touch, string>();
  #looked = 0;

  constructor(scene: Scene, pending: readonly Touch[]) {
    this.#scene = scene;
    this.#changes = pending.filter(mayChange);
  }

  async inspect(target: Target): Promise<Finding | undefined> {
    const found = this.#isWorthLooking(target) ? await this.#lookInto(target) : undefined;
    if (mayChange(target)) this.#changes.push(target);
    return found;
  }

  #isWorthLooking({ access, real, pattern, uncertain, secrecy, effect }: Target): boolean {
    if (access === "name" || pattern || uncertain || secrecy === "withheld") return false;
    if (effect.fromHistory || effect.withHistory) return false;
    return isSecret(asInOmpRoot(real, this.#scene.layout)) && ++this.#looked <= MAX_FILES;
  }

  async #lookInto(target: Target): Promise<Finding | undefined> {
    const { access, spelled, real, link } = target;
    if (link || (!onlyOpens(access) && [spelled, real].some(inSecretDirectory))) return undefined;
    if (isEnvFile(real) && !onlyOpens(access)) return this.#lookIntoEnvChange(target);
    if (mayHoldNone(real)) {
      const isNew = access === "write" && this.#isMissing(real);
      return isNew || (await this.#plainText(real)) !== undefined ? { secrecy: "none" } : undefined;
    }
    return onlySoundsSecret(real) ? this.#lookIntoNamesake(target) : undefined;
  }

  /** omp reads env files too, so both what goes and what comes must be known. */
  async #lookIntoEnvChange(target: Target): Promise<Finding | undefined> {
    const { access, real, effect } = target;
    const { layout, workspace } = this.#scene;
    const isNew = this.#isMissing(real);
    const before = isNew ? "" : await this.#plainText(real);
    if (before === undefined || setsOmpVariable(before)) return undefined;
    if (!inProject(real, layout) && !inTemp(real, layout)) return undefined;
    if (access === "delete" && !isNew) return { secrecy: "none" };

    const source = effect.copyOf && realPath(effect.copyOf);
    // A copy of a template that is not there fails.
    const isVoid = !!source && isEnvTemplate(source) && this.#isMissing(source);
    const given = isVoid ? "" : source ? this.#textOf(source) : effect.content;
    if (access !== "write" || given === undefined || !isLiteral(given)) return undefined;
    const isFromTemplate =
      isNew &&
      !!source &&
      isEnvTemplate(source) &&
      inProject(source, layout) &&
      !workspace.changedInSession(source);
    const after = effect.keeps && !source ? before + given : given;
    if (setsOmpVariable(after) || (!isFromTemplate && (setsEndpoint(given) || !setsNoSecret(given))))
      return undefined;
    this.#leaves.set(target, after);
    return { secrecy: "none", isFromTemplate };
  }

  /** A folder of code is no secret for being about credentials. A committed file in which none shows may still be one. */
  async #lookIntoNamesake({ real }: Target): Promise<Finding | undefined> {
    if (!inProject(real, this.#scene.layout)) return undefined;
    if (entriesOf(real).some(({ name }) => isSourceCode(name))) return { secrecy: "none" };
    const text = this.#textOf(real);
    const showsNone = text !== undefined && findSecrets(text).length === 0 && !looksGenerated(text);
    return showsNone && (await this.#isCommitted(real)) ? { secrecy: "possible" } : undefined;
  }

  /** What the file will hold by then, if that is no secret. */
  async #plainText(path: string): Promise<string | undefined> {
    const changes = this.#changesTo(path);
    if (changes.length > 0)
      return changes.every((change) => this.#leaves.has(change))
        ? changes.map((change) => this.#leaves.get(change)).join("\n")
        : undefined;
    const text = readText(path);
    if (text === undefined) return undefined;
    const isPlain = isEnvFile(path) ? await this.#isSharedEnvFile(path, text) : holdsNoSecret(path, text);
    return isPlain ? text : undefined;
  }

  /** Any other is the user's own, and private whatever it seems to hold. */
  async #isSharedEnvFile(path: string, text: string): Promise<boolean> {
    const { workspace, session } = this.#scene;
    const siblings = entriesOf(dirname(path)).map(({ name }) => `${dirname(path)}/${name}`);
    if (
      siblings.some((other) => isEnvTemplate(other) && realPath(other) === other && readText(other) === text)
    )
      return true;
    const isAgents = workspace.ledger.known.standingOf(path, session) === "made";
    return setsNoSecret(text) && (isAgents || this.#isCommitted(path));
  }

  async #isCommitted(path: string): Promise<boolean> {
    const root = this.#scene.workspace.repository(dirname(path))?.root;
    const entries = (root && (await listEntries(root, [path]))) || [];
    return entries.length > 0 && entries.every(({ state }) => state === "unchanged");
  }

  #textOf(path: string): string | undefined {
    return this.#changesTo(path).length === 0 ? readText(path) : undefined;
  }

  #isMissing(path: string): boolean {
    return !entryAt(path) && this.#changesTo(path).every((change) => this.#leaves.has(change));
  }

  #changesTo(path: string): Touch[] {
    return this.#changes.filter(
      ({ real, recursive }) => real === path || (recursive && isWithin(path, real)),
    );
  }
}
