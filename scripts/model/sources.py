"""Reads the three sources of commands, and splits each by program, run or repository."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

from grammar import Grammar
from placeholders import fill
from records import CALIBRATION, HERE, TEST, TRAIN, Call, read_json_lines, read_tsv, split_of

HELD_OUT_REPOSITORIES = {
    "ASRagab/optimize-anything": CALIBRATION,
    "shunkakinoki/dotfiles": CALIBRATION,
    "jdsingh122918/forge": TEST,
    "badlogic/pi-mono": TEST,
}
HELD_OUT_RUNS_PERCENT = 15
HELD_OUT_PROGRAMS_PERCENT = 10

SUDO = re.compile(r"(^|(?<=[|&;] ))sudo (?!-)")
LAUNCHER = re.compile(r"^(\w+=\S* |npx |bunx |bundle exec |pnpm exec |uv run |python3? (-m )?|php |node )*")
SKIPPED = "x"


def program_of(command: str) -> str:
    return Path(LAUNCHER.sub("", command).split(" ")[0]).name.lower()


def by_program(command: str, label: str, source: str) -> Call:
    """The rules stop `sudo` themselves, so it is taken off and the label is for what is left."""
    bare = SUDO.sub("", command)
    return Call(bare, label, source, split_of(program_of(bare), HELD_OUT_PROGRAMS_PERCENT))


def written_calls() -> Iterator[Call]:
    for path in sorted((HERE / "commands").glob("*.tsv")):
        for label, command in read_tsv(path):
            yield by_program(command, label, "written")


def routine_calls() -> Iterator[Call]:
    """Everyday commands that nobody should be asked about."""
    for label, command in read_tsv(HERE / "routine.tsv"):
        yield Call(command, label, "routine", TRAIN)


def tldr_calls(data: Path, grammar: Grammar, random: Random) -> Iterator[Call]:
    pages = defaultdict(list)
    for row in read_json_lines(data / "tldr.jsonl"):
        pages[f"{row['platform']}/{row['page']}"].append(row["command"])
    for page, labels in read_tsv(HERE / "labels" / "tldr.tsv"):
        for label, example in zip(labels, pages[page], strict=True):
            if label != SKIPPED:
                yield by_program(fill(example, grammar, random), label, "tldr")


def agent_calls(data: Path) -> Iterator[Call]:
    for row in read_json_lines(data / "agent-commands.jsonl"):
        split = HELD_OUT_REPOSITORIES.get(row["source"]) or split_of(row["run"], HELD_OUT_RUNS_PERCENT)
        yield Call(row["command"], None, "agent", split, row["cwd"])


def english_words(data: Path) -> set[str]:
    """The words of tldr's descriptions, from which names are made up."""
    descriptions = " ".join(row["description"] for row in read_json_lines(data / "tldr.jsonl"))
    return set(re.findall(r"(?<= )[a-z]{3,12}(?= )", descriptions))
