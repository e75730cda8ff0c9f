import { join } from "node:path";
import type { Link, LinkEvents } from "../../../shared/bus/link.ts";
import type { PinnedFile } from "../../../shared/local-model/bundle.ts";

/** Nothing else is inherited: no key, no proxy, no preload. */
const ENVIRONMENT = {
  // omp's single binary acts as Bun.
  BUN_BE_BUN: "1",
  BUN_RUNTIME_TRANSPILER_CACHE_PATH: "0",
  // The work is all native. Without a JIT, and with --smol, the process stays at the size it starts with.
  BUN_JSC_useJIT: "0",
  // Makes glibc hand back the large buffers of a long command, which it would otherwise keep.
  MALLOC_MMAP_THRESHOLD_: "262144",
  MALLOC_TRIM_THRESHOLD_: "4194304",
  // Bun's crash reports and onnxruntime's telemetry. Native code sees only what is set at spawn.
  DO_NOT_TRACK: "1",
  ORT_DISABLE_TELEMETRY: "1",
  // Windows cannot load a library without it.
  SystemRoot: process.env.SystemRoot,
};

const BUN_FLAGS = [
  // Ends the child with its parent, even in mid-inference and after a SIGKILL.
  "--no-orphans",
  "--no-install",
  "--no-env-file",
  "--smol",
  `--preload=${join(import.meta.dir, "../../loader.ts")}`,
];

export function spawnInference({ path, digest = "" }: PinnedFile, events: LinkEvents): Link {
  const child = Bun.spawn([process.execPath, ...BUN_FLAGS, join(import.meta.dir, "main.ts"), path, digest], {
    // In the project's directory it would run the preloads of that project's bunfig.toml.
    cwd: import.meta.dir,
    env: ENVIRONMENT,
    stdio: ["ignore", "ignore", "ignore"],
    windowsHide: true,
    ipc: (envelope) => events.received(envelope),
    onExit: (_child, code, signal) => events.died(`its process ended (${signal ?? `exit code ${code}`})`),
  });
  return {
    post: (envelope) => child.send(envelope),
    kill: () => child.kill("SIGKILL"),
    hold: (held) => (held ? child.ref() : child.unref()),
  };
}
