// Loaded by omp. `/probe FILE` runs the probe that the file names, and replaces the file with the result.
import type { ExtensionAPI } from "@oh-my-pi/pi-coding-agent";
import ompVerdict from "../../src/index.ts";
import { LiveGate } from "./live-gate.ts";

export default function benchmark(pi: ExtensionAPI): void {
  pi.registerCommand("probe", {
    handler: async (file, context) => {
      const { name, input, isGated } = await Bun.file(file).json();
      const gate = await LiveGate.start(pi, context, isGated ? ompVerdict : undefined);
      // A computed path, which omp does not rewrite, so that the probes share the gate's modules.
      const probes = await import(`${import.meta.dir}/probes.ts`);
      const result = await probes[name](gate, input).finally(() => gate.stop());
      await Bun.write(file, JSON.stringify({ result }));
    },
  });
}
