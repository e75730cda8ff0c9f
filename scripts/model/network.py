"""Runs the exported network."""

from pathlib import Path

import numpy
import onnxruntime
from tokenizers import Tokenizer

from vocabulary import MAX_TOKENS


def logits_of(network: Path, tokenizer: Tokenizer, texts: list[str]) -> dict[str, tuple[float, float]]:
    """The unsafe and risky logits of each text that is within the limit on tokens.

    One command at a time, as the gate does: a batch would share its quantisation scale.
    """
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(network, options)
    return {
        text: tuple(session.run(None, {"input_ids": numpy.array([encoding.ids])})[0][0].tolist())
        for text, encoding in zip(texts, tokenizer.encode_batch(texts), strict=True)
        if len(encoding.ids) <= MAX_TOKENS
    }
