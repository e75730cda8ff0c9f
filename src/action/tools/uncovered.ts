// omp's other tools. No rule passes them, but what their input plainly says is held against the rules that stop.

import { recordLoosePath, type Use } from "../../code/loose-paths.ts";
import { shellLine } from "../../effects/effects.ts";
import type { Recorder } from "../../effects/recorder.ts";
import { locate } from "../../omp/path-spellings.ts";
import { startOf } from "./bash.ts";
import { recordFreeForm } from "./free-form.ts";
import { isTextList, recordFile, recordProgram, recordShell, type ToolReader } from "./record.ts";

/** The tools whose input is all prose, which holds neither commands nor paths. */
export const PROSE_TOOL =
  /^(ask|todo|task|checkpoint|rewind|context_notes|new_context|goal|think|wait|web_search|manage_skill|learn|retain|recall|reflect|memory_\w+|vibe_\w+)$/;
/** A debugger's ways to hand the rest of the line to a shell. */
const DEBUGGER_SHELL = /^\s*(?:-exec\s+|`)?(?:!|(?:platform\s+)?shell\s)(.*)/s;

export function readOther(tool: string, input: unknown, recorder: Recorder): "uncovered" {
  if (!PROSE_TOOL.test(tool)) recordFreeForm(tool, input, recorder);
  return "uncovered";
}

export const readEval: ToolReader = ({ code, language }, recorder) => {
  recordProgram(code, language === "py" || language === "python" ? "python" : "javascript", recorder);
  return "uncovered";
};

export const readIda: ToolReader = ({ code, ...rest }, recorder) => {
  if (code) recordProgram(code, "python", recorder);
  return readOther("ida", rest, recorder);
};

/** Its `command` is a request to the debug adapter, not a shell's. */
export const readDebug: ToolReader = (input, recorder) => {
  const { action, program, args, cwd, file, expression } = input;
  const argv = [program, args ?? []].flat();
  if (action === "launch" && isTextList(argv))
    recordShell(shellLine(argv), recorder, startOf({ cwd }, recorder));
  if (typeof expression === "string") {
    const shell = DEBUGGER_SHELL.exec(expression)?.[1];
    if (shell) recordShell(shell, recorder);
    else recordProgram(expression, "javascript", recorder);
  }
  recordPaths("read", [program, file], recorder);
  return readOther("debug", { args, arguments: input.arguments }, recorder);
};

export const readLsp: ToolReader = ({ action, file, new_name: newName, apply, payload }, recorder) => {
  const changes = action === "rename" ? apply !== false : action === "code_actions" && apply;
  if (action === "rename_file") {
    const [to] = typeof newName === "string" ? locate(newName, recorder) : [];
    for (const path of pathsOf(file, recorder)) recordFile("move", path, recorder, { to });
    recordPaths("write", [newName], recorder);
  } else {
    for (const path of pathsOf(file, recorder))
      recordFile(changes ? "write" : "read", path, recorder, { keeps: true });
  }
  if (typeof payload === "string") recordProgram(payload, "javascript", recorder);
  return "uncovered";
};

/** Its `path` is one in the remote repository. */
export const readGithub: ToolReader = ({ op, branch, force, forceWithLease }, recorder) => {
  if (op !== "pr_push") return "uncovered";
  const pullRequestOf = (typeof branch === "string" && branch.trim()) || "HEAD";
  recorder.effects.pushes.push({ cwd: recorder.projectCwd, refspecs: [], pullRequestOf });
  if (force || forceWithLease) recorder.raise("force-push");
  return "uncovered";
};

export const readSecurityScan: ToolReader = (input, recorder) => {
  const scanned = [
    input.include_paths ?? (input.action === "preflight" ? "." : []),
    input.knowledge_base_paths,
  ];
  for (const path of scanned.flat().flatMap((text) => pathsOf(text, recorder))) {
    recordFile("read", path, recorder);
    recordFile("mention", path, recorder, { recursive: true });
  }
  recordPaths("write", [input.output_root], recorder);
  return "uncovered";
};

function recordPaths(use: Use, texts: readonly unknown[], recorder: Recorder): void {
  for (const text of texts) if (typeof text === "string") recordLoosePath(use, text, recorder);
}

function pathsOf(text: unknown, recorder: Recorder): string[] {
  return typeof text === "string" ? locate(text, recorder) : [];
}
