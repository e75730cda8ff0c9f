import { extname } from "node:path";
import { readVersion } from "../workspace/file-version.ts";
import { jsonc } from "../workspace/jsonc.ts";

/** The top-level values of one of omp's own files. Like omp, it takes an unreadable file for an empty one. */
export function readOmpFile(path: string, parse = parserFor(path)): Readonly<Record<string, unknown>> {
  const { bytes } = readVersion(path);
  if (!bytes) return {};
  try {
    return Object(parse(new TextDecoder().decode(bytes)));
  } catch {
    return {};
  }
}

function parserFor(path: string): (text: string) => unknown {
  const parsers = { ".yml": Bun.YAML.parse, ".yaml": Bun.YAML.parse, ".toml": Bun.TOML.parse };
  return parsers[extname(path) as keyof typeof parsers] ?? ((text: string) => jsonc().parse(text));
}
