import { describe, expect, test } from "bun:test";
import { homedir } from "node:os";
import * as fc from "fast-check";
import { DEFAULT_CONFIG } from "../../src/config/defaults.ts";
import { readConfig } from "../../src/config/read-config.ts";
import { STARTER_CONFIG, STARTER_TEXT, STARTERS } from "../../src/config/starter.ts";

const read = (content) =>
  readConfig({
    path: "c.json",
    bytes: Buffer.from(
      typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    ),
  });

test("an empty object gives the defaults, and no file the starter settings", () => {
  expect(read({})).toEqual({ value: DEFAULT_CONFIG, warnings: [] });
  expect(readConfig({ path: "c.json" }).value).toBe(STARTER_CONFIG);
});

test("the starter settings are what the schema makes of the starter file", () => {
  expect(read(`${STARTER_TEXT} `)).toEqual({ value: STARTER_CONFIG, warnings: [] });
});

test("a starter file that an earlier release wrote keeps its meaning", () => {
  const text = STARTER_TEXT.replace(',\n    "web_search"', "");
  expect(STARTERS.has(text)).toBe(true);
  expect(read(text)).toEqual(read(`${text} `));
  expect(read(text).value.ignoreTools).not.toContain("web_search");
});

test("a byte-order mark, CRLF, comments and trailing commas change nothing", () => {
  const text = '\uFEFF// mine\r\n{\r\n  "deny": ["^é", /* and */ "b//c",],\r\n}\r\n';
  expect(read(text)).toEqual({ value: { ...DEFAULT_CONFIG, deny: ["^é", "b//c"] }, warnings: [] });
});

test("a judge that is no model's name is no judge, so that nothing goes to another", () => {
  const { value, warnings } = read({ semanticAdjudication: { tier2Model: false } });
  expect(value.semanticAdjudication.tier2Model).toBe("none");
  expect(warnings).toEqual([expect.stringContaining('it acts as "none"')]);
});

test("an empty tiered block selects LANCET, and null or false no tiers", () => {
  expect(read({ semanticAdjudication: {} }).value.semanticAdjudication).toEqual({
    tier1Model: "lancet",
    tier1Lancet: {
      enabled: true,
      modelPath: `${homedir()}/.cache/omp/lancet-nano`,
      riskyThreshold: 0.9912,
      riskyAction: "ask",
    },
    tier2Model: null,
    tier2Role: "adjudicator",
    tier2TimeoutMs: 20_000,
  });
  for (const absent of [null, false])
    expect(read({ semanticAdjudication: absent })).toEqual({ value: DEFAULT_CONFIG, warnings: [] });
});

test.each([
  ["denyPaths", [" ~/a "], ["~/a"]],
  ["ignoreTools", [" todo "], ["todo"]],
  ["classifierModel", " ", null],
  ["classifierModel", "zai/glm:low", "zai/glm:low"],
  ["toggleShortcut", "", null],
  ["toggleShortcut", null, null],
  ["toggleShortcut", "Ctrl+Alt+G", "ctrl+alt+g"],
  ["toggleShortcut", "F9", "f9"],
  ["classifierMinConfidence", 72.5, 72.5],
])("%s: %p reads as %p", (key, written, value) => {
  expect(read({ [key]: written })).toEqual({ value: { ...DEFAULT_CONFIG, [key]: value }, warnings: [] });
});

test.each([
  ["allow", ["^ls", "(", "", 3], ["^ls"], "compiles"],
  ["allow", "^ls", [], "a list"],
  ["builtinDenyFloor", "false", true, "true or false"],
  ["auditRedactSecrets", 0, true, "true or false"],
  ["toggleShortcut", "a", null, "key combination"],
  ["toggleShortcut", "hyper+a", null, "key combination"],
  ["classifierFallbackMode", "Enforce", "shadow", '"enforce" or "shadow"'],
  ["classifierMinConfidence", 101, null, "from 0 to 100"],
  ["judgeConcurrency", 1.5, 32, "from 1 to 128"],
  ["askTimeoutMs", 999, 3_600_000, "from 1000 to 86400000"],
  ["semanticAdjudication", true, null, "must be { }"],
])("%s: the invalid %p acts as %p, with a warning", (key, written, value, said) => {
  const reading = read({ [key]: written, audit: true });
  expect(reading.value).toEqual({ ...DEFAULT_CONFIG, audit: true, [key]: value });
  expect(reading.warnings[0]).toContain(said);
  expect(reading.broken).toBeUndefined();
});

