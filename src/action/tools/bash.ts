import { resolve } from "node:path";
import type { FileEffect } from "../../effects/effects.ts";
import { UNKNOWN } from "../../effects/markers.ts";
import type { Recorder } from "../../effects/recorder.ts";
import { expand, locate } from "../../omp/path-spellings.ts";
import type { OmpShell } from "../../shell/analyse.ts";
import type { Steps } from "../../workspace/turns.ts";
import {
  type Input,
  isInput,
  isTextList,
  malformed,
  recordShell,
  recordShellInSteps,
  type Start,
} from "./record.ts";
import { isOmpScheme, parseUrl, recordUrl } from "./urls.ts";

const LEADING_CD = /^cd[ \t]+((?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^ \t\n'"\\&])+)[ \t]*&&/;
const QUOTING = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/g;
const MAX_CD_LENGTH = 16_384;
/** A URL as it stands in a path, once the analysis has taken it for a relative one. */
const URL_IN_PATH = /\/([a-z]+):\/\/?(.*)/is;

export function* readBash(input: Input, recorder: Recorder, shell?: OmpShell): Steps<"shell"> {
  const { command, name, cwd } = input;
  if (typeof command !== "string") {
    malformed("command", recorder);
    return "shell";
  }
  const start = { ...startOf(input, recorder), shell };
  yield* recordShellInSteps(command, recorder, start);
  if (!cwd) recordLiftedCd(command, start, recorder);
  if (name) recorder.reach("it starts a service that outlives the call");
  if (
    [command, cwd, ...Object.values(start.env ?? {})].some(
      (text) => typeof text === "string" && text.includes(":/"),
    )
  )
    recordInternalUrls(recorder);
  return "shell";
}

/** Where and with which variables a command starts. */
export function startOf({ cwd, env }: Input, recorder: Recorder): Start {
  const isEnvironment = isInput(env) && isTextList(Object.values(env));
  if (env && !isEnvironment) malformed("env", recorder);
  if (cwd && typeof cwd !== "string") malformed("cwd", recorder);
  return {
    startIn: cwd && typeof cwd === "string" ? directoryOf(cwd, recorder) : undefined,
    env: isEnvironment ? (env as Record<string, string>) : undefined,
  };
}

function directoryOf(cwd: string, recorder: Recorder): string {
  const [applied = UNKNOWN, spelled = applied] = locate(cwd, recorder);
  // omp hands an absolute path to the system as it is, so a `..` in it applies after links.
  return cwd.includes("..") && expand(cwd, recorder.workspace.home).startsWith("/") ? spelled : applied;
}

/** omp takes a leading `cd X &&` for the call's `cwd`, and reads some paths unlike a shell: `~x`, `@/x`, `/`. */
function recordLiftedCd(command: string, start: Start, recorder: Recorder): void {
  const [lead, word] = (command.startsWith("cd") && LEADING_CD.exec(command.slice(0, MAX_CD_LENGTH))) || [];
  if (!lead || !word || /^~(\/[\w./-]*)?$/.test(word)) return;
  const directory = word.replace(QUOTING, "$1$2$3");
  const startIn = directoryOf(directory, recorder);
  if (resolve(startIn) !== resolve(recorder.projectCwd, directory))
    recordShell(command.slice(lead.length), recorder, { ...start, startIn });
}

/** omp puts real paths in place of its own URLs. What the analysis made of them stands too, as that may fail. */
function recordInternalUrls(recorder: Recorder): void {
  const { files, commands, objections } = recorder.effects;
  const earlier = objections.length;
  const movedTo = new Set(files.map(({ to }) => to));
  for (const file of [...files]) {
    const url = urlIn(file.path);
    if (!url) continue;
    recordUrl(file.access, url, recorder);
    if (mayLeaveLink(file) || movedTo.has(file.path))
      recorder.unknown(`${url.text} could become a link to elsewhere`);
  }
  if (commands.some(({ cwd }) => urlIn(`${cwd}/`)))
    recorder.unknown("it works inside one of omp's own stores");
  // A rule that allows the commands does not cover where their paths lead.
  recorder.attribute(earlier, { byShell: true });
}

function urlIn(path: string): ReturnType<typeof parseUrl> {
  const [, scheme = "", rest = ""] = URL_IN_PATH.exec(path) ?? [];
  return isOmpScheme(scheme.toLowerCase()) ? parseUrl(`${scheme}://${rest}`) : undefined;
}

function mayLeaveLink({ access, linkTo, copyOf, recursive }: FileEffect): boolean {
  return access === "write" && (linkTo !== undefined || copyOf !== undefined || recursive === true);
}
