// Inline JavaScript that stands in for a file utility, as in scripts that must run on Windows too.

const MODULE = `["'](?:node:)?fs["']`;
const IMPORTS = new RegExp(
  String.raw`^(?:import (?:fs|\{[\w ,]+\}) from ${MODULE}|const (?:fs|\{[\w ,]+\}) ?= ?require\(${MODULE}\))$`,
);
const PATH = String.raw`("[\w./][\w./@+-]*"|'[\w./][\w./@+-]*')`;
const CALL = new RegExp(
  String.raw`^(?:fs\.|require\(${MODULE}\)\.)?(\w+)Sync\(${PATH}(?:, ?${PATH})?(?:, ?\{((?: ?(?:recursive|force): ?true,? ?)+)\})?\)$`,
);

/** The commands that do what the code does, if it only copies, makes and removes paths that it spells out. */
export function asFileCommands(code: string): string[][] | undefined {
  const statements = code.split(/[;\n]/).map((statement) => statement.trim());
  // `import { rmSync as mkdirSync }` would make one call pass for another.
  const calls = statements.filter((each) => each !== "" && !(IMPORTS.test(each) && !/\bas\b/.test(each)));
  const commands = calls.map(asCommand);
  return commands.length > 0 && commands.every((command) => command !== undefined) ? commands : undefined;
}

function asCommand(statement: string): string[] | undefined {
  const [, name, first = "", second, options = ""] = CALL.exec(statement) ?? [];
  const [path, destination] = [first.slice(1, -1), second?.slice(1, -1)];
  const isRecursive = options.includes("recursive");
  if (destination !== undefined)
    return name === "cp" || name === "copyFile"
      ? ["cp", isRecursive ? "-rT" : "-T", path, destination]
      : undefined;
  if (name === "mkdir") return ["mkdir", ...(isRecursive ? ["-p"] : []), path];
  return name === "rm" ? ["rm", ...(isRecursive ? ["-r"] : []), path] : undefined;
}
