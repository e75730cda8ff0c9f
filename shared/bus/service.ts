// The supervised side of a link.
import { expose, type Remote, wrap } from "comlink";
import { Channel, type Envelope, type Methods, type Service } from "./link.ts";

export interface Port {
  post(envelope: Envelope): void;
  listen(receive: (envelope: Envelope) => void): void;
}

/** Answers calls with `api`, reports that it is ready, and returns the supervisor's callbacks. */
export function serveOn<Api extends Methods<Api>, Callbacks>(port: Port, api: Api): Remote<Callbacks> {
  const calls = new Channel("calls", port.post);
  const callbacks = new Channel("callbacks", port.post);
  const service: Service = {
    async call(method, input, deadline) {
      if (Date.now() >= deadline) throw new Error(`${method} expired before it could start`);
      return api[method as keyof Api](input as never, deadline);
    },
    ping() {},
  };
  expose(service, calls);
  port.listen(({ channel, data }) => (channel === "calls" ? calls : callbacks).deliver(data));
  port.post({ channel: "ready" });
  return wrap<Callbacks>(callbacks);
}
