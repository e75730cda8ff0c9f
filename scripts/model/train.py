"""Builds the built-in triage model, from the data to the pinned bundle in model/."""

from argparse import ArgumentParser
from pathlib import Path

from huggingface_hub import hf_hub_download
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer

from bundle import NETWORK, TOKENIZER, write_bundle
from calibrate import choose_thresholds, fit_calibration, score
from distil import distil
from encoder import Encoder, Shape, cut_weights
from export import export
from fit import fit
from prepare import prepare
from records import CALIBRATION, TRAIN, Example, read_json_lines
from vocabulary import cut_vocabulary, tokenizer_for

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SHAPE = Shape()
SEED = 1
AGENT_REPEATS = 12
STEPS = ("prepare", "cut", "fit", "calibrate", "distil")


def examples_in(work: Path, split: str) -> list[Example]:
    return [Example(**row) for row in read_json_lines(work / "examples.jsonl") if row["split"] == split]


def training_examples(work: Path) -> list[Example]:
    """How often agents ran a command plays no part. Their unfamiliar ones are few, and matter most."""
    distinct = list({(row.text, row.label): row for row in examples_in(work, TRAIN)}.values())
    return distinct + [row for row in distinct if row.source == "agent" and row.unfamiliar] * AGENT_REPEATS


def cut_base_model(work: Path) -> None:
    base_tokens = Path(hf_hub_download(BASE_MODEL, "vocab.txt")).read_text("utf-8").splitlines()
    tokens = cut_vocabulary(base_tokens, [row.text for row in training_examples(work)], SHAPE.vocabulary)
    tokenizer_for(tokens).save(str(work / TOKENIZER), pretty=False)
    base_ids = {token: index for index, token in enumerate(base_tokens)}
    base = load_file(hf_hub_download(BASE_MODEL, "model.safetensors"))
    save_file(cut_weights(base, [base_ids[token] for token in tokens], SHAPE), work / "base.safetensors")


def fit_and_export(work: Path, device: str) -> None:
    encoder = Encoder(SHAPE)
    encoder.load_state_dict(load_file(work / "base.safetensors"))
    fit(encoder, Tokenizer.from_file(str(work / TOKENIZER)), training_examples(work), SEED, device)
    export(encoder, work / NETWORK)


def calibrate(work: Path) -> None:
    tokenizer = Tokenizer.from_file(str(work / TOKENIZER))
    held_out = score(work / NETWORK, tokenizer, examples_in(work, CALIBRATION))
    routine = [row for row in examples_in(work, TRAIN) if row.source == "routine"]
    thresholds = choose_thresholds(held_out + score(work / NETWORK, tokenizer, routine))
    write_bundle(work, fit_calibration(held_out), thresholds)
    print(f"Wrote model/ with the thresholds {thresholds}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with agent-commands.jsonl and tldr.jsonl")
    parser.add_argument("work", type=Path, help="a folder for intermediate files and the held-out sets")
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS, help="default: all")
    parser.add_argument("--device", default="cpu", help="where PyTorch trains; default: cpu")
    arguments = parser.parse_args()
    work = arguments.work.resolve()
    work.mkdir(parents=True, exist_ok=True)

    if "prepare" in arguments.steps:
        prepare(arguments.data, work, SEED)
    if "cut" in arguments.steps:
        cut_base_model(work)
    if "fit" in arguments.steps:
        fit_and_export(work, arguments.device)
    if "calibrate" in arguments.steps:
        calibrate(work)
    if "distil" in arguments.steps:
        distil(work, SEED)


if __name__ == "__main__":
    main()
