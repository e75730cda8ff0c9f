// Which table reads a file, by its name.

/** A longer file is not read. */
export const MAX_LENGTH = 1024 * 1024;

const byName = (names: string): RegExp => new RegExp(`(?:^|/)(?:${names})$`, "i");
const byExtension = (extensions: string): RegExp =>
  new RegExp(String.raw`\.(?:${extensions.trim().split(/\s+/).join("|")})$`, "i");

/** pytest runs the examples in these unasked. */
export const DOCTEST = byName(String.raw`test[^/]*\.txt`);

/** The first match wins. `none` is not code. */
const KINDS = [
  // Read by a CI service, an editor or another agent, and not by a build or a test.
  [
    "none",
    /(?:^|\/)\.(?:github|circleci|buildkite|vscode|idea|cursor|claude|gemini)\/.*\.(?:ya?ml|json|xml)$/,
  ],
  [
    "none",
    byName(String.raw`\.gitlab-ci\.yml|\.travis\.yml|azure-pipelines\.yml|Jenkinsfile|[\w-]+-lock\.\w+`),
  ],
  ["recipes", byName(String.raw`(?:GNU)?makefile(?:\.\w+)?|\.?justfile|[^/]+\.(?:mk|just)`)],
  ["dockerfile", byName(String.raw`(?:Docker|Container)file(?:\.[\w-]+)?|[^/]+\.dockerfile`)],
  ["cmake", byName(String.raw`CMakeLists\.txt|[^/]+\.cmake`)],
  ["ruby", byName("(?:Rake|Gem|Guard|Cap|Pod|Fast|Vagrant|Brew|Danger)file")],
  ["python", byName("SConstruct|SConscript|Snakefile|Tiltfile")],
  ["javascript", byExtension("[cm]?[jt]sx? vue svelte astro")],
  ["python", byExtension("py[iwx]? pth")],
  ["go", byExtension("go")],
  ["rust", byExtension("rs")],
  ["ruby", byExtension("rb rake gemspec ru")],
  ["php", byExtension("php phtml")],
  ["jvm", byExtension("java kts? gradle groovy scala sbt")],
  ["csharp", byExtension("csx? cake")],
  ["swift", byExtension("swift mm?")],
  ["c", byExtension("[ch] [ch]pp [ch]xx cc hh cu ino")],
  ["shell", byExtension("sh bash zsh ksh bats envrc command")],
  ["sql", byExtension("p?g?sql ddl cql")],
  ["none", byExtension("example sample lockb? sum mod snap map")],
  [
    "settings",
    byExtension(
      String.raw`ya?ml toml ini cfg conf properties env \w\wproj props targets config runsettings prisma xml\.dist`,
    ),
  ],
  [
    "settings",
    byName(
      String.raw`\.env\.[\w.-]+|\.\w+rc|\.rspec|Procfile|Pipfile|(?:pom|build|phpunit|persistence|hibernate|testng)[\w.-]*\.xml`,
    ),
  ],
  [
    "settings",
    byName(
      String.raw`(?:package|composer|deno|project|turbo|nx|nodemon|tasks|database|cypress|\.\w+rc|[\w.-]*(?:config|settings|env)[\w.-]*|config/[\w.-]+)\.json[c5]?`,
    ),
  ],
  [
    "none",
    byExtension(`
      mdx? markdown txt rst adoc org tex rtf pdf docx? xlsx? pptx? [ct]sv json[lc5]? ndjson xml plist log diff patch golden out po pot strings
      html? s?css sass less graphql gql proto png jpe?g gif webp avif svg ico bmp mp[34] mov wav webm woff2? [ot]tf eot zip gz tgz tar bz2 xz zst
      db sqlite3? parquet np[yz] onnx safetensors gguf h5 hdf5 arrow feather avro orc geojson pem crt key pub bak orig tmp sln resx tsbuildinfo`),
  ],
  ["shell", /(?:^|\/)\.(?:husky|githooks|git\/hooks)\/(?:_\/)?[\w-]+$/],
  ["none", byName(String.raw`\.[\w-]+`)],
] as const;

const INTERPRETERS = [
  ["shell", /\b(?:ba|z|k|da)?sh\b/],
  ["python", /\b(?:python|uv\b)/],
  ["javascript", /\b(?:node|bun|deno|tsx|zx)\b/],
  ["ruby", /\bruby\b/],
  ["php", /\bphp\b/],
] as const;

/** Binary files that a runtime or the system executes. Loading a pickle runs code too. */
const EXECUTED = byExtension(String.raw`
  so so\.[\d.]+ dylib bundle dll exe com node wasm [ao] r?lib obj class [jwea]ar dex apk beam ez py[cdoz] whl egg phar luac elc
  run appimage pkl pickle joblib dill pt ckpt`);
/** The first bytes of ELF, PE and WebAssembly files. */
const PROGRAM_START = /^(?:\x7fELF|MZ|\0asm)/;

export type Kind = (typeof KINDS)[number][0] | "unknown";

/** Whether the file may be code, which for a name without an extension only its text can tell. */
export function isCode(path: string): boolean {
  return DOCTEST.test(path) || kindOf(path, "#!") !== "none";
}

/** Whether the name says that it is code in a language that is read, and not settings. */
export function isSource(path: string): boolean {
  return !/^(none|unknown|settings)$/.test(kindOf(path, ""));
}

export function kindOf(path: string, text: string): Kind {
  if (DOCTEST.test(path) && text.includes(">>> ")) return "python";
  const shebang = /^\uFEFF?#!.{0,200}/.exec(text)?.[0];
  const named = KINDS.find(([, names]) => names.test(path));
  const isHook = named?.[0] === "shell" && shebang !== undefined;
  if (named && !isHook) return named[0];
  if (shebang !== undefined) return INTERPRETERS.find(([, name]) => name.test(shebang))?.[0] ?? "unknown";
  const isData = text.includes("\0") && !EXECUTED.test(path) && !PROGRAM_START.test(text);
  return /\.[^/]*$/.test(path) && !isData ? "unknown" : "none";
}
