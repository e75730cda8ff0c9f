"""Fine-tunes the encoder, in one pass: more passes do no better on programs that it has not seen."""

from random import Random

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from encoder import PAD_ID, Encoder
from records import RISKY, SAFE, Example

BATCH_SIZE = 128
LEARNING_RATE = 3e-4
LONGEST_EXAMPLE = 256
# Passing a risky command is the one error that must not happen, so it costs more than any other.
RISKY_WEIGHT = 3.0

Row = tuple[Tensor, str]


def batches(rows: list[Row], random: Random) -> list[list[Row]]:
    """Rows of about the same length go together, so that little time is spent on padding."""
    ordered = sorted(rows, key=lambda row: len(row[0]) * random.uniform(0.85, 1.15))
    starts = list(range(0, len(ordered), BATCH_SIZE))
    random.shuffle(starts)
    return [ordered[start : start + BATCH_SIZE] for start in starts]


def loss_of(encoder: Encoder, batch: list[Row], device: str) -> Tensor:
    ids = pad_sequence([ids for ids, _ in batch], batch_first=True, padding_value=PAD_ID).to(device)
    targets = torch.tensor([[label != SAFE, label == RISKY] for _, label in batch], device=device).float()
    weights = torch.tensor([[RISKY_WEIGHT if label == RISKY else 1, 1] for _, label in batch], device=device)
    return functional.binary_cross_entropy_with_logits(encoder(ids, ids != PAD_ID), targets, weights)


def fit(encoder: Encoder, tokenizer: Tokenizer, examples: list[Example], seed: int, device: str) -> None:
    torch.manual_seed(seed)
    encodings = tokenizer.encode_batch([example.text for example in examples])
    rows = [
        (torch.tensor(encoding.ids), example.label)
        for encoding, example in zip(encodings, examples, strict=True)
        if len(encoding.ids) <= LONGEST_EXAMPLE
    ]
    steps = batches(rows, Random(seed))
    encoder.to(device).train()
    # Words keep their pretrained meaning, so that a verb unseen here still lies near its synonyms.
    encoder.words.requires_grad_(False)
    optimizer = torch.optim.AdamW(encoder.parameters(), LEARNING_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, LEARNING_RATE, len(steps), pct_start=0.06, anneal_strategy="linear", cycle_momentum=False
    )
    for step, batch in enumerate(steps):
        loss = loss_of(encoder, batch, device)
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(encoder.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        if step % 500 == 0:
            print(f"step {step} of {len(steps)}: loss {loss.item():.3f}", flush=True)
    encoder.cpu().eval()
