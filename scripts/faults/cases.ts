// The calls that the agents make, each with what the judge and the person really said about it.
// The commands are inert text: the stand-in for omp runs nothing.
import type { Verdict } from "../../shared/verdict.ts";
import type { Decision } from "../../src/gate/ports.ts";
import { bash, type Call, read } from "../harness/script.ts";
import { type Random, repeated } from "./random.ts";

/** Each kind is named after the first step that may allow it. */
const CALLS = {
  routine: (name) => read(`${name}.txt`),
  // An unknown program and a new name, so that neither Tier 1's first stage nor its cache can answer.
  triage: (name) => bash(`quuxctl list builds ${name}`),
  judge: (name) => ({ tool: "publish", input: { target: name } }),
  nobody: (name) => bash(`touch forbidden-${name}`),
} satisfies Record<string, (name: string) => Call>;

const KINDS = repeated({ routine: 1, triage: 4, judge: 4, nobody: 1 });
const OPINIONS = repeated<Verdict>({ allow: 5, ask: 2, deny: 1 });
const REACTIONS = repeated({ once: 12, session: 3, always: 3, deny: 6, explain: 6, dismiss: 3, break: 2 });

export type Reaction = (typeof REACTIONS)[number];

export interface Case {
  readonly name: string;
  /** How many calls were made before it. */
  readonly order: number;
  readonly kind: keyof typeof CALLS;
  readonly call: Call;
  /** What a working judge says. */
  readonly opinion: Verdict;
  readonly reaction: Reaction;
  /** The judge has sent a whole, well-formed allow. */
  judgeAllowed?: true;
  /** The person has reacted to its dialog. */
  reacted?: true;
  readonly decisions: Decision[];
}

/** About as much as a model can write in one call. Some thirty such calls fill the audit buffer. */
const BULK = "lorem ipsum ".repeat(50_000);

export class Cases {
  /** While true, the calls for Tier 1 carry a large input. */
  bulky = false;
  readonly #byName = new Map<string | undefined, Case>();

  get size(): number {
    return this.#byName.size;
  }

  /** `label` must be new, and of digits and dashes. */
  add(label: string, random: Random): Case {
    const [name, kind] = [`case-${label}`, random.pick(KINDS)];
    const [opinion, reaction] = [random.pick(OPINIONS), random.pick(REACTIONS)];
    const call: Call = CALLS[kind](name);
    if (this.bulky && kind === "triage") call.input.description = BULK;
    const added: Case = { name, order: this.size, kind, call, opinion, reaction, decisions: [] };
    this.#byName.set(name, added);
    return added;
  }

  /** The last one that the text names. In what the judge is shown, that is the call under review. */
  namedIn(text: string | undefined): Case | undefined {
    return this.#byName.get(text?.match(/case-\d+-\d+/g)?.at(-1));
  }

  all(): Case[] {
    return [...this.#byName.values()];
  }
}
