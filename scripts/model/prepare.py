"""Gathers every call, has the gate's own analysis break it into simple commands, and labels those."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import TypedDict

import sources
from grammar import Grammar
from records import (
    HERE,
    ROOT,
    SAFE,
    TRAIN,
    Call,
    Example,
    digest,
    read_json_lines,
    read_tsv,
    write_json_lines,
)
from variants import is_plain, variants_of

INVENTED_COMMANDS = 150_000
VARIANTS_BY_SOURCE = {"written": 16, "routine": 8, "tldr": 2}


class Command(TypedDict):
    outline: str
    written: str
    unfamiliar: bool


class Analysis(TypedDict):
    """What outline.ts makes of a call. `simple` means that the call is one command and nothing more."""

    commands: list[Command]
    contained: bool
    simple: bool


def gather(data: Path, seed: int) -> list[Call]:
    random = Random(seed)
    grammar = Grammar(sources.english_words(data), random)
    labelled = [
        *sources.written_calls(),
        *sources.routine_calls(),
        *sources.tldr_calls(data, grammar, random),
    ]
    training = [call for call in labelled if call.split == TRAIN]
    variants = [v for call in training for v in variants_of(call, VARIANTS_BY_SOURCE[call.source], grammar)]
    wrappable = [call for call in training if call.source != "tldr" and is_plain(call)]
    return [*labelled, *sources.agent_calls(data), *variants, *grammar.invent(INVENTED_COMMANDS, wrappable)]


def label_of(command: Command, call: Call, analysis: Analysis, agent_labels: dict[str, str]) -> str | None:
    if call.label is None:
        understood = analysis["contained"] and not command["unfamiliar"]
        return agent_labels.get(digest(command["written"]), SAFE if understood else None)
    # In a pipeline, or beside a redirect, there is no telling which part earned an unsafe label.
    return call.label if call.label == SAFE or analysis["simple"] else None


def examples_of(calls: list[Call], analyses: list[Analysis]) -> Iterator[Example]:
    agent_labels = dict(read_tsv(HERE / "labels" / "agent-commands.tsv"))
    for call, analysis in zip(calls, analyses, strict=True):
        for command in analysis["commands"]:
            if label := label_of(command, call, analysis, agent_labels):
                text, unfamiliar = command["outline"], command["unfamiliar"]
                yield Example(text, label, call.source, call.split, unfamiliar, analysis["contained"])


def prepare(data: Path, work: Path, seed: int) -> None:
    """Writes examples.jsonl, and the held-out calls in the form that scripts/evaluate.ts reads."""
    calls = gather(data, seed)
    write_json_lines(work / "calls.jsonl", calls)
    subprocess.run(
        ["bun", HERE / "outline.ts", work / "calls.jsonl", work / "analyses.jsonl"], cwd=ROOT, check=True
    )
    write_json_lines(work / "examples.jsonl", examples_of(calls, read_json_lines(work / "analyses.jsonl")))
    for split, source in {(call.split, call.source) for call in calls if call.split != TRAIN}:
        held_out = (call for call in calls if (call.split, call.source) == (split, source))
        write_json_lines(work / f"{split}-{source}.jsonl", held_out)
