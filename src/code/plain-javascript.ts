// Inline JavaScript that only computes, prints, and reads files that it names.
import type { PlainCode } from "./plain-code.ts";

const OPENS =
  /\brequire\((["'])(?:(?<path>\.[\w./-]+\.json)|(?<manifest>(?:@[\w-]+\/)?\w[\w.-]*\/package\.json))\1\)|(?:\brequire\(["'](?:node:)?fs["']\)|\bfs)\.readFileSync\(\s*(?:0|(["'])(?<file>[\w./@+-]+)\4)\s*(?:,\s*["']utf-?8["']\s*)?\)/g;
/** `node -e` has every built-in module at hand under its own name, so these add nothing. */
const NAMES_MODULE =
  /\b(?:const|let|var) fs ?= ?require\(["'](?:node:)?fs["']\)(?=[;\n])|\brequire\(["'](?:node:)?(?:path|url|util|assert|crypto)["']\)/g;
const TERMINAL_ESCAPE = /\\(?:x|u00)1b/gi;
const REFUSED =
  /\b(require|import|module|eval|Function|constructor|global\w*|this|self|Bun|Deno|fetch|WebSocket|EventSource|Worker|fs|os|vm|v8|net|tls|dns|https?2?|dgram|cluster|repl|inspector|sqlite|wasi|child_process|worker_threads|ffi|jsc|undici|ws|trace_events|setEngine)\b|\bprocess\b(?!\.(std(in|out|err)|argv|exit\w*|version\w*|platform|arch|cwd)\b)|\\[ux]|\$`|["'`]\s*\+\s*["'`]|atob|fromC|Buffer/;

export function plainJavaScript(code: string): PlainCode | undefined {
  const rest = code.replace(OPENS, "input()").replace(NAMES_MODULE, "input()").replace(TERMINAL_ESCAPE, " ");
  if (REFUSED.test(rest.normalize("NFKC"))) return undefined;
  const reads = [...code.matchAll(OPENS)].flatMap(({ groups: { path, file, manifest } = {} }) =>
    manifest ? `node_modules/${manifest}` : (path ?? file ?? []),
  );
  return { rest, reads, edits: [], makes: [] };
}
