// The worker's end of src/bus/actor.ts.
import type { Remote } from "comlink";
import type { Methods } from "../shared/bus/link.ts";
import { serveOn } from "../shared/bus/service.ts";

declare const self: Worker;

/** Answers the main thread's calls with `api`, and returns the callbacks that its Actor was given. */
export function serve<Api extends Methods<Api>, Callbacks = object>(api: Api): Remote<Callbacks> {
  return serveOn<Api, Callbacks>(
    {
      post: (envelope) => self.postMessage(envelope),
      listen: (receive) => self.addEventListener("message", (event) => receive(event.data)),
    },
    api,
  );
}
