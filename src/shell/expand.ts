import {
  forEachChild,
  type HereDoc,
  type ParsedScript,
  type SyntaxNode,
  type Word,
  type WordPart,
} from "unbash";
import { isLiteral, isUnbounded, obscure, TOKEN, UNKNOWN } from "../effects/markers.ts";
import { evaluate } from "./arithmetic.ts";
import { expandBraces } from "./braces.ts";
import { lookUp } from "./environment.ts";
import { type Frame, Output, shared, subshell } from "./frame.ts";
import { type Expanding, parameterValues, variableValues } from "./parameters.ts";
import { mayBeOn, type Scope, setOption } from "./scope.ts";
import { markAltered } from "./search-output.ts";

const MAX_BRACE_DEPTH = 64;

/** Expands the words of one command, and follows the commands that are substituted into them. */
export class Expansion implements Expanding {
  scope: Scope;
  readonly frame: Frame;
  /** An unquoted expansion had unknown text, which may add any words. */
  splits = false;
  /** A command's output went into a word. */
  substitutes = false;
  /** The last such command failed. */
  failed = false;
  /** `${name:?}` found no value. */
  aborts = false;

  constructor(scope: Scope, frame: Frame) {
    this.scope = scope;
    this.frame = frame;
  }

  /** Appends the arguments that a word becomes. Globs stay as they are, for the workspace to match. */
  fields(word: Word, into: string[], braceDepth = 0): string[] {
    const { parts } = word;
    this.frame.recorder.spendOn([word.text]);
    if (!parts) {
      into.push(this.#withTilde(word.text, word.value));
      return into;
    }
    const variants = expandBraces(word);
    if (variants) {
      this.frame.recorder.spend(braceDepth > MAX_BRACE_DEPTH ? Infinity : variants.length);
      this.frame.recorder.spendOn(variants.map(({ text }) => text));
      for (const variant of variants) this.fields(variant, into, braceDepth + 1);
      return into;
    }

    let field: string | undefined;
    const append = (pieces: readonly string[], keepsEmpty: boolean): void => {
      pieces.forEach((piece, index) => {
        if (index > 0 && field !== undefined) into.push(field);
        if (index > 0) field = undefined;
        if (keepsEmpty || piece !== "") field = (field ?? "") + piece;
      });
    };
    parts.forEach((part, index) => {
      if (part.type === "DoubleQuoted" || part.type === "LocaleString") {
        if (!/^"\$(@|\{(@|\w+\[@\])\})"$/.test(part.text)) field ??= "";
        for (const child of part.parts) append(this.#values(child), true);
      } else if (/^(Simple|Parameter|Command)Expansion$/.test(part.type)) {
        append(this.#split(this.#values(part).join(" ")), false);
      } else {
        append([this.#plain(part, index, parts)], true);
      }
    });
    if (field === undefined) return into;
    // The shell lists a directory to match a glob, whatever the command then does with the names.
    if (field.includes("/") && parts.some(({ type }) => type === "Glob"))
      this.frame.recorder.touch("name", field, this.scope.cwd);
    into.push(field);
    return into;
  }

  /** A word where the shell does not split it, as in an assignment. */
  text(word: Word): string {
    const { parts } = word;
    if (!parts) return this.#withTilde(word.text, word.value);
    return parts.map((part, index) => this.#plain(part, index, parts)).join("");
  }

  hereDocument({ body, delimiter, operator }: HereDoc): string {
    const unescaped = delimiter?.quoted ? body.text : body.text.replace(/\\([$`\\])|\\\n/g, "$1");
    const text = body.parts ? this.#join(body.parts) : unescaped;
    return operator === "<<-" ? text.replace(/^\t+/gm, "") : text;
  }

  /** Follows an arithmetic expression. */
  arithmetic(expression: SyntaxNode | undefined): void {
    const pieces: string[] = [];
    const collect = (node: SyntaxNode): void => {
      if (node.type === "ArithmeticCommandExpansion") pieces.push(this.#capture(node.script));
      else if (node.type === "ArithmeticWord")
        pieces.push(node.parts ? this.#join(node.parts) : this.#bare(node.value));
      else {
        if ("operator" in node) pieces.push(node.operator);
        forEachChild(node, collect);
      }
    };
    if (expression) collect(expression);
    this.scope = evaluate(pieces.join(" "), this.scope, this.frame);
  }

  /** In arithmetic the parser leaves a lone `$name` as text. */
  #bare(text: string): string {
    return text.replace(/\$\{?(\w+|[#?$!])\}?/g, (_, name: string) => variableValues(name, this).join(" "));
  }

  #plain(part: WordPart, index: number, parts: readonly WordPart[]): string {
    const leads = index === 0 && part.type === "Literal" && (parts.length === 1 || part.text.includes("/"));
    return leads ? this.#withTilde(part.text, part.value) : this.#values(part).join(" ");
  }

  #join(parts: readonly WordPart[]): string {
    return parts.map((part) => this.#values(part).join(" ")).join("");
  }

  #values(part: WordPart): readonly string[] {
    switch (part.type) {
      case "Literal":
      case "SingleQuoted":
        return [part.value];
      case "AnsiCQuoted":
        if (!isLiteral(part.value))
          this.frame.recorder.unknown("an escape spells a reserved character", true);
        return [part.value.replace(/\0.*/s, "")];
      case "DoubleQuoted":
      case "LocaleString":
        return [this.#join(part.parts)];
      case "Glob":
      case "ExtendedGlob":
      case "BraceExpansion":
        return [isUnbounded(this.#join(part.parts ?? [])) || part.text.includes("$") ? UNKNOWN : part.text];
      case "SimpleExpansion":
        return this.#charged(variableValues(part.text.slice(1), this));
      case "ParameterExpansion":
        return this.#charged(parameterValues(part, this));
      case "CommandExpansion":
        // `${ command; }` runs in this very shell, and what it changes there is not followed.
        if (part.text.startsWith("${"))
          this.frame.recorder.unknown(`${part.text} can change the shell`, true);
        return this.#charged([this.#capture(part.script).replace(/(?<!\n)\n+$/, "")]);
      case "ArithmeticExpansion":
        this.arithmetic(part.expression);
        return [TOKEN];
      case "ProcessSubstitution": {
        const output = this.#capture(
          part.script,
          part.operator === ">" ? obscure(this.frame.stdin ?? "") : undefined,
        );
        if (part.operator === ">") this.frame.stdout.add(output, true);
        return [this.frame.recorder.writes.pipe(output)];
      }
    }
  }

  #charged(values: readonly string[]): readonly string[] {
    this.frame.recorder.spendOn(values);
    return values;
  }

  #capture(script: ParsedScript | undefined, stdin = shared(this.frame.stdin)): string {
    this.substitutes = true;
    const stdout = new Output();
    const steps: string[] = [];
    const { files } = this.frame.recorder.effects;
    const firstFile = files.length;
    // A substitution does not inherit `set -e`.
    const scope = mayBeOn("errexit", this.scope) ? setOption(this.scope, "errexit", false) : this.scope;
    const { ok } = this.frame.interpreter.script(script, scope, {
      ...subshell(this.frame),
      stdin,
      stdout,
      conditional: false,
      steps,
    });
    markAltered(files, firstFile);
    this.failed = this.frame.failing !== undefined && ok.length === 0;
    if (!isUnbounded(stdout.text)) for (const step of steps) this.frame.fallible.add(step);
    return stdout.text;
  }

  #split(value: string): string[] {
    const known = this.scope.variables.has("IFS") ? obscure(value) : value;
    if (isUnbounded(known)) this.splits = true;
    return known.split(/[ \t\n]+/);
  }

  #withTilde(raw: string, value: string): string {
    if (!raw.includes("~")) return value;
    const [prefix, assigned = "", user] =
      /^(\w+=)?~([\w.+-]*)(?=\/|$)/.exec(raw.replaceAll("\\\n", "")) ?? [];
    if (prefix === undefined || user === undefined) return value;
    const name = user === "+" ? "PWD" : user === "" ? "HOME" : undefined;
    const othersHome = /^[+-]|^\d/.test(user) ? UNKNOWN : user === "root" ? "/root" : `/home/${user}`;
    const directory = name ? (lookUp(name, this.scope, this.frame)?.[0] ?? UNKNOWN) : othersHome;
    return assigned + directory + value.slice(prefix.length);
  }
}
