// The check that a Python module loads: `python -c "from shop import cart; print('ok')"`.

const IMPORT = /^(?:import ([\w., ]+)|from ([\w.]+) import ([\w, ]+))$/;
/** Any other value could be a secret setting. */
const PRINTS = /^print\((?:(?:'[^'\\]*'|"[^"\\]*"|\w[\w.]*\.__(?:version|file|name)__)(?:, ?|(?=\)$)))*\)$/;

/** The dotted names that the code imports, if it does nothing else but print that it has. */
export function onlyImported(code: string): string[] | undefined {
  const statements = code.split(/[;\n]/).map((statement) => statement.trim());
  const names: string[] = [];
  for (const statement of statements.filter((each) => each !== "" && !PRINTS.test(each))) {
    const [, modules, from, members = ""] = IMPORT.exec(statement) ?? [];
    const listed = (modules ?? members).split(",").map((name) => name.trim());
    // `import shop.wipe as print` would make a call of what only seems to print.
    if (!listed.every((name) => /^\w[\w.]*$/.test(name) && name !== "print")) return undefined;
    names.push(...listed.map((name) => (from ? `${from}.${name}` : name)));
  }
  return names.length > 0 ? names : undefined;
}
