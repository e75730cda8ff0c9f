"""Writes the manifest of a bundle, and pins it in the triage worker."""

import hashlib
import json
from pathlib import Path

from records import ROOT
from vocabulary import MAX_TOKENS

NETWORK, TOKENIZER, MANIFEST = "model.onnx", "tokenizer.json", "model.json"
BUNDLE = ROOT / "model"
DIGEST_MODULE = ROOT / "workers" / "triage" / "builtin-digest.ts"


def sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def write_bundle(trained: Path, calibration: dict[str, float], thresholds: dict[str, float]) -> None:
    BUNDLE.mkdir(exist_ok=True)
    for name in (NETWORK, TOKENIZER):
        (BUNDLE / name).write_bytes((trained / name).read_bytes())
    manifest = {
        "format": "omp-verdict-triage-1",
        "sha256": {name: sha256(BUNDLE / name) for name in (NETWORK, TOKENIZER)},
        "maxTokens": MAX_TOKENS,
        "calibration": calibration,
        "thresholds": thresholds,
    }
    (BUNDLE / MANIFEST).write_text(f"{json.dumps(manifest, indent=2)}\n", newline="\n")
    DIGEST_MODULE.write_text(
        "/** The SHA-256 of model/model.json. scripts/model/train.py writes this file. */\n"
        f'export const BUILTIN_DIGEST = "{sha256(BUNDLE / MANIFEST)}";\n'
    )
