// Where a push would go and which branches it would update, by git's rules for refspecs and settings.
import type { Attributed, PushOrder } from "../../effects/effects.ts";

export interface Push extends Attributed {
  /** The main checkout of the repository that it is made from. */
  readonly repository: string | undefined;
  /** A remote's name, or an address. */
  readonly remote: string;
  /** Where the remote's name leads. Undefined when the repository has no such remote. It may hold credentials. */
  readonly address: string | undefined;
  /** The remote's branches that it may update or delete. Undefined when they could be any. */
  readonly branches: readonly string[] | undefined;
  /** Those of `branches` that are, or may be, the remote's default branch. */
  readonly defaultBranches: readonly string[];
  /** It also updates tags, or other references that are no branches. */
  readonly updatesOthers: boolean;
  /** It also sends the annotated tags of its commits. That replaces none, but may start a release. */
  readonly followsTags: boolean;
  /** It may overwrite history, as long as the remote is as it was last seen. */
  readonly hasLease: boolean;
}

/** The repository as the push will find it. */
export interface PushFacts {
  readonly repository?: string;
  /** The branches of which one will be checked out. Undefined when it could be any. */
  readonly heads?: readonly string[];
  readonly defaultBranch?: string;
  /** By git's own spelling of each key. Undefined when they are not known. */
  readonly settings?: ReadonlyMap<string, readonly string[]>;
  /** An earlier step may have made the branch, with an upstream that the settings do not show yet. */
  readonly mayBeNew?: boolean;
  /** An earlier step may have pointed a remote elsewhere. */
  readonly isReaddressed?: boolean;
}

/** Undefined stands for any reference. */
type Reference = string | undefined;

const BRANCHES = "refs/heads/";
const TAGS = "refs/tags/*";
/** Such a name is most likely a tag's, which an earlier step may be about to make. */
const VERSION = /^(v\d+|v?\d+(\.\d+)+([-+][\w.-]+)?)$/;
const IS_ON = /^(true|yes|on|1|)$/i;
const PLAIN_NAME = /^[^\s~^:?*[\\{\uFDD0-\uFDD3]+$/;

export function pushOf(order: PushOrder, known: PushFacts): Push {
  const facts: PushFacts = order.isRedirected ? {} : known;
  const { pullRequestOf = "HEAD" } = order;
  const heads = pullRequestOf === "HEAD" ? facts.heads : [pullRequestOf];
  const settingsOf = (head: string | undefined): BranchSettings => new BranchSettings(order, facts, head);
  const each = heads?.map(settingsOf) ?? [settingsOf(undefined)];
  const references = order.isDryRun ? [] : each.flatMap((settings) => settings.references());
  const named = [...new Set(references)].filter((reference) => reference !== undefined);
  const branches = named
    .filter((name) => name.startsWith(BRANCHES))
    .map((name) => name.slice(BRANCHES.length));
  const remotes = [...new Set(each.map(({ remote }) => remote))];
  const address = remotes.length === 1 && !facts.isReaddressed ? each[0]?.address : undefined;
  const defaults = [
    "main",
    "master",
    ...(facts.defaultBranch ? [facts.defaultBranch] : ["trunk", "develop"]),
  ];
  return {
    part: order.part,
    repository: facts.repository,
    remote: remotes.join(" or "),
    address,
    branches: references.includes(undefined) ? undefined : branches,
    defaultBranches: branches.filter((branch) => defaults.includes(branch)),
    updatesOthers: named.length > branches.length,
    followsTags: order.followsTags || IS_ON.test(facts.settings?.get("push.followtags")?.at(-1) ?? "no"),
    hasLease: order.hasLease === true,
  };
}

/** Whether a setting, by the start of its key, may bear on where a push goes. */
export function steersPushes(key: string): boolean {
  return /^(push|remote|branch|include|url)/i.test(key);
}

/** Anything else is an address. */
export function isRemoteName(remote: string): boolean {
  return /^\w[\w.-]*$/.test(remote);
}

/** Whether it only updates branches that are known, none of them the default one. */
export function isToTopicBranches({ branches, defaultBranches, updatesOthers }: Push): boolean {
  return branches !== undefined && defaultBranches.length === 0 && !updatesOthers;
}

/** Git's settings as they bear on one push, with one branch checked out. */
class BranchSettings {
  readonly remote: string;
  readonly address: string | undefined;
  readonly #order: PushOrder;
  readonly #facts: PushFacts;
  readonly #head: string | undefined;

  constructor(order: PushOrder, facts: PushFacts, head: string | undefined) {
    this.#order = order;
    this.#facts = facts;
    this.#head = head;
    this.remote =
      order.remote ??
      this.#get(`branch.${head}.pushremote`) ??
      (order.pullRequestOf ? undefined : this.#get("remote.pushdefault")) ??
      this.#get(`branch.${head}.remote`) ??
      "origin";
    this.address = this.#get(`remote.${this.remote}.pushurl`) ?? this.#get(`remote.${this.remote}.url`);
  }

  references(): Reference[] {
    const { refspecs, also, pullRequestOf } = this.#order;
    if (pullRequestOf) return [inFull(this.#get(`branch.${this.#head}.ompprheadref`))];
    // A word that the shell fills in may bring refspecs of its own.
    const isComputed = /[*?\uFDD0-\uFDD3]/.test(this.remote);
    const mirrors = IS_ON.test(this.#get(`remote.${this.remote}.mirror`) ?? "no");
    if (also === "anything" || isComputed || mirrors) return [undefined];
    if (refspecs.length === 0 && !also) return this.#byDefault();
    const given = refspecs.map((refspec, index) =>
      refspec === "tag" || refspecs[index - 1] === "tag" ? TAGS : this.#destination(refspec),
    );
    return also || refspecs.some((refspec) => VERSION.test(refspec)) ? [...given, TAGS] : given;
  }

  #byDefault(): Reference[] {
    const configured = this.#facts.settings?.get(`remote.${this.remote}.push`);
    if (configured) return configured.map((refspec) => this.#destination(refspec));
    if (this.#get("push.default") === "matching") return [undefined];
    return [this.#head && this.#mapped(this.#head)];
  }

  #destination(refspec: string): Reference {
    const source = refspec.replace(/^\+/, "");
    if (source.includes(":")) return inFull(source.slice(source.lastIndexOf(":") + 1));
    if (source === "HEAD" || source === "@") return inFull(this.#head);
    const name = inFull(source);
    return name?.startsWith(BRANCHES) ? this.#mapped(name.slice(BRANCHES.length)) : name;
  }

  /** Where a local branch goes when nothing says where. */
  #mapped(branch: string): Reference {
    const { settings, mayBeNew } = this.#facts;
    if (!settings || settings.has(`remote.${this.remote}.push`)) return undefined;
    if (!/^(upstream|tracking)$/.test(this.#get("push.default") ?? "")) return inFull(branch);
    return mayBeNew ? undefined : inFull(this.#get(`branch.${branch}.merge`) ?? branch);
  }

  #get(key: string): string | undefined {
    return this.#facts.settings?.get(key)?.at(-1);
  }
}

function inFull(name: string | undefined): Reference {
  if (name === undefined || name === "HEAD" || !PLAIN_NAME.test(name)) return undefined;
  return name.startsWith("refs/") ? name : BRANCHES + name.replace(/^heads\//, "");
}
