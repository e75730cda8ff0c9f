// Chooses the judge's models among omp's.
import type { Model } from "@oh-my-pi/pi-ai";
import type { ModelChoice, ModelReply, ModelRequest, Panel } from "../../../shared/judge-protocol.ts";
import type { Models } from "../../bus/judge.ts";
import { NO_JUDGE } from "../../config/defaults.ts";
import type { Config, Tiers } from "../../config/settings.ts";
import type { ModelHost } from "./host.ts";
import type { Sender } from "./send.ts";
import { type Found, nameOf, Specs } from "./specs.ts";

export class HostModels implements Models {
  readonly #host: ModelHost;
  readonly #specs: Specs;
  /** Loaded with the first request, which many runs never make. */
  #sender: Promise<Sender> | undefined;
  /** The worker knows a model only by its name. */
  readonly #chosen = new Map<string, Model>();

  constructor(host: ModelHost) {
    this.#host = host;
    this.#specs = new Specs(host);
  }

  panel(config: Config): Panel {
    const tiers = config.semanticAdjudication;
    if (tiers) {
      const found = this.#tier2(tiers);
      const model = this.#choose(found && { ...found, thinking: "off" });
      return { mode: "tiered", model, role: tiers.tier2Role, timeoutMs: tiers.tier2TimeoutMs };
    }
    const {
      classifierMinConfidence: minConfidence,
      classifierFallbackModel,
      classifierFallbackMode,
    } = config;
    const model = this.#choose(this.#classifier(config));
    if (model?.kind === "chat" && minConfidence !== null) {
      this.#host.warn(
        `classifierMinConfidence has no effect with ${model.name}: only judgment models report a confidence.`,
      );
    }
    if (!classifierFallbackModel) return { mode: "classifier", model, minConfidence };
    const second = this.#find(classifierFallbackModel, "Until then there is no fallback model.");
    const fallback = { model: this.#choose(second), mode: classifierFallbackMode };
    return { mode: "classifier", model, minConfidence, fallback };
  }

  async send(request: ModelRequest, signal: AbortSignal): Promise<ModelReply> {
    const model = this.#chosen.get(request.model.name);
    if (!model) return { error: "it is not one of the chosen models" };
    this.#sender ??= import("./send.ts").then(({ Sender }) => new Sender(this.#host));
    return (await this.#sender).send(model, request, signal);
  }

  /** The chat models that the person is logged in to. */
  names(): string[] {
    return this.#host.context().models.list().map(nameOf);
  }

  /** Undefined unless the spec names a chat model that the person is logged in to. */
  fullName(spec: string): string | undefined {
    this.reset();
    const found = this.#specs.find(spec, "chat");
    return found && nameOf(found.model);
  }

  reset(): void {
    this.#specs.forget();
  }

  #classifier(config: Config): Found | undefined {
    const spec = this.#host.override()?.trim() || config.classifierModel?.trim();
    const named = spec ? this.#find(spec, "Until then the session's model is the judge.") : undefined;
    return named ?? this.#specs.session();
  }

  #tier2({ tier2Model, tier2Role }: Tiers): Found | undefined {
    if (tier2Model === NO_JUDGE) return undefined;
    const override = this.#host.override()?.trim();
    const named = override
      ? this.#find(override, `Until then ${tier2Model ?? `@${tier2Role}`} is the judge.`)
      : undefined;
    if (named?.kind === "chat") return named;
    if (named)
      this.#host.warn(
        `${nameOf(named.model)} is a judgment model, which tiered mode passes over. Name a chat model.`,
      );

    if (tier2Model) {
      // Nothing stands in for it: the person may have chosen it for where it runs.
      const chosen = this.#specs.find(tier2Model, "chat");
      if (!chosen)
        this.#host.warn(
          `The judge "${tier2Model}" cannot be used: ${this.#specs.remedy(tier2Model)} Until then you are asked instead.`,
        );
      return chosen;
    }
    const forRole = this.#specs.find(`@${tier2Role}`, "chat");
    if (forRole) return forRole;
    const session = this.#specs.session();
    const found = this.#specs.find("@smol", "chat") ?? session;
    if (found && session && nameOf(found.model) === nameOf(session.model)) {
      this.#host.warn(
        `The judge is the session's own model, ${nameOf(found.model)}, because @${tier2Role} names no chat model ` +
          `that you are logged in to. To choose another, use /verdict-judge.`,
      );
    }
    return found;
  }

  #find(spec: string, meanwhile: string): Found | undefined {
    const found = this.#specs.find(spec);
    if (!found)
      this.#host.warn(`The model "${spec}" cannot be used: ${this.#specs.remedy(spec)} ${meanwhile}`);
    return found;
  }

  #choose(found: Found | undefined): ModelChoice | undefined {
    if (!found) return undefined;
    const name = nameOf(found.model);
    this.#chosen.set(name, found.model);
    return { name, kind: found.kind, thinking: found.thinking ?? "off" };
  }
}
