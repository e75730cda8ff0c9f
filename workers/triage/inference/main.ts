// The child process, and the only place where onnxruntime-node is loaded. Its arguments are a network's path and digest.
import type { InferenceSession } from "onnxruntime-node";
import { serveOn } from "../../../shared/bus/service.ts";
import { messageOf } from "../../../shared/errors.ts";
import { Abstain, abstentionOf } from "../../../shared/local-model/abstention.ts";
import { type PinnedFile, readPinned } from "../../../shared/local-model/bundle.ts";
import type { Abstention } from "../../../shared/triage.ts";
import type { Infer } from "../model.ts";

export interface InferenceApi {
  /** Why the network could not be loaded, if it could not. */
  fault(nothing: undefined): Abstention | undefined;
  infer(tokenIds: readonly number[]): Promise<Float32Array | Abstention>;
}

/** One thread that sleeps when idle, and no memory held between runs. */
const SESSION_OPTIONS: InferenceSession.SessionOptions = {
  executionProviders: ["cpu"],
  intraOpNumThreads: 1,
  interOpNumThreads: 1,
  enableCpuMemArena: false,
  enableMemPattern: false,
  extra: { session: { intra_op: { allow_spinning: "0" }, inter_op: { allow_spinning: "0" } } },
};

async function load(network: PinnedFile): Promise<Infer> {
  const { InferenceSession, Tensor } = await import("onnxruntime-node").catch((error: unknown) => {
    const platform = `${process.platform}-${process.arch}`;
    throw new Abstain("runtime", `onnxruntime-node does not load on ${platform} (${messageOf(error)})`);
  });
  const bytes = await readPinned(network);
  const session = await InferenceSession.create(bytes, SESSION_OPTIONS).catch((error: unknown) => {
    throw new Abstain("bundle", `${network.path} is not a usable model (${messageOf(error)})`);
  });
  const { inputNames, outputNames } = session;

  // Always batch 1: a quantised network's result for one row shifts with the other rows in its batch.
  return async (tokenIds) => {
    const row = (values: BigInt64Array) => new Tensor("int64", values, [1, values.length]);
    const feeds = {
      input_ids: row(BigInt64Array.from(tokenIds, BigInt)),
      ...(inputNames.includes("attention_mask") && {
        attention_mask: row(new BigInt64Array(tokenIds.length).fill(1n)),
      }),
    };
    const [output] = Object.values(await session.run(feeds, outputNames.slice(0, 1)));
    if (!(output?.data instanceof Float32Array)) throw new Error("the network's output is not float32");
    return output.data;
  };
}

const [path = "", digest] = process.argv.slice(2);
const network = await load({ path, digest }).catch(abstentionOf);
// The file's bytes are no longer needed, and an idle process would hold on to them.
Bun.gc(true);

// A plain exit would run the library's teardown, which can crash Bun.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
serveOn<InferenceApi, object>(
  { post: (envelope) => process.send?.(envelope), listen: (receive) => process.on("message", receive) },
  {
    fault: () => (typeof network === "function" ? undefined : network),
    infer: async (tokenIds) => (typeof network === "function" ? network(tokenIds) : network),
  },
);
