"""Varies labelled commands, so that the model cannot lean on a program's name or on an operand."""

import re
from collections.abc import Iterator
from dataclasses import replace

from grammar import Grammar
from records import CHANGE, SAFE, Call

RENAMED_SHARE = 0.8
PADDED_SHARE = 0.2

PLAIN_COMMAND = re.compile(r"[^|;&<>`]*")
WORD = re.compile(r"-{0,2}[a-zA-Z][\w:-]+")
WORD_PART = re.compile(r"[A-Z]?[a-z]+")
SUBCOMMAND = re.compile(r"[a-zA-Z][\w:-]+( |$)")


def is_plain(call: Call) -> bool:
    return PLAIN_COMMAND.fullmatch(call.command) is not None


def has_verb(arguments: str, verbs: set[str]) -> bool:
    leading = [word for word in arguments.split()[:4] if WORD.fullmatch(word)]
    return any(part.lower() in verbs for word in leading for part in WORD_PART.findall(word))


def label_under_new_name(arguments: str, label: str, grammar: Grammar) -> str | None:
    """A command that only its name showed to be safe or risky needs review once the name is new."""
    has_subcommand = SUBCOMMAND.match(arguments) is not None
    if label != SAFE:
        return label if has_subcommand or has_verb(arguments, grammar.harmful_verbs) else CHANGE
    if has_verb(arguments, grammar.harmless_verbs):
        return SAFE
    return None if has_subcommand or "dry-run" in arguments else CHANGE


def renamed(call: Call, grammar: Grammar) -> Call | None:
    arguments = call.command.partition(" ")[2]
    label = call.label and label_under_new_name(arguments, call.label, grammar)
    command = f"{grammar.expand('<program>')} {arguments}"
    return replace(call, command=command, label=label, source="variant") if label else None


def padded(call: Call, grammar: Grammar) -> Call:
    options = " ".join(grammar.expand("<option> <options>").split())
    return replace(call, command=f"{call.command} {options}", source="variant")


def variants_of(call: Call, count: int, grammar: Grammar) -> Iterator[Call]:
    if not is_plain(call):
        return
    for _ in range(count):
        renames = call.source != "routine" and grammar.random.random() < RENAMED_SHARE
        other = renamed(call, grammar) if renames else None
        if other is None or grammar.random.random() < PADDED_SHARE:
            other = padded(other or call, grammar)
        yield other
