import { type Arguments, type GivenOption, splitNames } from "./arguments.ts";

const optionSets = new Map<string, ReadonlySet<string>>();

/** What a table entry can ask about a command's arguments. It remembers what was asked, to tell what was not. */
export class ArgumentView {
  readonly name: string;
  readonly dashesAt: number | undefined;
  protected readonly parsed: Arguments;
  readonly #asked = new Set<GivenOption>();
  #sawOperands = false;

  constructor(parsed: Arguments) {
    this.name = parsed.name;
    this.dashesAt = parsed.dashesAt;
    this.parsed = parsed;
  }

  get args(): readonly string[] {
    this.#sawOperands = true;
    return this.parsed.args;
  }

  get operands(): readonly string[] {
    this.#sawOperands = true;
    return this.parsed.operands;
  }

  has(options: string): boolean {
    return this.#find(options).length > 0;
  }

  value(options: string): string | undefined {
    return this.values(options).at(-1);
  }

  values(options: string): string[] {
    return this.#find(options).flatMap(({ value }) => value ?? []);
  }

  /** The words that the entry neither lists nor has looked at. */
  unaccounted(): Pick<Arguments, "options" | "operands"> {
    const { options, operands, program } = this.parsed;
    return {
      options: options.filter((given) => !given.isListed && !this.#asked.has(given)),
      operands: this.#sawOperands || program?.operands ? [] : operands,
    };
  }

  #find(options: string): GivenOption[] {
    const found = this.parsed.options.filter((given) => isAmong(given, options));
    // An entry that asks about a bare flag has not accounted for a value that is attached to it.
    for (const given of found) if (given.value === undefined) this.#asked.add(given);
    return found;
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
