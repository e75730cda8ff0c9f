// Writes the JSON Schemas in schemas/ from the zod schemas: bun scripts/schemas.ts
import { join } from "node:path";
import * as z from "zod";
import { BLOCKS, TOP_LEVEL } from "../src/config/check-config.ts";
import { policySchema } from "../src/config/policy/schema.ts";
import { configSchema } from "../src/config/schema.ts";
import { PACKAGE_ROOT } from "../src/omp/locations.ts";

/** The text of each schema file, by its path. */
export function schemaFiles(): Map<string, string> {
  return new Map([
    render("config.schema.json", configSchema, {
      title: "omp-verdict config",
      // Editors that know these keywords then accept the file as the gate does.
      allowComments: true,
      allowTrailingCommas: true,
    }),
    render("policy.schema.json", policySchema, { title: "omp-verdict policy" }),
  ]);
}

function render(name: string, schema: z.ZodType, heading: object): [string, string] {
  const { $schema, ...body } = z.toJSONSchema(schema, {
    io: "input",
    target: "draft-7",
    override: addDefaults,
  });
  return [
    join(PACKAGE_ROOT, "schemas", name),
    `${JSON.stringify({ $schema, ...heading, ...body }, null, 2)}\n`,
  ];
}

/** Every key of a config may be left out, and an editor shows what it then stands for. */
function addDefaults({
  zodSchema,
  jsonSchema,
}: {
  zodSchema: unknown;
  jsonSchema: z.core.JSONSchema.BaseSchema;
}): void {
  const block = [TOP_LEVEL, ...BLOCKS.values()].find(
    ({ schema }) => schema.shape === Object(zodSchema).shape,
  );
  if (!block) return;
  delete jsonSchema.required;
  for (const [key, value] of Object.entries(block.defaults))
    if (!BLOCKS.has(key)) Object.assign(Object(jsonSchema.properties?.[key]), { default: value });
}

if (import.meta.main) for (const [path, text] of schemaFiles()) await Bun.write(path, text);
