"""Fits the first stage: a logistic regression with a table of weights for each kind of hashed feature."""

import json
import subprocess
from dataclasses import dataclass

import numpy
from numpy import ndarray

from records import HERE, ROOT

TABLES = 5
# Only a program and its subcommand can count in a command's favour, so filler cannot dilute a danger.
SIGNED_TABLES = 2
# A weight is stored in one byte, in sixteenths of a logit.
UNITS, HEAVIEST = 16, 127
PASSES = 200
LEARNING_RATE = 0.2
WEIGHT_DECAY = 0.3


@dataclass(frozen=True)
class Features:
    """A sparse matrix of ones, with a row for each of `texts`."""

    texts: list[str]
    rows: ndarray
    columns: ndarray
    table_size: int

    def sums(self, weights: ndarray) -> ndarray:
        return numpy.bincount(self.rows, weights[self.columns])


def features_of(texts: list[str]) -> Features:
    """Leaves out the texts that are too long for the first stage."""
    command = ["bun", str(HERE / "features.ts")]
    answer = json.loads(subprocess.check_output(command, cwd=ROOT, input=json.dumps(texts), encoding="utf-8"))
    kept = {text: features for text, features in zip(texts, answer["features"], strict=True) if features}
    rows: ndarray = numpy.repeat(numpy.arange(len(kept)), [len(features) for features in kept.values()])
    return Features(list(kept), rows, numpy.concatenate(list(kept.values())), answer["tableSize"])


def fit_linear(features: Features, targets: ndarray, importance: ndarray) -> ndarray:
    """By Adam over all rows at once, with each weight kept inside its bounds."""
    table_of: ndarray = numpy.arange(TABLES * features.table_size) // features.table_size
    is_common = numpy.bincount(features.columns, minlength=len(table_of)) > 1
    # The rare features of a table share one weight, which thereby learns what a word never seen should cost.
    parameter_of = numpy.where(is_common, TABLES - 1 + numpy.cumsum(is_common), table_of)
    parameters = parameter_of[features.columns]
    tables = numpy.concatenate([numpy.arange(TABLES), table_of[is_common]])
    lowest = numpy.where(tables < SIGNED_TABLES, -HEAVIEST / UNITS, 0)

    weights, mean, variance = numpy.zeros((3, len(tables)))
    for step in range(PASSES):
        logits = numpy.bincount(features.rows, weights[parameters])
        errors = importance * (sigmoid(logits) - targets)
        gradient = numpy.bincount(parameters, errors[features.rows], len(weights)) + WEIGHT_DECAY * weights
        mean = 0.9 * mean + 0.1 * gradient
        variance = 0.99 * variance + 0.01 * gradient**2
        direction = mean / (numpy.sqrt(variance / (1 - 0.99 ** (step + 1))) + 1e-8)
        weights = (weights - LEARNING_RATE * (1 - step / PASSES) * direction).clip(lowest, HEAVIEST / UNITS)

    # A program that training has not seen is left to the network.
    weights[0] = HEAVIEST / UNITS
    return (weights[parameter_of] * UNITS).round().astype(numpy.int8)


def sigmoid(logits: ndarray) -> ndarray:
    return (1 + numpy.tanh(logits / 2)) / 2
