import { Tokenizer } from "@huggingface/tokenizers";
import { type PinnedFile, readPinned, readPinnedJson } from "../../../shared/local-model/bundle.ts";
import { LANCET_FILES } from "./release.ts";

/**
 * GPT-2's split. The library's ByteLevel step has it built in, but with JavaScript's `\s`, which
 * differs from the reference's on U+0085 and U+FEFF. Its Split step reads `\s` as the reference does.
 */
const PIECES = String.raw`'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`;

/** Byte-level BPE with no special tokens: `</s>` typed in a command is ordinary text. */
export async function loadTokenizer(file: (name: string) => PinnedFile): Promise<(text: string) => number[]> {
  const vocab = await readPinnedJson<Record<string, number>>(file(LANCET_FILES.vocabulary));
  const lines = (await readPinned(file(LANCET_FILES.merges))).toString().split("\n");
  // Real merges start with `#` too, so only the header is dropped.
  const merges = lines.filter((line) => line !== "" && !line.startsWith("#version"));
  const tokenizer = new Tokenizer(
    {
      added_tokens: [],
      normalizer: null,
      pre_tokenizer: {
        type: "Sequence",
        pretokenizers: [
          { type: "Split", pattern: { Regex: PIECES }, behavior: "Isolated", invert: true },
          { type: "ByteLevel", add_prefix_space: false, use_regex: false },
        ],
      },
      model: { type: "BPE", vocab, merges, unk_token: "<unk>" },
      post_processor: null,
      decoder: null,
    },
    {},
  );
  return (text) => tokenizer.encode(text).ids;
}
