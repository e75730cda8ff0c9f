// Reads a command's arguments as its table entry says that the program does.
import type { Behaviour, Program, Role, Traits } from "./program.ts";

export interface GivenOption {
  readonly name: string;
  readonly value?: string;
  /** The whole argument that holds the name. */
  readonly word: string;
  /** The argument after it, if that is its value or may be. */
  readonly next?: string;
  readonly isListed: boolean;
  readonly role?: Role;
  readonly behaviour?: Behaviour;
  /** It is not listed, and its program accepts abbreviations. */
  readonly mayAbbreviate?: boolean;
  /** It is not listed, so the word after it may be its value, and a later one the real subcommand. */
  readonly mayTakeSubcommand?: boolean;
}

export interface Arguments extends Traits {
  /** The entry that applies. Undefined for a subcommand that the table does not know. */
  readonly program: Program | undefined;
  readonly name: string;
  readonly args: readonly string[];
  readonly options: readonly GivenOption[];
  readonly operands: readonly string[];
  readonly dashesAt: number | undefined;
}

interface OptionRule {
  readonly takes: "value" | "attached" | "nothing";
  readonly role?: Role;
  readonly behaviour?: Behaviour;
}

/** An entry with its parents' options folded in and its names indexed. */
class Grammar {
  readonly program: Program;
  readonly syntax: Program["syntax"];
  readonly traits: Traits;
  readonly rules: Map<string, OptionRule>;
  readonly #subcommands: Map<string, Program>;
  readonly #children = new Map<Program, Grammar>();

  constructor(program: Program, parent?: Grammar) {
    this.program = program;
    this.syntax = program.syntax ?? parent?.syntax;
    this.traits = {
      openEnded: program.openEnded ?? parent?.traits.openEnded,
      usesNetwork: program.usesNetwork ?? parent?.traits.usesNetwork,
      runsProjectCode: program.runsProjectCode ?? parent?.traits.runsProjectCode,
      executesNothing: program.executesNothing ?? parent?.traits.executesNothing,
    };
    this.rules = new Map(parent?.rules);
    for (const listed of program.switches ? splitNames(program.switches) : []) {
      const isCluster = this.syntax !== "words" && !listed.startsWith("--");
      for (const name of isCluster ? [...listed.slice(1)].map((letter) => `-${letter}`) : [listed])
        this.rules.set(name, { takes: "nothing" });
    }
    for (const [name, role] of byName(program.options)) this.rules.set(name, { takes: "value", role });
    for (const [name, role] of byName(program.attached)) this.rules.set(name, { takes: "attached", role });
    for (const [name, behaviour] of byName(program.flags))
      this.rules.set(name, { takes: "nothing", behaviour });
    this.#subcommands = new Map(byName(program.subcommands));
  }

