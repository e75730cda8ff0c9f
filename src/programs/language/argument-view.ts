import { type Arguments, type GivenOption, splitNames } from "./arguments.ts";

const optionSets = new Map<string, ReadonlySet<string>>();

/** What a table entry can ask about a command's arguments. */
export class ArgumentView {
  readonly name: string;
  readonly args: readonly string[];
  readonly operands: readonly string[];
  readonly dashesAt: number | undefined;
  readonly #options: readonly GivenOption[];

  constructor(parsed: Arguments) {
    this.name = parsed.name;
    this.args = parsed.args;
    this.operands = parsed.operands;
    this.dashesAt = parsed.dashesAt;
    this.#options = parsed.options;
  }

  has(options: string): boolean {
    return this.#options.some((given) => isAmong(given, options));
  }

  value(options: string): string | undefined {
    return this.values(options).at(-1);
  }

  values(options: string): string[] {
    return this.#options.flatMap((given) =>
      given.value !== undefined && isAmong(given, options) ? given.value : [],
    );
  }
}

function isAmong(given: GivenOption, options: string): boolean {
  const names = optionSets.get(options) ?? new Set(splitNames(options));
  optionSets.set(options, names);
  return (
    names.has(given.name) ||
    (given.mayAbbreviate === true && names.values().some((name) => name.startsWith(given.name)))
  );
}
