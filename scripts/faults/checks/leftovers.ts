// After shutdown, no process, thread, timer or dialog is left behind.
import { readdirSync } from "node:fs";
import { childrenOf } from "../processes.ts";
import type { Rig } from "../rig.ts";
import { WORKERS } from "./status.ts";

/** A stack whose first frame outside this file is the gate's. */
const GATE_FRAME = /^(?:.*leftovers\.ts.*\n)+.*\/plugin\/((?:src|shared)\/[^\s)]+)/m;

/** From now on, keeps each timer that the gate has set on this thread and that may still fire, with its place. */
export function trackTimers(): ReadonlyMap<unknown, string> {
  const pending = new Map<unknown, string>();
  for (const name of ["setTimeout", "setInterval"] as const) {
    const set = globalThis[name];
    const tracking = (run: (...parts: unknown[]) => void, delayMs?: number, ...parts: unknown[]): Timer => {
      const timer = set(() => {
        if (name === "setTimeout") pending.delete(timer);
        run(...parts);
      }, delayMs);
      const place = GATE_FRAME.exec(new Error().stack ?? "")?.[1];
      if (place) pending.set(timer, place);
      return timer;
    };
    Reflect.set(globalThis, name, tracking);
  }
  for (const name of ["clearTimeout", "clearInterval"] as const) {
    const clear = globalThis[name];
    Reflect.set(globalThis, name, (timer: Timer) => {
      pending.delete(timer);
      clear(timer);
    });
  }
  return pending;
}

/** For the moment at which the shutdown handler has returned. The asks' own timeouts must not be what tidies up. */
export async function checkLeftovers(rig: Rig, timers: ReadonlyMap<unknown, string>): Promise<void> {
  const { report, workers, person, plan } = rig;
  const left = (): string[] => [
    ...childrenOf(process.pid).flatMap(({ pid, isZombie }) => (isZombie ? [] : [`process ${pid}`])),
    ...WORKERS.filter((name) => workers.lives(name).some(({ hasEnded }) => !hasEnded)).map(
      (name) => `a ${name} thread`,
    ),
    ...[...timers.values()].map((place) => `a timer from ${place}`),
  ];
  const isClean = (): boolean => {
    report.require("leftovers", person.openDialogs === 0, "a dialog was open after shutdown");
    return left().length === 0;
  };
  await report.eventually("leftovers", isClean, () => `left behind: ${left().join(", ")}`, plan.tidyingMs);
  report.count("zombies until exit", childrenOf(process.pid).length);
  report.count("descriptors open at the end", readdirSync("/proc/self/fd").length);
}
