import { expect, test } from "bun:test";
import * as obfuscator from "@oh-my-pi/pi-coding-agent/secrets/obfuscator";
import { openHider } from "../../src/host/secrets/hider.ts";
import { FilledCall, placeholdersIn } from "../../src/secrets/filled-call.ts";
import { scratch } from "../support/gate.ts";
import { madeUp } from "../support/secrets.ts";

const omp = {
  secrets: async () => ({ ...obfuscator, getSecretPlaceholderKeySync: () => madeUp("key", 43) }),
};

/** About one in fifty of omp's own has letters only, so several of those are among these. */
async function manyPlaceholders() {
  const { vault } = await openHider(omp);
  const values = Array.from({ length: 500 }, (_, index) => madeUp(`value ${index}`));
  return { vault, values, placeholders: values.map((value) => vault.replace(value, [{ at: 0, value }])) };
}

test("a value has the same placeholder in every process, which gives the value back", async () => {
  const { vault, values, placeholders } = await manyPlaceholders();
  expect(placeholders.map((each) => vault.valueBehind(each))).toEqual(values);
  expect((await manyPlaceholders()).placeholders).toEqual(placeholders);
});

test.each([
  ["escaped for a shell", (text) => text.replaceAll("$", "\\$")],
  ["escaped for Markdown", (text) => text.replaceAll("_", "\\_")],
  ["with single signs", (text) => text.replaceAll("$$", "$")],
  ["without its signs", (text) => text.replaceAll("$", "")],
  ["without its end", (text) => text.replace(/:.*/, "")],
  ["bare, inside a name", (text) => `db_${text.replace(/\$|:\w/g, "")}_old`],
  ["encoded for a URL", encodeURIComponent],
])("every placeholder is refused when it is %s", async (_, damage) => {
  const { cwd, workspace } = scratch();
  const { vault, placeholders } = await manyPlaceholders();
  const known = { valueBehind: (each) => vault.valueBehind(each), learnFrom: async () => {} };
  const passed = [];
  for (const content of placeholders.map((each) => damage(each))) {
    const call = { tool: "write", input: { path: "a.txt", content }, cwd };
    if (!(await FilledCall.of(call, known, workspace)).refusal) passed.push(content);
  }
  expect(passed).toEqual([]);
});

test("a name in code is no placeholder", () => {
  expect(placeholdersIn("HIDDEN_DEPENDENCIES = HIDDEN_LAYER2 + HIDDEN_DIMENSIONS2048")).toEqual([]);
});
