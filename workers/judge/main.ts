// The judge worker: prompts, concurrency, retry, the cascade and the outage breaker.
import type { JudgeApi, JudgeCallbacks } from "../../shared/judge-protocol.ts";
import { serve } from "../serve.ts";
import { judge } from "./judge.ts";
import { Providers } from "./providers.ts";

const open = new Map<number, AbortController>();

const host = serve<JudgeApi, JudgeCallbacks>({
  async judge(input) {
    const controller = new AbortController();
    open.set(input.id, controller);
    try {
      return await judge(input, providers, controller.signal);
    } finally {
      open.delete(input.id);
    }
  },
  cancel(id) {
    open.get(id)?.abort();
  },
});

const providers: Providers = new Providers(host);
