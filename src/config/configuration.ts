import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { auditDirectory, copiesDirectory, storeDirectory } from "../../shared/store-file.ts";
import { type Disabler, possibleDisablers, projectDisablers } from "../omp/disablers.ts";
import {
  configFile,
  expandHome,
  findPluginsDir,
  PACKAGE_NAME,
  PACKAGE_ROOT,
  userPolicyFile,
} from "../omp/locations.ts";
import { realPath } from "../workspace/real-path.ts";
import { findRepository } from "../workspace/repository.ts";
import { codeDirectories, isWorkedOn } from "./gate-code.ts";
import { withCopies } from "./isolated-checkouts.ts";
import { misnamed, type Policy, readPolicy, readRunPolicy } from "./policy/read.ts";
import { policyDirectories, TeamPolicy } from "./policy/team.ts";
import { readConfig } from "./read-config.ts";
import type { Config, PathForms, PolicyRule, Settings } from "./settings.ts";
import { UserFile } from "./user-file.ts";

interface ConfigurationOptions {
  readonly agentDir: string;
  /**
   * The main agent's directory. Its team policy binds every subagent, and relative `denyPaths` start there.
   * An editor has a main agent for each thread, which names its own project in every request.
   */
  readonly project?: string;
  /** The value of `--auto-mode-policy`. */
  readonly runPolicy?: string;
  /** The file of `--auto-mode-report`, which no agent may change. */
  readonly runReport?: string;
  /** Loaded by `--extension` or `--trusted-extension`, so that no project file can drop the gate. */
  readonly pinned?: boolean;
  /** Given each distinct warning once, those found together in one message. It may run in the constructor. */
  readonly warn?: (message: string) => void;
  readonly home?: string;
  readonly pluginsDir?: string;
  readonly packageRoot?: string;
}

/** All that the user and the team have set. It only reads; the guard decides when a change takes force. */
export class Configuration {
  readonly agentDir: string;
  readonly project: string | undefined;
  readonly packageRoot: string;
  /** The project is the gate's own checkout, whose code is then not guarded. */
  readonly developing: boolean;
  readonly configFile: UserFile<Config>;
  readonly policyFiles: readonly UserFile<Policy>[];
  readonly #options: ConfigurationOptions;
  readonly #home: string;
  readonly #pluginsDir: string;
  readonly #teamPolicies = new Map<string, TeamPolicy>();
  readonly #byProject = new Map<string | undefined, Settings>();
  /** Keyed by `placeOf`. */
  readonly #byDirectory = new Map<string, Settings>();
  /** A path is resolved once, so that a link that is changed later cannot move what it protects. */
  readonly #forms = new Map<string, PathForms>();
  readonly #warned = new Set<string>();
  #code: readonly string[] | undefined;

