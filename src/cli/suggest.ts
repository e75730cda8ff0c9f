// `omp-verdict suggest`. It starts a store worker of its own, so it needs no omp.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { storeFile } from "../../shared/store-file.ts";
import { Store } from "../bus/store.ts";
import { RememberedAnswers } from "../grants/grants.ts";
import { scopeOf } from "../grants/scope.ts";
import { lines } from "../ui/format.ts";
import {
  grantedText,
  NO_SUGGESTIONS,
  SUGGESTIONS_HEADING,
  suggestionLine,
  suggestionsText,
} from "../ui/grant-text.ts";
import { Workspace } from "../workspace/workspace.ts";

/** Returns the exit code. */
export async function suggest(agentDir: string): Promise<number> {
  // Whatever goes wrong is thrown too.
  const store = new Store({ agentDir, warn() {} });
  try {
    console.log(existsSync(storeFile(agentDir)) ? await offer(store, agentDir) : NO_SUGGESTIONS);
    return 0;
  } finally {
    await store.stop();
  }
}

async function offer(store: Store, agentDir: string): Promise<string> {
  const { repository } = new Workspace({ agentDir }).layout(process.cwd());
  const suggestions = await store.write("suggestions", repository);
  if (suggestions.length === 0) return NO_SUGGESTIONS;
  // Only a key on a terminal accepts one, so that no pipe or script does.
  if (!process.stdin.isTTY || !process.stdout.isTTY) return suggestionsText(suggestions);

  process.stdin.setRawMode(true);
  const prompt = "Press a number to allow that for good, or any other key to leave.";
  console.log(lines(SUGGESTIONS_HEADING, ...suggestions.map(suggestionLine), prompt));
  const [key] = await once(process.stdin, "data");
  process.stdin.setRawMode(false).pause();
  const chosen = suggestions.find((_, index) => String(key) === String(index + 1));
  if (!chosen) return "Nothing was allowed.";
  const scope = scopeOf(chosen.scope);
  return grantedText(scope, (await new RememberedAnswers(store).allow(scope, repository)).id);
}
