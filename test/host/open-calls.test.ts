import { expect, test } from "bun:test";
import { normalizeToolEventInput } from "@oh-my-pi/pi-coding-agent/extensibility/tool-event-input";
import * as fc from "fast-check";
import { OpenCall } from "../../src/host/open-calls.ts";
import { furnished } from "../action/tools/table.ts";

const open = (input) => new OpenCall("id", { tool: "edit", input, cwd: "/" });

/** Ways in which omp may keep a note on an object. */
const NOTES = [
  (input) => Object.assign(input, { [Symbol("memo")]: { parse() {} } }),
  (input) => Object.defineProperty(input, "memo", { value: input, configurable: true }),
  (input) => Object.assign(input, { render() {}, brand: Symbol("brand"), unset: undefined }),
  (input) => new Proxy(input, {}),
];

test("omp's notes on an input are neither judged nor taken for a change, and a changed value is", () => {
  const values = fc.dictionary(
    fc.constantFrom("path", "input", "edits"),
    fc.oneof(fc.string(), fc.array(fc.nat())),
  );
  const note = fc.constantFrom(...NOTES);
  const holds = (fields, before, after) => {
    const call = open(before({ ...fields, nested: before({ ...fields }) }));
    expect(call.call.input).toStrictEqual({ ...fields, nested: { ...fields } });
    expect(call.differsFrom(after({ ...fields, nested: after({ ...fields }) }))).toBe(false);
    expect(call.differsFrom(after({ ...fields, nested: { ...fields, path: null } }))).toBe(true);
  };
  void fc.assert(fc.property(values, note, note, holds), { seed: 1 });
});

test.each([
  ["allow", '<SM:EDIT path="README.md">\n<SM:FIND>\n[.env]\n</SM:FIND>\n<SM:PUT>\nx\n</SM:PUT>'],
  ["allow", "[README.md#1A2B]\nPUT 1.=1:\n+x\n[src/app.ts#1A2B]\nPUT 1.=1:\n+x"],
  ["deny", "[README.md#1A2B]\nMV /etc/hosts"],
])("the paths that omp derives from a patch change no verdict: %s %j", async (verdict, input) => {
  const project = furnished();
  const derived = normalizeToolEventInput("edit", { input });
  expect(derived).toHaveProperty("paths");
  for (const event of [{ input }, derived]) expect(await project.verdictOf(event, "edit")).toBe(verdict);
});
