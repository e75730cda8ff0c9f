// What the judge may know of omp's sessions: the person's words, the assignment and the latest calls.
import type { ExtensionContext, SessionEntry } from "@oh-my-pi/pi-coding-agent";
import type { Conversation } from "../../shared/judge.ts";
import type { Decision } from "../gate/ports.ts";
import { assignmentIn, callsIn, personSaidIn } from "./conversation-entries.ts";
import { type Omp, plainCopy } from "./omp.ts";

type Session = Pick<ExtensionContext["sessionManager"], "getLeafEntry" | "getEntry">;

const MOST_MESSAGES = 200;
const MOST_CALLS = 10;
const MOST_REFUSALS = 8;

/** A branch of a session, up to one of its entries. */
interface Digest {
  readonly personSaid: readonly string[];
  readonly personSpokeAt: number;
  /** The first and the latest. */
  readonly assignments: readonly string[];
  readonly calls: Conversation["recentCalls"];
}

const EMPTY: Digest = { personSaid: [], personSpokeAt: 0, assignments: [], calls: [] };

export class Conversations {
  /** Each entry is read once, so a call costs only the entries that are new, on whichever branch. */
  readonly #digests = new WeakMap<SessionEntry, Digest>();
  #refusals: (Conversation["refused"][number] & { readonly at: number })[] = [];

  /** `main` is the main agent's session and `caller` the calling agent's, which may be the same one. */
  of(main: Session | undefined, caller: Session, projectNotes?: string): Conversation {
    const { personSaid, personSpokeAt } = main ? this.#digest(main) : EMPTY;
    const { assignments, calls } = this.#digest(caller);
    return {
      projectNotes,
      personSaid,
      assignment: caller === main ? undefined : assignments.join("\nLater: ") || "(not recorded)",
      recentCalls: calls.map(({ tool, input }) => ({ tool, input: plainCopy(input) })),
      refused: this.#refusals.map(({ at, ...refusal }) => ({
        ...refusal,
        personSpokeSince: personSpokeAt > at,
      })),
    };
  }

  /** Takes every decision, and remembers the refusals of the person and of the floor. */
  note({ request, final, answer }: Decision): void {
    const by = answer?.kind === "declined" ? "person" : final.stage === "floor" ? "floor" : undefined;
    if (final.verdict === "allow" || !by) return;
    const { tool, input } = request.call;
    this.#refusals = [...this.#refusals, { tool, input, by, at: Date.now() } as const].slice(-MOST_REFUSALS);
  }

  /** For a new omp session. */
  reset(): void {
    this.#refusals = [];
  }

  #digest(session: Session): Digest {
    // A set, because a damaged session file can make its entries a ring.
    const unread = new Set<SessionEntry>();
    let entry = session.getLeafEntry();
    while (entry && !this.#digests.has(entry) && !unread.has(entry)) {
      unread.add(entry);
      entry = entry.parentId === null ? undefined : session.getEntry(entry.parentId);
    }
    let digest = (entry && this.#digests.get(entry)) ?? EMPTY;
    for (const next of [...unread].reverse()) {
      digest = extend(digest, next);
      this.#digests.set(next, digest);
    }
    return digest;
  }
}

/** AGENTS.md and its like. omp caches them, and `/resume` or an editor's new thread leaves that cache as it is. */
export async function projectNotes(
  omp: Omp,
  cwd: string,
  { isCacheStale = false } = {},
): Promise<string | undefined> {
  try {
    if (isCacheStale) (await omp.discovery()).reset();
    const files = await omp.agent.discoverContextFiles(cwd);
    return files.map(({ content }) => content).join("\n") || undefined;
  } catch {
    return undefined;
  }
}

/** Compaction leaves a branch's entries in place. Only `/clear` ends what came before. */
function extend(digest: Digest, entry: SessionEntry): Digest {
  if (entry.type === "reset_boundary") return EMPTY;
  const said = personSaidIn(entry);
  if (said.length > 0) {
    const personSaid = [...digest.personSaid, ...said].slice(-MOST_MESSAGES);
    return { ...digest, personSaid, personSpokeAt: Date.parse(entry.timestamp) };
  }
  const assignment = assignmentIn(entry);
  if (assignment) return { ...digest, assignments: [...digest.assignments.slice(0, 1), assignment] };
  const calls = callsIn(entry);
  return calls.length > 0 ? { ...digest, calls: [...digest.calls, ...calls].slice(-MOST_CALLS) } : digest;
}
