"""Distils the first stage from the network in model/, and reports how the two agree on held-out commands."""

from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import numpy
from numpy import ndarray
from tokenizers import Tokenizer

from bundle import BUNDLE, NETWORK, TOKENIZER, read_manifest, write_first_stage
from linear import UNITS, features_of, fit_linear, sigmoid
from network import logits_of
from records import CALIBRATION, RISKY, TEST, TRAIN, read_json_lines

SPLICED_COMMANDS = 60_000
AGENT_IMPORTANCE = 3
FLAGGED_IMPORTANCE = 3
# The stage learns a steep curve of the network's logit, centred this far below the threshold for review.
STEEPNESS, CAUTION = 2, 0.65
# How far, in the stage's logits, its limit stays below every calibration command that the network flags.
MARGIN = 1


def familiar_outlines(work: Path) -> dict[str, dict[str, Counter[str]]]:
    """By split, and then by source. They need no label, since the network supplies it."""
    outlines: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    analyses = read_json_lines(work / "analyses.jsonl")
    for call, analysis in zip(read_json_lines(work / "calls.jsonl"), analyses, strict=True):
        familiar = (command["outline"] for command in analysis["commands"] if not command["unfamiliar"])
        outlines[call["split"]][call["source"]].update(familiar)
    return outlines


def spliced(training: dict[str, Counter[str]], work: Path, random: Random) -> set[str]:
    """Known programs with a few words of a risky command put in, as if a table had missed an option."""
    examples = read_json_lines(work / "examples.jsonl")
    risky = sorted({row["text"] for row in examples if row["split"] == TRAIN and row["label"] == RISKY})
    pools = [sorted(set().union(*training.values())), sorted(training["agent"])]

    def splice() -> str:
        words, donor = random.choice(random.choice(pools)).split(" "), random.choice(risky).split(" ")[1:]
        start, place = random.randrange(len(donor) or 1), random.randint(1, len(words))
        graft = donor[start : start + random.randint(1, 3)]
        return " ".join(words[:place] + graft + (words[place:] if random.random() < 0.5 else []))

    return {splice() for _ in range(SPLICED_COMMANDS)}


def risky_logits(texts: list[str]) -> ndarray:
    logits = logits_of(BUNDLE / NETWORK, Tokenizer.from_file(str(BUNDLE / TOKENIZER)), texts)
    return numpy.array([logits[text][1] for text in texts])


def both_scores(texts: set[str], weights: ndarray) -> tuple[ndarray, ndarray]:
    """The stage's sums and the network's logits, for the texts that are short enough for the stage."""
    features = features_of(sorted(texts))
    return features.sums(weights), risky_logits(features.texts)


def distil(work: Path, seed: int) -> None:
    review = read_manifest()["thresholds"]["review"]
    outlines = familiar_outlines(work)
    training = outlines[TRAIN]
    features = features_of(sorted(spliced(training, work, Random(seed)).union(*training.values())))
    logits = risky_logits(features.texts)
    # What agents run most often saves the most time.
    importance = numpy.array([AGENT_IMPORTANCE * training["agent"][text] or 1 for text in features.texts])
    importance *= numpy.where(logits >= review, FLAGGED_IMPORTANCE, 1)
    weights = fit_linear(features, sigmoid(STEEPNESS * (logits - review + CAUTION)), importance)

    sums, logits = both_scores(set().union(*outlines[CALIBRATION].values()), weights)
    limit = int(sums[logits >= review].min() - MARGIN * UNITS)
    scale, bias = numpy.polyfit(sums[sums < limit], logits[sums < limit], 1).tolist()
    write_first_stage(weights.tobytes(), {"limit": limit, "scale": round(scale, 5), "bias": round(bias, 3)})

    for source, texts in sorted(outlines[TEST].items()):
        unseen = set(texts).difference(features.texts)
        sums, logits = both_scores(unseen, weights)
        is_cleared, is_flagged = sums < limit, logits >= review
        print(
            f"test-{source}: of {len(unseen)} unseen outlines the first stage clears {is_cleared.sum()}, "
            f"the network flags {is_flagged.sum()}, and {(is_cleared & is_flagged).sum()} are both"
        )
