// A stand-in for omp: it scores one command, prints the answer as a line of JSON, and with `stay` keeps running.
// Its arguments are a bundle's directory and digest.
import { TriageClient } from "../../src/bus/triage.ts";
import { tiersFor } from "./triage-bundles.ts";

const [directory, digest, stay] = process.argv.slice(2);
const warnings: string[] = [];
const triage = new TriageClient({
  warn: (text) => warnings.push(text),
  builtinBundle: { directory, digest },
});
const command = { line: "ls", outline: "ls", unfamiliar: false };
const { band } = await triage.score([command], tiersFor("builtin"), Date.now() + 20_000);
console.log(JSON.stringify({ band, warnings }));
if (stay) setInterval(() => {}, 1000);
