import { TamperGuard } from "../../src/guard/guard.ts";
import { scratchStores } from "./store.ts";

export const stores = scratchStores();

/** The guard of one omp process, on a real store. With `answer` it is interactive. */
export function guardOn(machine, { answer, ...options } = {}) {
  const { store } = stores.open(machine.agentDir);
  const configuration = machine.load(options);
  const questions = [];
  const dialog = async (question) => {
    questions.push(question);
    return answer(question);
  };
  const warn = (text) => machine.warnings.push(text);
  const guard = new TamperGuard({ configuration, store, dialog: () => answer && dialog, warn });
  const check = ({ cwd = configuration.project, ...request } = {}) =>
    guard.check({
      call: { tool: "bash", input: {}, cwd },
      deadline: Date.now() + 30_000,
      signal: new AbortController().signal,
      ...request,
    });
  return {
    guard,
    store,
    questions,
    check,
    settings: (cwd = configuration.project) => configuration.settings(cwd),
  };
}

export async function startedGuard(machine, options) {
  const omp = guardOn(machine, options);
  await omp.guard.start();
  return omp;
}
