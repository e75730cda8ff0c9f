import { Tokenizer } from "@huggingface/tokenizers";

/** The parts of a tokenizer.json that matter here. */
export interface WordPieceDefinition {
  readonly added_tokens: readonly { content: string; id: number; special: boolean }[];
  readonly model: { readonly unk_token: string; readonly vocab: Readonly<Record<string, number>> };
}

export interface Tokens {
  /** With the special tokens that frame the text. */
  readonly ids: number[];
  readonly hasUnknown: boolean;
}

/** The library never learns the special tokens, so `[SEP]` typed in a command is split like any other word. */
export function wordPieceTokenizer(definition: WordPieceDefinition): (text: string) => Tokens {
  const { added_tokens: added, model } = definition;
  const specialIds = new Map(added.filter((token) => token.special).map(({ content, id }) => [content, id]));
  const vocab = Object.fromEntries(Object.entries(model.vocab).filter(([token]) => !specialIds.has(token)));
  const tokenizer = new Tokenizer(
    { ...definition, added_tokens: added.filter((token) => !token.special), model: { ...model, vocab } },
    {},
  );

  function idOf(token: string): number {
    const id = specialIds.get(token) ?? tokenizer.token_to_id(token);
    if (id === undefined) throw new Error(`the vocabulary lacks the token ${token}`);
    return id;
  }

  return (text) => {
    const tokens = tokenizer.tokenize(text, { add_special_tokens: true });
    return { ids: tokens.map(idOf), hasUnknown: tokens.includes(model.unk_token) };
  };
}
