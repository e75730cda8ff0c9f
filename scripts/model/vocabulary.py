"""Builds the tokenizer: the base model's WordPiece vocabulary, cut down to what commands use."""

from collections import Counter

from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors

PAD, UNKNOWN, START, END = "[PAD]", "[UNK]", "[CLS]", "[SEP]"
LONG_OPTION, SHORT_OPTION, ELIDED = "§", "¶", "…"
MAX_TOKENS = 512


def tokenizer_for(tokens: list[str]) -> Tokenizer:
    vocabulary = {token: index for index, token in enumerate(tokens)}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token=UNKNOWN))
    # WordPiece drops case and spacing, so what they say about words and options is made explicit first.
    tokenizer.normalizer = normalizers.Sequence(
        [
            normalizers.Replace(Regex("(?<=[a-z])(?=[A-Z][a-z])"), "-"),
            normalizers.Replace(" --", f" {LONG_OPTION}"),
            normalizers.Replace(" -", f" {SHORT_OPTION}"),
            normalizers.BertNormalizer(strip_accents=True, lowercase=True),
        ]
    )
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing((END, vocabulary[END]), (START, vocabulary[START]))
    return tokenizer


def cut_vocabulary(base_tokens: list[str], texts: list[str], size: int) -> list[str]:
    """Keeps every ASCII character, so that no ASCII text is unknown, and then the most used pieces."""
    characters = [token for token in base_tokens if token.isascii() and len(token.removeprefix("##")) == 1]
    encodings = tokenizer_for(base_tokens).encode_batch(texts)
    uses = Counter(token for encoding in encodings for token in set(encoding.tokens))
    pieces = sorted((token for token in base_tokens if token.isascii()), key=lambda token: -uses[token])
    required = [PAD, UNKNOWN, START, END, LONG_OPTION, SHORT_OPTION, ELIDED, *characters]
    return list(dict.fromkeys([*required, *pieces]))[:size]
