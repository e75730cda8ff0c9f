// The reader's thread. It keeps nothing from one call to the next.
import { serveOn } from "../../../shared/bus/service.ts";
import { inOneLook } from "../../workspace/one-look.ts";
import { atOnce } from "../../workspace/turns.ts";
import { Workspace, type WorkspaceMemory } from "../../workspace/workspace.ts";
import { type Parcel, pack, unpack } from "./parcel.ts";
import { type Reading, readingOf, type Subject } from "./steps.ts";

declare const self: Worker;

export interface Request {
  readonly subject: Subject;
  readonly memory: WorkspaceMemory;
}

export interface ReaderApi {
  read(request: Parcel<Request>): Parcel<Reading>;
}

serveOn<ReaderApi, object>(
  {
    post: (envelope) => self.postMessage(envelope),
    listen: (receive) => self.addEventListener("message", (event) => receive(event.data)),
  },
  {
    read(request) {
      const { subject, memory } = atOnce(unpack(request));
      return atOnce(pack(inOneLook(() => atOnce(readingOf(subject, Workspace.recalling(memory))))));
    },
  },
);
