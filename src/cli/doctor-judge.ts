// What omp's own files say about the judge. Only omp knows whether the user is logged in to it.
import { join } from "node:path";
import { NO_JUDGE } from "../config/defaults.ts";
import type { Config } from "../config/settings.ts";
import { readOmpFile } from "../omp/read-file.ts";
import type { Diagnosis } from "./doctor.ts";

const CHOOSE = "In omp, run /verdict-judge and choose a model.";

export function checkChoiceOfJudge(config: Config, agentDir: string): Diagnosis {
  const tiers = config.semanticAdjudication;
  if (tiers?.tier2Model === NO_JUDGE)
    return { state: "ok", text: "There is none, so what is not settled locally is put to you" };
  const { modelRoles, disabledProviders } = readOmpFile(join(agentDir, "config.yml"));
  const roles: Record<string, unknown> = Object(modelRoles);
  if (tiers && !tiers.tier2Model && tiers.tier2Role.includes("/") && !roles[tiers.tier2Role]) {
    const text = `tier2Role is ${tiers.tier2Role}, which is a model and not a role.`;
    return { state: "problem", text, fix: `In omp, run: /verdict-judge ${tiers.tier2Role}` };
  }
  const named = tiers ? (tiers.tier2Model ?? roles[tiers.tier2Role] ?? roles.smol) : config.classifierModel;
  if (!named)
    return {
      state: "note",
      text: "None is chosen, so omp's small model or the agent's own judges.",
      fix: CHOOSE,
    };

  const spec = String(named).replace(/^@([\w-]+)$/, (alias, role: string) => String(roles[role] ?? alias));
  const fault = faultOf(spec, [disabledProviders].flat(), agentDir);
  if (fault) return { state: "problem", text: `${spec} cannot judge: ${fault}.`, fix: CHOOSE };
  return { state: "ok", text: `${spec}; /smart-approve status shows whether you are logged in to it` };
}

/** Only for one model that is named in full. omp resolves a list or a part of a name. */
function faultOf(spec: string, disabledProviders: readonly unknown[], agentDir: string): string | undefined {
  const [, provider = "", id = ""] = /^([^/,]+)\/([^,]+)$/.exec(spec) ?? [];
  if (disabledProviders.includes(provider)) return `omp's config.yml has ${provider} in disabledProviders`;
  const { api, discovery, models } = Object(
    Object(readOmpFile(join(agentDir, "models.yml")).providers)[provider],
  );
  if (!api || discovery || !Array.isArray(models)) return undefined;
  const isListed = models.some((model) => id === model?.id || id.startsWith(`${model?.id}:`));
  return isListed ? undefined : `omp's models.yml lists no ${id} for ${provider}`;
}
