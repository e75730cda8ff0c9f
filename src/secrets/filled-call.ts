// A call that holds placeholders, with their values put back: what will really run.

import { mapStrings, stringsIn } from "../../shared/strings.ts";
import type { Action, ToolCall } from "../action/action.ts";
import { shellLine } from "../effects/effects.ts";
import { type Objection, objection } from "../effects/objections.ts";
import { readText } from "../workspace/text-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { DAMAGED_PLACEHOLDER, PLACEHOLDER } from "./vault.ts";

const ANY_PLACEHOLDER = new RegExp(`${PLACEHOLDER.source}|${DAMAGED_PLACEHOLDER.source}`, "g");
/** Characters that mean the same in every kind of quotes, and outside them. */
const PLAIN_IN_SHELL = /^[\w+/=.,:@%^-]+$/;
const PLAIN_IN_CODE = /^[^'"`\\${}]+$/;
/** The gate goes on to work with these, so they must stay real. */
const KEPT_REAL = ["targets", "writes", "layout", "cwd", "shell"];

let describing: Promise<typeof import("../action/describe.ts")> | undefined;

/** Hiding starts with omp, before the tables of programs have loaded. */
export async function describe(call: ToolCall, workspace: Workspace): Promise<Action> {
  describing ??= import("../action/describe.ts");
  return (await describing).describe(call, workspace);
}

export interface Placeholders {
  valueBehind(placeholder: string): string | undefined;
  /** Looks for secrets in a file's text, so that their placeholders are known again. */
  learnFrom(text: string): Promise<unknown>;
}

export function placeholdersIn(input: unknown): string[] {
  return [...new Set(stringsIn(input).flatMap((text) => text.match(ANY_PLACEHOLDER) ?? []))];
}

export class FilledCall {
  /** Why it cannot run at all, whatever the settings. */
  readonly refusal: string | undefined;
  /** By placeholder. */
  readonly #values: ReadonlyMap<string, string>;

  constructor(values: ReadonlyMap<string, string> = new Map(), refusal?: string) {
    this.refusal = refusal;
    this.#values = values;
  }

  static async of(call: ToolCall, known: Placeholders, workspace: Workspace): Promise<FilledCall> {
    const placeholders = placeholdersIn(call.input);
    const isUnknown = (placeholder: string): boolean => known.valueBehind(placeholder) === undefined;
    if (placeholders.some(isUnknown)) {
      // One from an earlier process is found again in its file. Some files hold such text as it stands.
      const texts = textsOf(await describe(call, workspace));
      for (const text of texts) await known.learnFrom(text);
      const lost = placeholders.find((each) => isUnknown(each) && !texts.some((text) => text.includes(each)));
      if (lost)
        return refused(
          `the placeholder ${lost} cannot be filled in. Read its source again, and copy it exactly, with its $$ signs and no backslashes.`,
        );
    }
    const values = placeholders.map((each) => [each, known.valueBehind(each) ?? each] as const);
    const filled = new FilledCall(new Map(values.filter(([placeholder, value]) => value !== placeholder)));
    for (const [placeholder, value] of filled.#values) {
      if (!(await filled.#arrivesWhole(placeholder, value, call, workspace)))
        return refused(
          `the value behind ${placeholder} has characters that this code would change. Use the edit or write tool, or in a shell put it in single quotes.`,
        );
    }
    return filled;
  }

  get isEmpty(): boolean {
    return this.#values.size === 0;
  }

  fill<Input>(input: Input): Input {
    if (this.isEmpty) return input;
    return mapStrings(input, (text) => text.replace(PLACEHOLDER, (each) => this.#values.get(each) ?? each));
  }

  /** With an objection, if a value would go anywhere but where it is. */
  async describe(call: ToolCall, workspace: Workspace): Promise<Action> {
    const action = await describe({ ...call, input: this.fill(call.input) }, workspace);
    const found = this.isEmpty ? undefined : objectionTo(action, [...this.#values.values()]);
    return found ? { ...action, objections: [...action.objections, found] } : action;
  }

  /** Puts the placeholders back into whatever was worked out from the real call. */
  conceal<Value>(value: Value, keeps: readonly string[] = KEPT_REAL): Value {
    if (this.isEmpty) return value;
    const spellings = [...this.#values]
      .flatMap(([placeholder, secret]) => spellingsOf(secret).map((spelling) => ({ placeholder, spelling })))
      .sort((a, b) => b.spelling.length - a.spelling.length);
    const conceal = (text: string): string =>
      spellings.reduce(
        (rest, { placeholder, spelling }) => rest.replaceAll(spelling, () => placeholder),
        text,
      );
    return mapStrings(value, conceal, keeps);
  }

  /** The agent could not see the value, so it could not quote it. */
  async #arrivesWhole(
    placeholder: string,
    value: string,
    call: ToolCall,
    workspace: Workspace,
  ): Promise<boolean> {
    if (call.tool === "eval") return PLAIN_IN_CODE.test(value);
    if (call.tool !== "bash" || PLAIN_IN_SHELL.test(value)) return true;
    const command = String(Object(call.input).command);
    const unquoted = value.includes("'") ? command : command.replaceAll(`'${placeholder}'`, "");
    if (!unquoted.includes(placeholder)) return true;
    const { commands, targets } = await this.describe(call, workspace);
    const results = [...commands.flatMap(({ argv }) => argv), ...targets.map(({ effect }) => effect.content)];
    return results.some((text) => text?.includes(value));
  }
}

function refused(reason: string): FilledCall {
  return new FilledCall(new Map(), reason);
}

function spellingsOf(secret: string): string[] {
  return [secret, shellLine([` ${secret}`]).slice(2, -1), JSON.stringify(secret).slice(1, -1)];
}

/** Of the files that a call names. */
export function textsOf({ targets }: Action): string[] {
  return [...new Set(targets.map(({ real }) => real))].flatMap((path) => readText(path) ?? []);
}

function objectionTo(
  { kind, targets, activities }: Action,
  values: readonly string[],
): Objection | undefined {
  if (kind !== "file" || activities.has("uses-network") || targets.length === 0)
    return objection("carries-secret");
  const exposed = targets.find(({ access, real }) => {
    const text = access === "write" ? (readText(real) ?? "") : undefined;
    return text !== undefined && !values.every((value) => text.includes(value));
  });
  return exposed && objection("copies-secret", `it would copy a hidden secret into ${exposed.spelled}`);
}