  subcommand(word: string): Grammar | undefined {
    return this.child(this.#subcommands.get(word));
  }

  child(program: Program | undefined): Grammar | undefined {
    if (program && !this.#children.has(program)) this.#children.set(program, new Grammar(program, this));
    return program && this.#children.get(program);
  }

  /** The listed option that a long name stands for, or else the name itself. */
  complete(name: string): string {
    if (this.rules.has(name)) return name;
    // Go's flags take one dash or two.
    const twin = name.startsWith("--") ? name.slice(1) : `-${name}`;
    if (this.syntax === "words") return this.rules.has(twin) ? twin : name;
    return (this.syntax === "gnu" && this.rules.keys().find((listed) => listed.startsWith(name))) || name;
  }
}

/** Options that take no value in any program. */
const BARE_FLAG = /^--(no-[\w-]+|verbose|quiet|silent|debug|offline|locked|frozen|recursive|parallel|help)$/;

const grammars = new Map<Program, Grammar>();

export function readArguments(name: string, args: readonly string[], program: Program): Arguments {
  const grammar = grammars.get(program) ?? new Grammar(program);
  grammars.set(program, grammar);
  return read(name, args, grammar, []);
}

function read(name: string, args: readonly string[], grammar: Grammar, options: GivenOption[]): Arguments {
  const { program, traits } = grammar;
  const operands: string[] = [];
  let dashesAt: number | undefined;
  let optionsEnded = grammar.syntax === "raw";
  for (let index = 0; index < args.length; index++) {
    const word = args[index] ?? "";
    if (!optionsEnded && word === "--") {
      optionsEnded = true;
      dashesAt = operands.length;
    } else if (!optionsEnded && word.length > 1 && word.startsWith("-")) {
      // Even where options are words, a path may be attached to a letter: `-I/usr/include`.
      const isLong = word.startsWith("--") || (grammar.syntax === "words" && !/^-\w[/.]/.test(word));
      if ((isLong ? readLong : readCluster)(word, args[index + 1], grammar, options)) index++;
    } else if (program.subcommands) {
      noteAmbiguity(args, index, options);
      const subcommand = grammar.subcommand(word);
      if (subcommand) return read(`${name} ${word}`, args.slice(index + 1), subcommand, options);
      const standIn = grammar.child(program.otherwise);
      if (standIn) return read(name, args.slice(index), standIn, options);
      return { program: undefined, name, args, options, operands: args.slice(index), dashesAt, ...traits };
    } else {
      operands.push(word);
      optionsEnded ||= program.optionsFirst === true;
    }
  }
  return { program, name, args, options, operands, dashesAt, ...traits };
}

function noteAmbiguity(args: readonly string[], index: number, options: GivenOption[]): void {
  const last = options.at(-1);
  if (!last || index === 0 || last.value !== undefined || last.isListed) return;
  if (BARE_FLAG.test(last.name) || args.slice(index + 1).every((word) => word.startsWith("-"))) return;
  options[options.length - 1] = { ...last, mayTakeSubcommand: true };
}

/** Each reader says whether it used up the next argument. */
function readLong(word: string, next: string | undefined, grammar: Grammar, into: GivenOption[]): boolean {
  const [spelled = "", attached] = word.split(/=(.*)/s);
  const name = grammar.complete(spelled);
  const rule = grammar.rules.get(name);
  const takesNext = attached === undefined && rule?.takes === "value";
  const mayTakeNext = attached === undefined && !rule && !next?.startsWith("-");
  into.push({
    name,
    value: takesNext ? next : attached,
    word,
    next: takesNext || mayTakeNext ? next : undefined,
    isListed: rule !== undefined && (rule.takes !== "nothing" || attached === undefined),
    role: rule?.role,
    behaviour: rule?.behaviour,
    mayAbbreviate: !rule && grammar.syntax === "gnu",
  });
  return takesNext;
}

function readCluster(word: string, next: string | undefined, grammar: Grammar, into: GivenOption[]): boolean {
  if (word.length > 2 && grammar.rules.has(word.split("=")[0] ?? "") && word[2] !== "=") {
    return readLong(word, next, grammar, into);
  }
  // The letters of a path are no options.
  const end = Math.max(2, word.search(/[^-\w]|$/));
  for (let index = 1; index < end; index++) {
    const name = `-${word[index]}`;
    const rule = grammar.rules.get(name);
    const rest = word.slice(index + 1);
    if (!rule || rule.takes === "nothing") {
      const value = (index === end - 1 && rest) || undefined;
      const mayTakeNext = !rule && rest === "" && !/^-/.test(next ?? "") && !/\d/.test(name);
      const isListed = rule !== undefined && value === undefined;
      into.push({
        name,
        value,
        word,
        next: mayTakeNext ? next : undefined,
        isListed,
        behaviour: rule?.behaviour,
      });
      continue;
    }
    const takesNext = rest === "" && rule.takes === "value";
    // Go's and Rust's parsers drop the sign in `-o=file`; GNU's keeps it.
    const attached = grammar.syntax === "gnu" || rest === "=" ? rest : rest.replace(/^=/, "");
    const value = takesNext ? next : attached || undefined;
    into.push({ name, value, word, next: takesNext ? next : undefined, isListed: true, role: rule.role });
    return takesNext;
  }
  return false;
}

/** One entry for each of the names in a key. */
export function byName<Value>(table: Readonly<Record<string, Value>> = {}): [string, Value][] {
  return Object.entries(table).flatMap(([names, value]) =>
    splitNames(names).map((name): [string, Value] => [name, value]),
  );
}

export function splitNames(names: string): string[] {
  return names.trim().split(/\s+/);
}
