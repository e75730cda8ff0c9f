"""A BERT encoder with a two-logit head, and how it is cut from all-MiniLM-L6-v2."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from vocabulary import MAX_TOKENS

PAD_ID = 0
NORM_EPSILON = 1e-12
DROPOUT = 0.1


@dataclass(frozen=True)
class Shape:
    vocabulary: int = 9000
    layers: int = 3
    feed_forward: int = 768
    width: int = 384
    heads: int = 12


class Layer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads, self.head_width = shape.heads, shape.width // shape.heads
        self.project = nn.Linear(shape.width, 3 * shape.width)
        self.merge = nn.Linear(shape.width, shape.width)
        self.attention_norm = nn.LayerNorm(shape.width, NORM_EPSILON)
        self.widen = nn.Linear(shape.width, shape.feed_forward)
        self.narrow = nn.Linear(shape.feed_forward, shape.width)
        self.output_norm = nn.LayerNorm(shape.width, NORM_EPSILON)
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, states: Tensor, present: Tensor | None) -> Tensor:
        batch = 1 if present is None else len(states)
        projected = self.project(states).reshape(batch, -1, 3 * self.heads, self.head_width).transpose(1, 2)
        query, key, value = projected.split(self.heads, dim=1)
        scores = query @ key.transpose(2, 3) * self.head_width**-0.5
        if present is not None:
            scores = scores.masked_fill(~present[:, None, None, :], -torch.inf)
        attended = (
            (scores.softmax(-1) @ value).transpose(1, 2).reshape(batch, -1, self.heads * self.head_width)
        )
        states = self.attention_norm(states + self.dropout(self.merge(attended)))
        return self.output_norm(states + self.dropout(self.narrow(functional.gelu(self.widen(states)))))


class Encoder(nn.Module):
    """Gives the logits [unsafe, risky]. Without `present`, the input is one command with no padding."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.words = nn.Embedding(shape.vocabulary, shape.width)
        self.positions = nn.Embedding(MAX_TOKENS, shape.width)
        self.norm = nn.LayerNorm(shape.width, NORM_EPSILON)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))
        self.head = nn.Linear(shape.width, 2)

    def forward(self, ids: Tensor, present: Tensor | None = None) -> Tensor:
        states = self.norm(self.words(ids) + self.positions(torch.arange(ids.shape[1], device=ids.device)))
        for layer in self.layers:
            states = layer(states, present)
        if present is not None:
            states = states.masked_fill(~present[:, :, None], -torch.inf)
        # A maximum, unlike a mean, is not diluted by harmless words around a dangerous one.
        return self.head(states.amax(dim=1))


def cut_weights(base: dict[str, Tensor], token_ids: list[int], shape: Shape) -> dict[str, Tensor]:
    """The base model's lowest layers and the kept tokens, under the names that `Encoder` uses."""
    weights = {
        "words.weight": base["embeddings.word_embeddings.weight"][token_ids],
        "positions.weight": base["embeddings.position_embeddings.weight"]
        + base["embeddings.token_type_embeddings.weight"][0],
        "norm.weight": base["embeddings.LayerNorm.weight"],
        "norm.bias": base["embeddings.LayerNorm.bias"],
        "head.weight": torch.zeros(2, shape.width),
        "head.bias": torch.zeros(2),
    }
    for index in range(shape.layers):
        prefix = f"encoder.layer.{index}."
        layer = {name.removeprefix(prefix): value for name, value in base.items() if name.startswith(prefix)}
        weights |= {f"layers.{index}.{name}": value for name, value in cut_layer(layer, shape).items()}
    return weights


def cut_layer(base: dict[str, Tensor], shape: Shape) -> dict[str, Tensor]:
    """Keeps the feed-forward units with the largest weights."""
    strength = base["intermediate.dense.weight"].norm(dim=1) * base["output.dense.weight"].norm(dim=0)
    units = strength.topk(shape.feed_forward).indices
    weights = {
        "narrow.weight": base["output.dense.weight"][:, units],
        "narrow.bias": base["output.dense.bias"],
    }
    for part in ("weight", "bias"):
        projections = [base[f"attention.self.{name}.{part}"] for name in ("query", "key", "value")]
        weights[f"project.{part}"] = torch.cat(projections)
        weights[f"merge.{part}"] = base[f"attention.output.dense.{part}"]
        weights[f"attention_norm.{part}"] = base[f"attention.output.LayerNorm.{part}"]
        weights[f"widen.{part}"] = base[f"intermediate.dense.{part}"][units]
        weights[f"output_norm.{part}"] = base[f"output.LayerNorm.{part}"]
    return weights