  constructor(options: ConfigurationOptions) {
    this.#options = options;
    this.#home = options.home ?? homedir();
    this.#pluginsDir = options.pluginsDir ?? findPluginsDir(process.env, this.#home);
    this.agentDir = options.agentDir;
    this.project = options.project;
    this.packageRoot = options.packageRoot ?? PACKAGE_ROOT;
    this.developing = this.project !== undefined && isWorkedOn(this.packageRoot, this.project);
    const changed = (warnings: readonly string[]): void => {
      this.#byProject.clear();
      this.#byDirectory.clear();
      this.#warn(warnings);
    };
    this.configFile = new UserFile(configFile(this.agentDir), readConfig, changed);
    const policies = [new UserFile(userPolicyFile(this.agentDir), readPolicy, changed)];
    if (options.runPolicy !== undefined)
      policies.push(new UserFile(this.#formsOf(options.runPolicy).spelled, readRunPolicy, changed));
    this.policyFiles = policies;
    this.#warn(misnamed(userPolicyFile(this.agentDir)));
  }

  get config(): Config {
    return this.configFile.value;
  }

  settings(cwd: string, project = this.project): Settings {
    return this.#byDirectory.get(placeOf(cwd, project)) ?? this.#assemble(cwd, project);
  }

  /** The files that `rereadProject` looks at. Most of them do not exist. */
  projectFiles(cwd: string, project = this.project): { policies: string[]; disablers: string[] } {
    return {
      policies: this.#policiesBinding(cwd, project).map(({ path }) => path),
      disablers: startingPoints(cwd).flatMap(possibleDisablers),
    };
  }

  rereadProject(cwd: string, project = this.project): void {
    for (const policy of this.#policiesBinding(cwd, project)) {
      const warnings = policy.reread();
      if (warnings) this.#byDirectory.clear();
      this.#warn(warnings ?? []);
    }
    this.#assemble(cwd, project);
  }

  /** For a new session: gives again the warnings that still hold. */
  warnAgain(cwd: string, project = this.project): void {
    this.#warned.clear();
    this.#warnOfDeadRules(this.#byProject.get(project) ?? this.#assembleCommon(project));
    const files = [this.configFile, ...this.policyFiles];
    this.#warn([
      ...files.flatMap((file) => file.read(file.version).warnings),
      ...misnamed(userPolicyFile(this.agentDir)),
      ...this.#policiesBinding(cwd, project).flatMap(({ path, warnings }) => [
        ...warnings,
        ...misnamed(path),
      ]),
    ]);
    this.rereadProject(cwd, project);
  }

  #assemble(cwd: string, project: string | undefined): Settings {
    const common = this.#byProject.get(project) ?? this.#assembleCommon(project);
    if (!this.#byProject.has(project)) this.#warnOfDeadRules(common);
    this.#byProject.set(project, common);
    const team = this.#teamRules(cwd, project);
    const [disabler] = this.#disablers(cwd);
    const broken = common.broken ?? team.broken;
    if (broken)
      this.#warn([`${broken}. Until that is mended, every call is asked, or denied with nobody to ask.`]);

    const worksOnGate = isWorkedOn(this.packageRoot, project ?? cwd);
    const guarded = [...common.ownFiles.guarded, ...(worksOnGate ? [] : this.#codeForms())];
    const rules = team.rules.length > 0 ? [...common.rules, ...team.rules] : common.rules;
    const settings: Settings = {
      ...common,
      ...withCopies({ ...common, rules }, { project: project ?? cwd, cwd, home: this.#home }),
      ownFiles: { ...common.ownFiles, guarded, droppedBy: disabler?.path },
      broken,
    };
    this.#byDirectory.set(placeOf(cwd, project), settings);
    return settings;
  }

  /** What is the same for every agent of a project. */
  #assembleCommon(project: string | undefined): Settings {
    const { agentDir, config, policyFiles } = this;
    const files = [this.configFile, ...policyFiles];
    const bundle = config.semanticAdjudication?.tier1Lancet.modelPath;
    const optional = [bundle, this.#options.runReport].flatMap((path) => path || []);
    const guarded = [...files.map(({ path }) => path), storeDirectory(agentDir), ...optional];
    return {
      config,
      rules: policyFiles.flatMap(({ value }) => value.rules),
      context: policyFiles.flatMap(({ value }) => value.context ?? []).join("\n") || undefined,
      protectedPaths: config.denyPaths.map((path) => this.#formsOf(path, project)),
      ownFiles: {
        pluginsDir: this.#formsOf(this.#pluginsDir),
        guarded: guarded.map((path) => this.#formsOf(path)),
        closed: [auditDirectory(agentDir), copiesDirectory(agentDir)].map((path) => this.#formsOf(path)),
      },
      broken: files.find((file) => file.broken)?.broken,
    };
  }

  #warnOfDeadRules(settings: Settings): void {
    if (settings.config.allow.length === 0 && settings.rules.every(({ verdict }) => verdict !== "allow"))
      return;
    // Most people have no allow rules, and never wait for this to load.
    const { deadRuleWarnings }: typeof import("./policy/dead-rules.ts") = require("./policy/dead-rules.ts");
    const machine = { home: this.#home, agentDir: this.agentDir };
    this.#warn(deadRuleWarnings(settings, this.configFile.path, machine));
  }

  #teamRules(cwd: string, project: string | undefined): { rules: PolicyRule[]; broken: string | undefined } {
    const policies = this.#policiesBinding(cwd, project);
    return {
      rules: policies.flatMap((policy) => policy.rulesFor(cwd)),
      broken: policies.find((policy) => policy.broken)?.broken,
    };
  }

  #policiesOver(cwd: string): TeamPolicy[] {
    return policyDirectories(cwd, this.#home).map((directory) => {
      const known = this.#teamPolicies.get(directory);
      if (known) return known;
      const policy = new TeamPolicy(directory);
      this.#teamPolicies.set(directory, policy);
      this.#warn([...(policy.reread() ?? []), ...misnamed(policy.path)]);
      return policy;
    });
  }

  #policiesBinding(cwd: string, project: string | undefined): TeamPolicy[] {
    return [...new Set([...this.#policiesOver(cwd), ...this.#policiesOver(project ?? cwd)])];
  }

  #disablers(cwd: string): Disabler[] {
    const found = this.#options.pinned ? [] : startingPoints(cwd).flatMap(projectDisablers);
    this.#warn(
      found.map(({ path, problem, fix }) => `${path} ${problem}, so omp would start here ungated. ${fix}`),
    );
    return found;
  }

  #codeForms(): PathForms[] {
    const link = join(this.#pluginsDir, "node_modules", PACKAGE_NAME);
    this.#code ??= [...codeDirectories(this.packageRoot), link];
    return this.#code.map((path) => this.#formsOf(path));
  }

  #formsOf(path: string, project = this.project): PathForms {
    const spelled = resolve(project ?? ".", expandHome(path, this.#home));
    const forms = this.#forms.get(spelled) ?? { spelled, real: realPath(spelled) };
    this.#forms.set(spelled, forms);
    return forms;
  }

  #warn(warnings: readonly string[]): void {
    const fresh = warnings.filter((warning) => !this.#warned.has(warning));
    for (const warning of fresh) this.#warned.add(warning);
    if (fresh.length > 0) this.#options.warn?.(fresh.join("\n"));
  }
}

function placeOf(cwd: string, project: string | undefined): string {
  return `${project}\0${cwd}`;
}

/** omp starts again in `cwd`, and an isolated subagent starts in a copy of the checkout's root. */
function startingPoints(cwd: string): string[] {
  return [...new Set([cwd, findRepository(cwd)?.root ?? cwd])];
}
