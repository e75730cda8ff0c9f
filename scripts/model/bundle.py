"""Writes the manifest of a bundle, and pins it in the source."""

import hashlib
import json
from pathlib import Path
from typing import Any

from records import ROOT
from vocabulary import MAX_TOKENS

NETWORK, TOKENIZER, FIRST_STAGE, MANIFEST = "model.onnx", "tokenizer.json", "first-stage.bin", "model.json"
FORMAT = "omp-verdict-triage-2"
BUNDLE = ROOT / "model"
DIGEST_MODULE = ROOT / "shared" / "local-model" / "builtin-digest.ts"


def sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def write_bundle(trained: Path, calibration: dict[str, float], thresholds: dict[str, float]) -> None:
    """It does not load until a first stage has been distilled from this network."""
    BUNDLE.mkdir(exist_ok=True)
    for name in (NETWORK, TOKENIZER):
        (BUNDLE / name).write_bytes((trained / name).read_bytes())
    manifest = {
        "format": FORMAT,
        "sha256": {name: sha256(BUNDLE / name) for name in (NETWORK, TOKENIZER)},
        "maxTokens": MAX_TOKENS,
        "calibration": calibration,
        "thresholds": thresholds,
    }
    pin(manifest)


def write_first_stage(weights: bytes, parameters: dict[str, float]) -> None:
    (BUNDLE / FIRST_STAGE).write_bytes(weights)
    manifest = read_manifest()
    manifest["sha256"][FIRST_STAGE] = sha256(BUNDLE / FIRST_STAGE)
    pin({**manifest, "firstStage": parameters})


def read_manifest() -> dict[str, Any]:
    return json.loads((BUNDLE / MANIFEST).read_text())


def pin(manifest: dict[str, Any]) -> None:
    (BUNDLE / MANIFEST).write_text(f"{json.dumps(manifest, indent=2)}\n", newline="\n")
    DIGEST_MODULE.write_text(
        "/** The SHA-256 of model/model.json. scripts/model/train.py writes this file. */\n"
        f'export const BUILTIN_DIGEST = "{sha256(BUNDLE / MANIFEST)}";\n'
    )
