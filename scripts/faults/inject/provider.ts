import type { Mood } from "../provider.ts";
import type { Rig } from "../rig.ts";
import { expectWorking } from "./workers.ts";

const PROVIDER_TROUBLE = /is unavailable|Rate limits hold/;

/** The mood lasts until a call has failed for this cause, and the status has shown what it should. */
export async function upsetJudge(rig: Rig, mood: Mood, cause: RegExp, status = /./): Promise<void> {
  rig.provider.mood = mood;
  await Promise.all([
    rig.expectDecision(
      `a ${mood} judge failed a call`,
      ({ judgement }) => judgement?.failed && cause.test(judgement.reason),
    ),
    rig.expectStatus(status),
  ]);
  rig.provider.mood = "working";
  await expectWorking(rig, "judge");
  await rig.expect(
    "the status showed the provider well",
    async () => !PROVIDER_TROUBLE.test(await rig.status()),
  );
}
