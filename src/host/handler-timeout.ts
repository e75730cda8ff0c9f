// omp blocks a call whose handler takes over 30 s, and its clock runs while an ask waits in our queue.
import { HANDLER_TIMEOUT, type Omp, type OmpAgent, settingOf } from "./omp.ts";

const OMP_DEFAULT_MS = 30_000;
/** Enough for the slowest chain of models. */
const JUDGING_MS = 180_000;
/** The greatest `askTimeoutMs`. A subagent keeps the timeout that it started with, so this cannot follow the config. */
const LONGEST_ASK_MS = 86_400_000;
/** So that the gate, which can say why, always answers before omp gives up. */
const MARGIN_MS = 2000;

/** Raises omp's handler timeout, and gives the time in which the gate must rule on a call. */
export async function raisePatience(
  omp: Omp,
  { settings }: OmpAgent,
  isInteractive: boolean,
  warn: (message: string) => void,
): Promise<number> {
  const wanted = JUDGING_MS + (isInteractive ? LONGEST_ASK_MS : 0);
  const timeout = await settingOf(omp, settings, HANDLER_TIMEOUT);
  if (timeout && !(Number(timeout.get()) >= wanted)) timeout.override(wanted);
  if (Number(timeout?.get()) >= wanted) return wanted - MARGIN_MS;

  warn(
    `This omp does not let the gate raise ${HANDLER_TIMEOUT}, so a call that is not settled within ` +
      `${OMP_DEFAULT_MS / 1000} s is denied, asks included. Update omp-verdict, or use a supported omp.`,
  );
  return OMP_DEFAULT_MS - MARGIN_MS;
}
