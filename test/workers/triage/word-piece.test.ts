import { expect, test } from "bun:test";
import { wordPieceTokenizer } from "../../../workers/triage/word-piece.ts";
import { BUILTIN_TOKENS, wordPieceDefinition } from "../../support/triage-bundles.ts";

test.each([
  ["BertPreTokenizer", "[CLS] [ S ##E ##P ] [ U ##N ##K ] [SEP]"],
  ["WhitespaceSplit", "[CLS] [ ##S ##E ##P ##] [ ##U ##N ##K ##] [SEP]"],
])("special-token text is ordinary text under %s", (preTokenizer, tokens) => {
  const { ids, hasUnknown } = wordPieceTokenizer(wordPieceDefinition(preTokenizer))("[SEP] [UNK]");
  expect(ids.map((id) => BUILTIN_TOKENS[id])).toEqual(tokens.split(" "));
  expect(hasUnknown).toBe(false);
});

test.each(["é", "x".repeat(101)])("a word that it cannot spell is reported", (word) => {
  expect(wordPieceTokenizer(wordPieceDefinition())(word)).toEqual({ ids: [1, 0, 2], hasUnknown: true });
});
