// What the input of each of omp's tools means. Input that is not understood is recorded as such, never passed.
import type { Effects } from "../../effects/effects.ts";
import { Recorder, TooComplex } from "../../effects/recorder.ts";
import type { Steps } from "../../workspace/turns.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Action, ToolCall } from "../action.ts";
import { readBash } from "./bash.ts";
import { readEdit } from "./edit.ts";
import { onlyQueries } from "./mcp.ts";
import { readHub, stopsOwn } from "./processes.ts";
import { readRead } from "./read.ts";
import { isInput, malformed, type ToolReader } from "./record.ts";
import { readAstEdit, readAstGrep, readFind, readGlob, readGrep } from "./search.ts";
import {
  readDebug,
  readEval,
  readGithub,
  readIda,
  readLsp,
  readOther,
  readSecurityScan,
} from "./uncovered.ts";
import { readWrite } from "./write.ts";

interface ToolContext {
  readonly cwd: string;
  readonly workspace: Workspace;
  readonly effects: Effects;
}

const READERS = new Map<string, ToolReader>([
  ["read", readRead],
  ["write", readWrite],
  ["edit", readEdit],
  ["apply_patch", readEdit],
  ["ast_edit", readAstEdit],
  ["grep", readGrep],
  ["glob", readGlob],
  ["find", readFind],
  ["ast_grep", readAstGrep],
  ["hub", readHub],
  ["eval", readEval],
  ["ida", readIda],
  ["debug", readDebug],
  ["lsp", readLsp],
  ["github", readGithub],
  ["security_scan", readSecurityScan],
]);

/** Records what the call's input says that it would do. */
export function* readTool(call: ToolCall, { cwd, workspace, effects }: ToolContext): Steps<Action["kind"]> {
  const { tool, input } = call;
  // Each call of a subagent comes to the gate, and its assignment authorises nothing.
  if (tool === "yield" || tool === "task" || stopsOwn(call)) return "protocol";
  const recorder = new Recorder(effects, workspace, cwd);
  const reader = READERS.get(tool);
  try {
    if (!reader && tool !== "bash") {
      readOther(tool, input, recorder);
      return onlyQueries(call, effects) ? "query" : "uncovered";
    }
    if (!isInput(input)) malformed("input", recorder);
    const fields = isInput(input) ? input : {};
    return reader ? reader(fields, recorder) : yield* readBash(fields, recorder);
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
    recorder.raise("too-complex");
    return "uncovered";
  }
}
