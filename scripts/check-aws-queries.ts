// Lists the AWS operations that the rules leave contained, though what they return may be a credential.
// Usage: bun scripts/check-aws-queries.ts PATH/TO/botocore/data
// Each line that it prints needs a reading: AWS marks names and tags as sensitive too. Nothing is run.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { AWS_QUERIES } from "../src/programs/services/clouds.ts";
import { startsWithAny } from "../src/programs/services/command-words.ts";

interface Reference {
  readonly shape: string;
}

interface Shape {
  readonly type: string;
  readonly sensitive?: boolean;
  readonly members?: Record<string, Reference>;
  readonly member?: Reference;
  readonly value?: Reference;
}

interface Service {
  readonly operations: Record<string, { readonly output?: Reference }>;
  readonly shapes: Record<string, Shape>;
}

const SECRET_MEMBER = /passw|secret|token|credential|key$|environment|user_?data|signed|url$/i;
const HARMLESS_MEMBER = /^(key|\w*(next\w*|continuation|client)token)$/i;

function suspects(service: Service, name: string, path: string, seen: readonly string[] = []): string[] {
  const shape = service.shapes[name];
  if (!shape || seen.includes(name)) return [];
  if (shape.sensitive || shape.type === "blob")
    return [`${path} (${shape.sensitive ? "sensitive" : "blob"})`];
  const element = shape.member ?? shape.value;
  if (element) return suspects(service, element.shape, path, [...seen, name]);
  return Object.entries(shape.members ?? {}).flatMap(([member, reference]) => [
    ...(SECRET_MEMBER.test(member) && !HARMLESS_MEMBER.test(member) ? [`${path}.${member}`] : []),
    ...suspects(service, reference.shape, `${path}.${member}`, [...seen, name]),
  ]);
}

function commandName(operation: string): string {
  return operation.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "-").toLowerCase();
}

const [data] = process.argv.slice(2);
if (!data) throw new Error("Give the path of botocore's data directory.");
let listed = 0;
for (const file of new Bun.Glob("*/*/service-2.json.gz").scanSync(data)) {
  const service: Service = JSON.parse(gunzipSync(readFileSync(join(data, file))).toString());
  const group = file.replace(/\/.*/, "").replace(/^s3$/, "s3api");
  for (const [operation, { output }] of Object.entries(service.operations)) {
    const words = [group, commandName(operation)];
    if (!startsWithAny(words, AWS_QUERIES)) continue;
    listed++;
    const found = output ? suspects(service, output.shape, "") : [];
    if (found.length > 0) console.log(`aws ${words.join(" ")}: ${found.join(", ")}`);
  }
}
console.log(`${listed} listed operations were checked.`);
