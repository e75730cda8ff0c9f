// What the judge may know of omp's sessions: the person's words and limits, the assignment and the latest calls.
import type { ExtensionContext, SessionEntry } from "@oh-my-pi/pi-coding-agent";
import type { Conversation, PersonsMessage } from "../../shared/judge.ts";
import type { Decision } from "../gate/ports.ts";
import { LimitVerdicts, NONE_STATED, type Stated, statedAfter } from "../limits/in-force.ts";
import type { Limit } from "../limits/limit.ts";
import { assignmentIn, callsIn, personSaidIn, proposalIn } from "./conversation-entries.ts";
import { type Omp, plainCopy } from "./omp.ts";

type Session = Pick<ExtensionContext["sessionManager"], "getLeafEntry" | "getEntry">;

const MOST_MESSAGES = 200;
/** Only so many of the latest messages keep the text that they answered. */
const MOST_REPLIES = 6;
const MOST_SKILLS = 2;
const MOST_CALLS = 10;
const MOST_REFUSALS = 8;

/** A branch of a session, up to one of its entries. */
interface Digest {
  readonly personSaid: readonly PersonsMessage[];
  readonly isPartial?: boolean;
  readonly stated: Stated;
  /** The text with which the agent has ended its turn. What it writes while at work asks nothing of the person. */
  readonly proposal?: string;
  readonly personSpokeAt: number;
  /** The first and the latest. */
  readonly assignments: readonly string[];
  readonly calls: Conversation["recentCalls"];
}

const EMPTY: Digest = { personSaid: [], stated: NONE_STATED, personSpokeAt: 0, assignments: [], calls: [] };

export class Conversations {
  /** Each entry is read once, so a call costs only the entries that are new, on whichever branch. */
  readonly #digests = new WeakMap<SessionEntry, Digest>();
  readonly #verdicts = new LimitVerdicts();
  /** What had been stated when a limit was last looked up. */
  #stated = NONE_STATED;
  #refusals: (Conversation["refused"][number] & { readonly at: number })[] = [];

  /** `main` is the main agent's session and `caller` the calling agent's, which may be the same one. */
  of(main: Session | undefined, caller: Session, projectNotes?: string): Conversation {
    const { personSaid, isPartial, personSpokeAt } = main ? this.#digest(main) : EMPTY;
    const { assignments, calls } = this.#digest(caller);
    return {
      projectNotes,
      personSaid,
      isPartial,
      assignment: caller === main ? undefined : assignments.join("\nLater: ") || "(not recorded)",
      recentCalls: calls.map(({ tool, input }) => ({ tool, input: plainCopy(input) })),
      refused: this.#refusals.map(({ at, ...refusal }) => ({
        ...refusal,
        personSpokeSince: personSpokeAt > at,
      })),
    };
  }

  /** The person's limits, which hold for every agent. */
  limits(main: Session): Limit[] {
    this.#stated = this.#digest(main).stated;
    return this.#verdicts.inForce(this.#stated);
  }

  /** Takes every decision. It remembers the verdicts on limits, and the refusals of the person and of the floor. */
  note({ request, final, answer, assessment, judgement }: Decision): void {
    if (assessment?.limits && judgement)
      this.#verdicts.note(this.#stated, assessment.limits, assessment.action, judgement.verdict === "allow");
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
  const said = personSaidIn(entry, digest.proposal);
  if (said.length > 0) {
    return {
      ...digest,
      ...withMessages(digest, said),
      stated: said.reduce(statedAfter, digest.stated),
      proposal: undefined,
      personSpokeAt: Date.parse(entry.timestamp),
    };
  }
  const assignment = assignmentIn(entry);
  if (assignment) return { ...digest, assignments: [...digest.assignments.slice(0, 1), assignment] };
  const calls = callsIn(entry);
  if (calls.length > 0)
    return { ...digest, proposal: undefined, calls: [...digest.calls, ...calls].slice(-MOST_CALLS) };
  const proposal = proposalIn(entry);
  return proposal === undefined ? digest : { ...digest, proposal };
}

/** Adds messages, and lets go of what has grown old: first what a message answered or invoked, then the message. */
function withMessages(
  { personSaid, isPartial }: Pick<Conversation, "personSaid" | "isPartial">,
  added: readonly PersonsMessage[],
): Pick<Conversation, "personSaid" | "isPartial"> {
  const all = [...personSaid, ...added];
  const withSkill = all.filter(({ skill }) => skill).slice(-MOST_SKILLS);
  const kept = all.map((message, index) =>
    (index >= all.length - MOST_REPLIES && !message.skill) || withSkill.includes(message)
      ? message
      : { text: message.text },
  );
  return {
    personSaid: kept.slice(-MOST_MESSAGES),
    isPartial: isPartial || all.length > MOST_MESSAGES || undefined,
  };
}
