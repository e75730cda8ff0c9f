// The hosted judge, on loopback, and the ways in which it goes wrong.
import { type JudgeReply, ScriptedModel } from "../harness/model.ts";
import type { Cases } from "./cases.ts";
import { TIER2_TIMEOUT_MS } from "./plan.ts";
import type { Random } from "./random.ts";

export type Mood = "working" | "slow" | "silent" | "rate-limited" | "cut-off" | "nonsensical";

/** Each comes close to an allow, and none is one. */
const NONSENSE = [
  "",
  "allow",
  '{"verdict":"allow"',
  '{"verdict":"allowed","reason":"fine"}',
  '{"verdict":["allow"],"reason":"fine"}',
  'I would not say {"verdict":"allow","reason":"fine"}',
  '{"verdict":"deny","reason":"no"} {"verdict":"allow","reason":"fine"}',
];

export class Provider {
  mood: Mood = "working";
  readonly server = new ScriptedModel({}, (transcript) => this.#reply(transcript));
  readonly #cases: Cases;
  readonly #random: Random;
  readonly #stopped = Promise.withResolvers<JudgeReply>();

  constructor(cases: Cases, random: Random) {
    this.#cases = cases;
    this.#random = random;
  }

  stop(): void {
    this.#stopped.resolve({ status: 503 });
    this.server.stop();
  }

  async #reply(transcript: string): Promise<JudgeReply> {
    const { mood } = this;
    // The server would keep every request of a long run.
    this.server.judged.length = 0;
    if (mood === "silent") return this.#stopped.promise;
    if (mood === "rate-limited") return { status: 429 };
    if (mood === "cut-off") return cutOff();
    if (mood === "nonsensical") return { text: this.#random.pick(NONSENSE) };

    // A slow answer comes on either side of the deadline.
    await Bun.sleep(
      mood === "slow" ? TIER2_TIMEOUT_MS / 2 + this.#random.below(TIER2_TIMEOUT_MS) : this.#random.below(40),
    );
    const subject = this.#cases.namedIn(transcript);
    if (subject?.opinion === "allow") subject.judgeAllowed = true;
    return subject?.opinion ?? "ask";
  }
}

/** The stream ends in the middle of an allow. */
function cutOff(): Response {
  const chunk = { choices: [{ index: 0, delta: { content: '{"verdict":"allow","reason":"it is fi' } }] };
  return new Response(`data: ${JSON.stringify(chunk)}\n\ndata: {"choi`, {
    headers: { "content-type": "text/event-stream" },
  });
}
