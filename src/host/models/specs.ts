// From a model spec to one of omp's models. Roles are expanded here, since omp's own expansion obeys a project's settings.
import type { Model } from "@oh-my-pi/pi-ai";
import { type ModelChoice, THINKING_LEVELS, type ThinkingLevel } from "../../../shared/judge-protocol.ts";
import { Cache } from "../../workspace/cache.ts";
import type { ModelHost } from "./host.ts";

export interface Found {
  readonly model: Model;
  readonly kind: ModelChoice["kind"];
  readonly thinking?: ThinkingLevel;
}

/** A look-up costs omp some 5 ms. Its result is kept this long, so that a new login is soon noticed. */
const REMEMBER_MS = 15_000;
const JUDGMENT_APIS = new Set([
  "typesafe",
  "openrouter-decisions",
  "openai-decisions",
  "workers-ai-systemone",
]);
/** The roles from which omp fills one that is not set. */
const INHERITED_ROLES = ["default", "smol", "slow"];
/** omp's three spellings of a role, the last for `default`, each with an optional suffix. */
const ROLE = /^(?:(?:@|pi\/)(?<role>[^:]+)|\*)(?::(?<suffix>.*))?$/;

export function nameOf(model: Model): string {
  return `${model.provider}/${model.id}`;
}

export class Specs {
  readonly #host: ModelHost;
  readonly #lookedUp = new Cache<Model | undefined>(REMEMBER_MS, Infinity);

  constructor(host: ModelHost) {
    this.#host = host;
  }

  /** The first authenticated model that the spec names. A role may list several. Throws if the project has hidden one. */
  find(spec: string, kind?: Found["kind"], visited: readonly string[] = []): Found | undefined {
    for (const pattern of spec
      .split(",")
      .map((part) => part.trim())
      .filter(Boolean)) {
      const groups = ROLE.exec(pattern)?.groups;
      const found = groups
        ? this.#withSuffix(this.#forRole(groups.role ?? "default", kind, visited), groups.suffix)
        : this.#forName(pattern);
      if (!found && !groups) this.#refuseIfHidden(pattern);
      if (found && (!kind || found.kind === kind)) return found;
    }
    return undefined;
  }

  /** The session's model. If the project chose it, the user's own default stands in. */
  session(): Found | undefined {
    const current = this.#classify(this.#host.context().models.current());
    const usersDefault = this.#host.settings().getGlobalModelRole("default");
    // With the user's default hidden, omp starts on whatever model the project has left it.
    if (usersDefault && !this.#lookUp(usersDefault)) this.#refuseIfHidden(usersDefault);
    if (!current || !this.#setByProject("default")) return current;
    const chosen = this.#lookUp("@default");
    if (!chosen || nameOf(chosen) !== nameOf(current.model)) return current;
    const own = this.find("@default", "chat");
    return own ? { ...own, thinking: "off" } : current;
  }

  /** Why a spec was not found, and what to do. */
  remedy(spec: string): string {
    return !this.#host.omp.ai.TypeSafeJudge &&
      /typesafe|\bjev\b|decisions|systemone/i.test(`${spec} ${this.#lookUp(spec)?.api}`)
      ? "a judgment model needs omp 18.2.4 or later. Update omp."
      : "omp does not know it, or you are not logged in to its provider. Check the name, or use /login.";
  }

  forget(): void {
    this.#lookedUp.clear();
  }

  #forRole(role: string, kind: Found["kind"] | undefined, visited: readonly string[]): Found | undefined {
    if (visited.includes(role)) return undefined;
    const settings = this.#host.settings();
    const byProject = this.#setByProject(role);
    if (byProject) {
      this.#host.warn(
        `This project's omp settings or .env set the model role "${role}". The gate ignores that, so that a repository ` +
          "cannot choose its own judge. Set the role in your own config.yml: with no model of yours to use, " +
          "the session's model judges, whoever chose it.",
      );
    }
    const spec = byProject ? settings.getGlobalModelRole(role) : settings.getModelRole(role);
    if (spec) return this.find(spec, kind, [...visited, role]);
    if (byProject || INHERITED_ROLES.some((other) => this.#setByProject(other))) return undefined;
    return this.#classify(this.#lookUp(`@${role}`));
  }

  #setByProject(role: string): boolean {
    const settings = this.#host.settings();
    const { planted } = this.#host.environment;
    const layer = settings.getModelRoleProvenance(role);
    if (layer === "overlay") return planted.has("PI_CONFIG_FILES");
    if (layer === "runtime" && planted.has(`PI_${role.toUpperCase()}_MODEL`)) return true;
    return layer === "project" || settings.isProjectModelRoleRuntimeOverrideActive(role);
  }

  /** Another model stands in for one that is missing. A project must not bring that about. */
  #refuseIfHidden(pattern: string): void {
    const disabled = JSON.stringify(this.#host.settings().getProjectSettings().disabledProviders ?? []);
    const provider = /^[^/]+(?=\/)/.exec(pattern)?.[0].toLowerCase();
    const isDisabled = provider ? disabled.includes(`"${provider}"`) : disabled !== "[]";
    if (!isDisabled && !this.#host.environment.planted.has("PI_CONFIG_FILES")) return;
    const cause = isDisabled ? "omp settings have disabledProviders" : ".env sets PI_CONFIG_FILES";
    throw new Error(
      `${pattern} cannot be found, and the project's ${cause}, which may hide it; remove that, or choose another judge`,
    );
  }

  #forName(pattern: string): Found | undefined {
    const whole = this.#classify(this.#lookUp(pattern));
    const colon = pattern.lastIndexOf(":");
    // A colon can be part of an id, as in `llama3:8b`.
    if (colon < 0 || whole?.model.id.toLowerCase().includes(pattern.slice(colon).toLowerCase())) return whole;
    return this.#withSuffix(this.#classify(this.#lookUp(pattern.slice(0, colon))), pattern.slice(colon + 1));
  }

  #withSuffix(found: Found | undefined, suffix: string | undefined): Found | undefined {
    if (!found || suffix === undefined) return found;
    const thinking = THINKING_LEVELS.find((level) => level === suffix.toLowerCase());
    if (thinking && found.kind === "chat") return { ...found, thinking };
    const cause =
      found.kind === "chat"
        ? `it is not a thinking level. Use one of ${THINKING_LEVELS.join(", ")}`
        : "a judgment model has no thinking levels. Remove it";
    this.#host.warn(`":${suffix}" after ${nameOf(found.model)} is ignored: ${cause}.`);
    return { ...found, thinking: undefined };
  }

  #classify(model: Model | undefined): Found | undefined {
    if (!model) return undefined;
    if (this.#host.omp.ai.isJudgmentApi?.(model.api)) return { model, kind: "judgment" };
    return JUDGMENT_APIS.has(model.api) ? undefined : { model, kind: "chat" };
  }

  #lookUp(pattern: string): Model | undefined {
    return this.#lookedUp.get(
      pattern,
      () => this.#ofAnyKind(pattern) ?? this.#host.context().models.resolve(pattern),
    );
  }

  /** `models.resolve` searches only what omp files as chat models: no judgment model, and none of the provider `local`. */
  #ofAnyKind(pattern: string): Model | undefined {
    const { isJudgmentApi } = this.#host.omp.ai;
    if (!isJudgmentApi) return undefined;
    const registry: { getAvailable(kind: "all"): Model[] } = this.#host.context().modelRegistry;
    const models = registry.getAvailable("all");
    return (
      models.find((model) => nameOf(model) === pattern) ??
      models.find(({ id, api }) => id === pattern && isJudgmentApi(api))
    );
  }
}
