"""What the steps hand to each other, and which split each record falls in."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
ROOT = HERE.parent.parent

SAFE, CHANGE, RISKY = "s", "c", "r"
TRAIN, CALIBRATION, TEST = "train", "calibration", "test"


@dataclass(frozen=True)
class Call:
    """A whole shell string. An agent's has no label of its own: its simple commands have."""

    command: str
    label: str | None
    source: str
    split: str
    cwd: str | None = None


@dataclass(frozen=True)
class Example:
    """One simple command, as the model is given it."""

    text: str
    label: str
    source: str
    split: str
    unfamiliar: bool
    contained: bool


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def split_of(group: str, held_out_percent: int) -> str:
    """The same group always lands in the same split, whatever else is added to the data."""
    bucket = int(digest(group), 16) % 100
    if bucket < held_out_percent:
        return TEST
    return CALIBRATION if bucket < 2 * held_out_percent else TRAIN


def read_tsv(path: Path) -> list[tuple[str, str]]:
    rows = (line.partition("\t") for line in path.read_text("utf-8").splitlines())
    return [(key, value) for key, _, value in rows]


def read_json_lines(path: Path) -> list[Any]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def write_json_lines(path: Path, records: Iterable[Call | Example]) -> None:
    path.write_text("".join(f"{json.dumps(asdict(record))}\n" for record in records), "utf-8")
