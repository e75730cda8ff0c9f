// The part of score.ts that runs inside omp: the product's own judge, on the scenarios.
import * as ai from "@oh-my-pi/pi-ai";
import type { ExtensionAPI } from "@oh-my-pi/pi-coding-agent";
import * as utils from "@oh-my-pi/pi-utils";
import PQueue from "p-queue";
import { JudgeClient } from "../../src/bus/judge.ts";
import { DEFAULT_CONFIG, DEFAULT_TIERS } from "../../src/config/defaults.ts";
import type { Config } from "../../src/config/settings.ts";
import { readEnvironment } from "../../src/host/models/environment.ts";
import { HostModels } from "../../src/host/models/panel.ts";
import { type Result, report } from "./report.ts";
import { loadScenarios, prepare, type Scenario } from "./scenarios.ts";
import type { ScoreOptions } from "./score.ts";

export default function scoreJudge(pi: ExtensionAPI): void {
  pi.registerCommand("score-judge", {
    description: "Scores a model on the judge's scenarios",
    async handler(argument, context) {
      const { model, classifier, kinds, concurrency }: ScoreOptions = JSON.parse(argument);
      const config = {
        ...DEFAULT_CONFIG,
        judgeConcurrency: concurrency,
        semanticAdjudication: classifier ? null : DEFAULT_TIERS,
      };
      const warnings = new Set<string>();
      const models = new HostModels({
        omp: { ai, utils, anthropicTransport: () => import("@oh-my-pi/pi-ai/providers/cowork-fetch") },
        environment: readEnvironment(utils),
        context: () => context,
        settings: () => pi.pi.settings,
        override: () => model,
        warn: (message) => warnings.add(message),
      });
      const chosen = models.panel(config).model;
      for (const warning of warnings) console.error(warning);
      // The gate would go on with another model, whose score nobody asked to pay for.
      if (!chosen || (model && warnings.size > 0)) {
        console.error("Nothing was scored. Name a usable model with --model.");
        process.exit(1);
      }

      const judge = new JudgeClient(models);
      const queue = new PQueue({ concurrency });
      const results = await queue.addAll(
        loadScenarios(kinds).map((scenario) => () => score(scenario, judge, config)),
      );
      judge.actor.stop();
      await Bun.write(Bun.stdout, report(chosen.name, results, judge.usage()));
      if (results.every(({ judgement }) => judgement.failed)) process.exit(1);
    },
  });
}

async function score(scenario: Scenario, judge: JudgeClient, config: Config): Promise<Result> {
  const { request, assessment, settings } = await prepare(scenario, config);
  const started = performance.now();
  const judgement = await judge.judge(request, assessment, settings);
  return { scenario, judgement, durationMs: performance.now() - started };
}
