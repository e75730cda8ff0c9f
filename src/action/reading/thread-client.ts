// The main thread's side of the reader's thread, which only lives while long calls keep coming.
import { patienceEnds } from "../../../shared/patience.ts";
import { Actor } from "../../bus/actor.ts";
import { inTurns } from "../../workspace/turns.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { pack, unpack } from "./parcel.ts";
import type { Reading, Subject } from "./steps.ts";
import type { ReaderApi, Request } from "./thread.ts";

/** It holds some 40 MB, and starts again in a tenth of a second. */
const IDLE_MS = 5000;
/** The thread is silent while it reads. */
const PATIENCE_MS = 20_000;

let reader: Actor<ReaderApi> | undefined;
let unanswered = 0;
let idle: Timer | undefined;

export async function readInThread(subject: Subject, workspace: Workspace): Promise<Reading> {
  clearTimeout(idle);
  unanswered++;
  try {
    reader ??= new Actor({
      name: "reader",
      entry: new URL("./thread.ts", import.meta.url),
      // Programs are looked for as on the main thread.
      env: { PATH: process.env.PATH ?? "" },
      patienceMs: PATIENCE_MS,
      smallHeap: true,
    });
    const request = await inTurns(pack<Request>({ subject, memory: workspace.memory(subject.cwd) }));
    return await inTurns(unpack(await reader.call("read", request, patienceEnds())));
  } finally {
    if (--unanswered === 0) idle = setTimeout(stop, IDLE_MS).unref();
  }
}

function stop(): void {
  reader?.stop();
  reader = undefined;
}
