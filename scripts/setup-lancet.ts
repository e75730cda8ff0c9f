#!/usr/bin/env bun
// Downloads LANCET-Nano, the larger of the two Tier 1 models.
import { homedir } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../shared/errors.ts";
import { DEFAULT_TIERS } from "../src/config/defaults.ts";
import { expandHome } from "../src/omp/locations.ts";
import { install, verify } from "../workers/triage/lancet/install.ts";
import { LANCET_RELEASE, type LancetRelease } from "../workers/triage/lancet/release.ts";

const DEFAULT_DIRECTORY = DEFAULT_TIERS.tier1Lancet.modelPath;
const BAR_WIDTH = 30;

const USAGE = `Usage: bun run setup:lancet [--dir DIR] [--check | --force]

  --dir DIR  Where the bundle goes. It must match modelPath in the config. Default: ${DEFAULT_DIRECTORY}
  --check    Verify the bundle, with no network.
  --force    Download it again even if it is in order.`;

interface Options {
  readonly directory: string;
  readonly check: boolean;
  readonly force: boolean;
  readonly help: boolean;
}

/** Gives the exit status: 1 if the bundle is not in order or the download failed, 2 for bad arguments. */
export async function setupLancet(args: string[], release: LancetRelease): Promise<number> {
  let options: Options;
  try {
    options = parseOptions(args);
  } catch (error) {
    console.error(`${messageOf(error)}\n\n${USAGE}`);
    return 2;
  }
  const { directory, check, force, help } = options;
  if (help) {
    console.log(USAGE);
    return 0;
  }
  if (force) return download(directory, release);

  const fault = await verify(directory, release).catch(messageOf);
  if (fault === undefined) {
    console.log(`${release.name} is in order in ${directory}.`);
    return 0;
  }
  if (!check) return download(directory, release);
  console.error(`${release.name} is not in order: ${fault}. Run this again without --check to download it.`);
  return 1;
}

function parseOptions(args: string[]): Options {
  const flag = { type: "boolean", default: false } as const;
  const { dir, check, force, help } = parseArgs({
    args,
    options: { dir: { type: "string", default: DEFAULT_DIRECTORY }, check: flag, force: flag, help: flag },
  }).values;
  if (check && force) throw new Error("--check downloads nothing, so it cannot go with --force.");
  if (dir.trim() === "") throw new Error("--dir needs a directory.");
  return { directory: resolve(expandHome(dir, homedir())), check, force, help };
}

async function download(directory: string, release: LancetRelease): Promise<number> {
  const interruption = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => interruption.abort());

  console.log(`Downloading ${release.name} from ${release.url}`);
  try {
    await install(directory, release, {
      signal: interruption.signal,
      progress: progressBar(),
      setAside: (path) => console.log(`A different file was in the way. It is kept as ${path}`),
    });
  } catch (error) {
    const cause = interruption.signal.aborted ? "it was interrupted" : messageOf(error);
    console.error(`\nSet-up failed: ${cause}.\nA working bundle in ${directory} is left as it was.`);
    console.error("Run this again, or use the built-in model with /verdict-tier1 builtin.");
    return 1;
  }
  console.log(`${release.name} is verified and installed in ${directory}.`);
  console.log(
    "To use it, run /verdict-tier1 lancet in omp. modelPath in the config must name that directory.",
  );
  return 0;
}

/** Redraws one line on a terminal, and prints a line for each tenth anywhere else. */
function progressBar(): (receivedBytes: number, totalBytes: number) => void {
  const { isTTY } = process.stderr;
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
  let drawnStep = -1;
  return (receivedBytes, totalBytes) => {
    const share = receivedBytes / totalBytes;
    const step = Math.floor(share * (isTTY ? 1000 : 10));
    if (step === drawnStep) return;
    drawnStep = step;
    const bar = "#".repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "-");
    const figures = `${Math.floor(share * 100)}%  ${megabytes(receivedBytes)} of ${megabytes(totalBytes)} MB`;
    process.stderr.write(`[${bar}] ${figures}${isTTY && share < 1 ? "\r" : "\n"}`);
  };
}

if (import.meta.main) process.exitCode = await setupLancet(process.argv.slice(2), LANCET_RELEASE);
