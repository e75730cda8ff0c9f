// The omp that the end-to-end tests, the demo and the benchmark drive.
import { readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf } from "../../shared/errors.ts";

const PACKAGE = "@oh-my-pi/pi-coding-agent";
/** The oldest supported one, which set-up installs. */
const INSTALLED = join(import.meta.dir, "../../node_modules", PACKAGE, "dist/cli.js");

export const OMP = locate(process.env.TEST_OMP || INSTALLED);

export function isOmpAtLeast(version: string): boolean {
  return Bun.semver.order(OMP.version, version) >= 0;
}

function locate(path: string): { cli: string; version: string; providers: string[] } {
  try {
    const cli = realpathSync(path);
    const { name, version } = readJson(join(dirname(cli), "../package.json"));
    if (name !== PACKAGE || !cli.endsWith("cli.js")) throw new Error("it is another file");
    const catalogue = readJson(Bun.resolveSync("@oh-my-pi/pi-catalog/models.json", dirname(cli)));
    const providers = ["ollama", "llama.cpp", "lm-studio", "charm-hyper", ...Object.keys(catalogue)];
    return { cli, version: String(version), providers };
  } catch (error) {
    const remedy = process.env.TEST_OMP
      ? `TEST_OMP must name the dist/cli.js of an installed ${PACKAGE}`
      : "Run `npm run setup`";
    throw new Error(`There is no omp at ${path} (${messageOf(error)}). ${remedy}.`);
  }
}

function readJson(path: string): Record<string, unknown> {
  return JSON.parse(readFileSync(path, "utf8"));
}
