import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { escapeForTerminal } from "../../src/ui/escape.ts";

test.each([
  ["ls -la 'é 日本' \\d", "ls -la 'é 日本' \\d"],
  ["a\nb\r\tc", "a\\nb\\r\\tc"],
  ["\x1b[2Kok\x07\x9b", "\\x1b[2Kok\\x07\\x9b"],
  ["a\u202eb\u200bc\u2028", "a\\u{202e}b\\u{200b}c\\u{2028}"],
  ["rm\u00a0x\u3164\u{e0041}", "rm\\xa0x\\u{3164}\\u{e0041}"],
])("%j is shown as %j", (text, shown) => {
  expect(escapeForTerminal(text)).toBe(shown);
});

test("no control or format character survives, and escaping twice changes nothing", async () => {
  await fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => {
      const shown = escapeForTerminal(text);
      expect(shown).not.toMatch(/[\p{Cc}\p{Cf}]/u);
      expect(escapeForTerminal(shown)).toBe(shown);
    }),
    { seed: 1 },
  );
});
