// The plugin's entry, and the only module that imports omp's own packages: it hands them on.
// omp parses and rewrites every module that an entry names, types included, and at every start it parses an entry
// that has a relative import. So all of the gate's own modules lie behind computed paths.
import * as ai from "@oh-my-pi/pi-ai";
import type { ExtensionAPI } from "@oh-my-pi/pi-coding-agent";
import * as tui from "@oh-my-pi/pi-tui";
import * as utils from "@oh-my-pi/pi-utils";

export default async function ompVerdict(pi: ExtensionAPI): Promise<void> {
  try {
    const packages: typeof import("../shared/packages.ts") = await import(
      `${import.meta.dir}/../shared/packages.ts`
    );
    packages.resolvePackages();
    const { register }: typeof import("./host/plugin.ts") = await import(`${import.meta.dir}/host/plugin.ts`);
    const loading: typeof import("./host/loading.ts") = await import(`${import.meta.dir}/host/loading.ts`);
    if (!loading.IS_PRINTING) await loading.loadChecks();
    // @ts-expect-error omp 18.2.3, whose types these are, has no registry of settings.
    const settingsRegistry = once(() => import("@oh-my-pi/pi-coding-agent/config/registry"));
    const discovery = () => import("@oh-my-pi/pi-coding-agent/capability");
    const secrets = () => import("@oh-my-pi/pi-coding-agent/secrets");
    const mcp = once(() => import("@oh-my-pi/pi-coding-agent/mcp/manager"));
    const shellSnapshots = once(() => import("@oh-my-pi/pi-coding-agent/utils/shell-snapshot"));
    const anthropicTransport = once(() => import("@oh-my-pi/pi-ai/providers/cowork-fetch"));
    register(pi, {
      agent: pi.pi,
      ai,
      tui,
      utils,
      anthropicTransport,
      settingsRegistry,
      discovery,
      secrets,
      mcp,
      shellSnapshots,
    });
  } catch (error) {
    await stayClosed(pi, String(error));
  }
}

/** For a module that every call needs: each `import()` would resolve its name again. */
function once<Module>(load: () => Promise<Module>): () => Promise<Module> {
  let loaded: Promise<Module> | undefined;
  return () => {
    loaded ??= load();
    return loaded;
  };
}

/** To throw would leave omp ungated when this file was loaded alone, as by `omp --extension`. */
async function stayClosed(pi: ExtensionAPI, cause: string): Promise<void> {
  const latch: typeof import("./latch.ts") = await import(`${import.meta.dir}/latch.ts`);
  latch.default(pi);
  const message = `omp-verdict ${latch.didNotLoad(cause)}`;
  pi.on("session_start", (_event, context) => {
    if (context.mode === "tui") context.ui.notify(message, "error");
    else process.stderr.write(`${message}\n`);
  });
}
