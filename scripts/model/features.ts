// Gives the first stage's features of each outline, so that it is fitted to what the gate will compute.
// It reads a JSON list of outlines from standard input. One that is too long for the stage gets null.
import { featuresOf, TABLE_SIZE } from "../../shared/local-model/first-stage.ts";

const outlines: string[] = await Bun.stdin.json();
const features = outlines.map((outline) => featuresOf(outline)?.values().toArray() ?? null);
await Bun.write(Bun.stdout, JSON.stringify({ tableSize: TABLE_SIZE, features }));
