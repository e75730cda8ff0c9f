// Which tools a grant can allow by name.
import { wordSet, wordsOf } from "../programs/language/alarming-words.ts";

const FILE_TOOLS = wordSet("read write edit apply_patch ast_edit ast_grep grep glob find");
const DOES_ANYTHING = wordSet("hub debug ida browser computer github lsp");
const RUNS_INPUT = wordSet(
  "run exec execute eval evaluate shell bash terminal repl command script python javascript sql ssh",
);

export function whyNotGrantable(tool: string): string | undefined {
  if (FILE_TOOLS.has(tool))
    return `${tool} is judged by the paths that it is given. Write a path rule in your policy file, or allow a host.`;
  if (DOES_ANYTHING.has(tool) || wordsOf(tool).some((word) => RUNS_INPUT.has(word)))
    return `${tool} does whatever it is given, so this would allow anything. If you mean that, write a tool rule in your policy file.`;
  return undefined;
}