test("one bad value in the tiered block leaves the others", () => {
  const tier1Lancet = { riskyThreshold: 0, riskyAction: "block" };
  const { value, warnings } = read({
    semanticAdjudication: { tier2Role: "@slow", tier2TimeoutMs: 5, tier1Lancet },
  });
  expect(value.semanticAdjudication).toMatchObject({
    tier2Role: "slow",
    tier2TimeoutMs: 20_000,
    tier1Lancet: { riskyThreshold: 0.9912, riskyAction: "block" },
  });
  expect(warnings).toHaveLength(2);
});

test.each([
  ['{\n"alow": []}', 'c.json:2: "alow" is unknown and ignored; the nearest known key is "allow"'],
  ['{"semanticAdjudication": {"tier2role": "a"}}', '"tier2Role"'],
  ['{"classifierFallbackConfidence": 3}', "is unknown and ignored"],
  ['{"// deny": "what I never want", "env": [], "__proto__": {"audit": true}}', "unknown"],
])("%j only warns", (text, said) => {
  const { warnings, broken, value } = read(text);
  expect(warnings[0]).toContain(said);
  expect([broken, value.audit]).toEqual([undefined, false]);
});

describe("a restriction never vanishes silently", () => {
  test.each([
    ["", "c.json:1: the file is empty"],
    ["[]", "inside { }"],
    ['{\r\n"deny": ["a"\r\n"b"]}', "c.json:3: a comma is missing"],
    ['{"deny": ["\\d"]}', "backslash"],
    ["{“deny”: []}", "straight double quotes"],
    ['{\n"deny": ["("]}', 'c.json:2: an entry of "deny" must be a regular expression that compiles'],
    ['{"deny": ["\\brm\\b"]}', "JSON reads \\b as a backspace"],
    ['{"deny": ["git\u00a0push"]}', "no-break spaces"],
    ['{"deny": "rm"}', "a list"],
    ['{"deny": null}', "a list"],
    ['{"denyPaths": [" "]}', "not blank"],
    ['{"deny": ["a"],\n"deny": []}', 'c.json:2: "deny" appears twice'],
    ...["Deny", "dney", "denny", "denyList", "denied"].map((key) => [`{"${key}": ["a"]}`, 'Write "deny"']),
    ...["denypaths", "deny_paths", "denyPath", "deniedPaths"].map((key) => [
      `{"${key}": ["a"]}`,
      '"denyPaths"',
    ]),
    ['{"permissions": {"deny": ["a"]}}', "at the top level"],
    ['{"semanticAdjudication": {"deny": ["a"]}}', "at the top level"],
  ])("%j is broken", (text, said) => {
    expect(read(text).broken).toContain(said);
  });

  test.each([
    ["UTF-16", Buffer.from('\uFEFF{"deny": ["a"]}', "utf16le")],
    ["UTF-16 with no mark", Buffer.from('{"deny": ["a"]}', "utf16le")],
    ["Latin-1", Buffer.from('{"denyPaths": ["~/résumé"]}', "latin1")],
  ])("%s is broken, and the cause is named", (_, bytes) => {
    expect(read(bytes).broken).toContain("not UTF-8");
  });

  test("a file cut short anywhere is broken", async () => {
    const cut = fc.integer({ min: 0, max: STARTER_TEXT.length - 2 });
    await fc.assert(
      fc.property(cut, (length) => read(STARTER_TEXT.slice(0, length)).broken !== undefined),
      { seed: 1 },
    );
  });

  test("whatever stands beside it, deny is read or the config is broken", async () => {
    const keys = fc.constantFrom(...Object.keys(DEFAULT_CONFIG), "tier1Lancet", "other");
    await fc.assert(
      fc.property(fc.dictionary(keys, fc.jsonValue({ maxDepth: 2 })), (others) => {
        const { value, broken } = read({ ...others, deny: ["x"] });
        return broken !== undefined || value.deny[0] === "x";
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test("no text throws, however deep", async () => {
    await fc.assert(
      fc.property(
        fc.string({ unit: fc.constantFrom(...'{}[]":,\\/*a1 \n') }),
        (text) => read(text).value !== undefined,
      ),
      { seed: 1, numRuns: 500 },
    );
    for (const depth of [3000, 8000, 20_000, 200_000]) {
      const nested = `${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`;
      expect(read(`{"x": ${nested}, "deny": ${nested}}`).broken).toBeString();
    }
  });
});
