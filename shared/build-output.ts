// Which paths a build can make again, by name. Paths are relative to the project.

/** Names that are never source. */
const CACHE =
  /^(node_modules|bower_components|__pycache__|\.(venv|tox|nox|next|nuxt|svelte-kit|astro|turbo|vite|parcel-cache|cache|gradle|dart_tool|nyc_output|(pytest|mypy|ruff)_cache|eslintcache|coverage|DS_Store)|[^/]+\.(egg-info|pyc|pyo|o|class|tsbuildinfo))$/;
/** Names that usually are output, though some projects keep source in them. */
const OUTPUT =
  /^(dist|build|_build|out|\.output|target|obj|coverage|htmlcov|venv|storybook-static|playwright-report|test-results|DerivedData|cmake-build-\w+|coverage\.(out|xml|html))$/;

/** Where package managers put what they fetch. People sometimes commit or change it. */
const INSTALLED = /(^|\/)(vendor|site-packages|Pods|deps|\.(bundle|direnv|yarn|pixi))(\/|$)/;

export function isInstalled(path: string): boolean {
  return INSTALLED.test(path);
}

/** Names that are source in one project and compiled in the next. Where git ignores them, they are compiled. */
export function mayBeCompiled(path: string): boolean {
  return /(^|\/)(bin|lib|esm|cjs)(\/|$)/.test(path);
}

export function isCacheName(name: string): boolean {
  return CACHE.test(name);
}

export function isCache(path: string): boolean {
  return path.split("/").some(isCacheName);
}

/** The leading part of the path that is named like build output, if any is. */
export function outputRoot(path: string): string | undefined {
  const segments = path.split("/");
  const index = segments.findIndex((segment) => OUTPUT.test(segment));
  return index === -1 ? undefined : segments.slice(0, index + 1).join("/");
}
