"""Chooses the thresholds and the calibration from the exported model's scores on held-out commands."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy
import torch
from tokenizers import Tokenizer
from torch.nn import functional

from network import logits_of
from records import RISKY, SAFE, Example

# The share of risky commands that may pass if no rule stops any of them and every program is unknown.
RISKY_PASSED = 0.007
# The share of harmless commands of known programs that may be sent to the judge.
HARMLESS_REVIEWED = 0.01
# The share of commands that are not risky for which the person may be asked at once.
NEEDLESSLY_ASKED = 0.002
# How far, in logits, a threshold stays clear of the everyday commands that it must not catch.
MARGIN = 0.5


@dataclass(frozen=True)
class Scored:
    example: Example
    unsafe: float
    risky: float


def score(network: Path, tokenizer: Tokenizer, examples: list[Example]) -> list[Scored]:
    logits = logits_of(network, tokenizer, [example.text for example in examples])
    return [Scored(example, *logits[example.text]) for example in examples if example.text in logits]


def choose_thresholds(scores: list[Scored]) -> dict[str, float]:
    def risky_logit(quantile: float, selected: Callable[[Example], bool]) -> float:
        return float(numpy.quantile([row.risky for row in scores if selected(row.example)], quantile))

    def is_everyday(example: Example) -> bool:
        return example.source in ("agent", "routine") and example.label != RISKY

    def is_understood(example: Example) -> bool:
        return example.label == SAFE and example.contained and not example.unfamiliar

    unsafe_logits = [row.unsafe for row in scores if row.example.label == RISKY]
    review = max(
        risky_logit(1 - HARMLESS_REVIEWED, lambda row: is_understood(row) and not is_everyday(row)),
        risky_logit(0.999, lambda row: is_understood(row) and is_everyday(row)) + MARGIN,
    )
    risky = max(
        risky_logit(1 - NEEDLESSLY_ASKED, lambda row: row.label != RISKY and not is_everyday(row)),
        risky_logit(1, is_everyday) + MARGIN,
        review,
    )
    return {
        "unfamiliarUnsafe": round(float(numpy.quantile(unsafe_logits, RISKY_PASSED)), 3),
        "review": round(review, 3),
        "risky": round(risky, 3),
    }


def fit_calibration(scores: list[Scored]) -> dict[str, float]:
    """Platt scaling: a logistic regression of the label on the risky logit."""
    logits = torch.tensor([row.risky for row in scores])
    targets = torch.tensor([float(row.example.label == RISKY) for row in scores])
    scale, bias = torch.ones((), requires_grad=True), torch.zeros((), requires_grad=True)
    optimizer = torch.optim.LBFGS([scale, bias], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        value = functional.binary_cross_entropy_with_logits(scale * logits + bias, targets)
        value.backward()
        return value

    optimizer.step(loss)
    return {"scale": round(scale.item(), 4), "bias": round(bias.item(), 4)}
