// Lines that tell a build what to fetch. These tools install unasked, so an edit and a test run are an install.
import { anyCaseOf, anyOf } from "./language.ts";
import { ancestorsOf, type Line } from "./outline.ts";

interface Manifest {
  readonly name: RegExp;
  /** A line that names a package, or where packages come from. */
  readonly entry?: RegExp;
  /** A heading under which every line does. */
  readonly list?: RegExp;
}

const MANIFESTS: readonly Manifest[] = [
  {
    name: /(?:^|\/)(?:Cargo|pyproject|hatch|pixi|uv|[\w-]{1,80}\.versions)\.toml$/,
    entry: anyOf`^\s*[\w.-]*(?:dependencies|requires|index|index-url|find-links)(?![\w-]).*=.*\q ^\[.*dependencies\.[\w-]+\]`,
    list: anyOf`^\s*\[?[\w.-]*(?:dependenc|requires) ^\[.*[.-]dependencies ^\[+(?:tool\.\w+\.)?(?:patch|replace|sources?|index|libraries|plugins)\b`,
  },
  { name: /(?:^|\/)tox\.ini$/, entry: anyOf`^(?:deps|requires)\s*=\s*\S`, list: anyOf`^(?:deps|requires)\b` },
  { name: /(?:^|\/)pubspec(?:_overrides)?\.yaml$/, list: anyOf`^\w*dependenc` },
  {
    name: /(?:^|\/)\.pre-commit-config\.ya?ml$/,
    entry: anyOf`repo:\s(?!local|meta) additional_dependencies`,
    list: anyOf`additional_dependencies`,
  },
  {
    name: /(?:^|\/)pom\.xml$/,
    entry: anyOf`<artifactId> <\w*[rR]epository>`,
    list: anyOf`<\w*[rR]epository>`,
  },
  {
    name: /\.(?:gradle|gradle\.kts|sbt)$/,
    entry: anyOf`\q[\w.-]+\.[\w-]+:[\w.-]+[:"'] id\b.*\sversion\b maven\s*[{(] \q\s*[%]+\s*\q`,
    list: anyOf`maven\s*\{`,
  },
  { name: /-wrapper\.properties$/, entry: anyOf`^\s*(?:distribution|wrapper)Url` },
  {
    name: /(?:\.(?:\w\wproj|props|targets)|nuget\.config)$/i,
    entry: anyCaseOf`<\w*Package(?:Reference|Download)\b <Restore\w*Sources <add\s.*://`,
  },
  { name: /(?:^|\/)Package\.swift$/, entry: anyOf`\.package\((?!path:) \.binaryTarget\(` },
];

/** The project's own package, or one that another manifest chooses. */
const FETCHES_NOTHING = anyOf`workspace\s*=\s*true path\s*=\s*\q\.`;

/** Undefined for any other file. */
export function fetchTestFor(path: string): ((line: Line) => boolean) | undefined {
  const manifest = MANIFESTS.find(({ name }) => name.test(path));
  if (!manifest) return undefined;
  const { entry, list } = manifest;
  return (line) => {
    if (FETCHES_NOTHING.test(line.text)) return false;
    const isListed =
      /\w/.test(line.text) && ancestorsOf(line).some(({ text }) => list?.test(text.slice(0, 200)));
    return isListed || entry?.test(line.text) === true;
  };
}
