// Lists what hiding would take for a secret in the text files beneath some directories, and how fast it looks.
// Usage: bun scripts/wrongly-hidden.ts DIRECTORY...
// It does not ask git, so it lists more than the gate hides in a project's tracked files.
import { readFileSync } from "node:fs";
import { findSecrets } from "../shared/secrets/find.ts";
import { entriesBeneath } from "../src/workspace/tree.ts";

const roots = process.argv.slice(2);
if (roots.length === 0) {
  console.error("Usage: bun scripts/wrongly-hidden.ts DIRECTORY...");
  process.exit(2);
}

const values = new Set<string>();
let [bytes, ms] = [0, 0];
for (const [path, entry] of roots.flatMap((root) => [...entriesBeneath(root, () => true)])) {
  const content = entry.isFile() ? readFileSync(path) : undefined;
  if (!content || content.includes(0)) continue;
  const text = content.toString();
  const started = performance.now();
  const findings = findSecrets(text);
  ms += performance.now() - started;
  bytes += content.length;
  for (const { at, value } of findings) {
    if (values.has(value)) continue;
    values.add(value);
    const before = text.slice(Math.max(at - 40, 0), at).replace(/.*\n/gs, "");
    console.log(`${before.trimStart()}«${value.slice(0, 60)}»\t${path}`);
  }
}
const megabytes = bytes / 1e6;
console.log(
  `${values.size} values in ${megabytes.toFixed(0)} MB: ${((10 * values.size) / megabytes).toFixed(2)} per 10 MB, at ${((1000 * megabytes) / ms).toFixed(0)} MB/s`,
);
