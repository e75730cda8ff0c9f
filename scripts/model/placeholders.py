"""Turns a tldr example into a command that somebody could have typed."""

import re
from random import Random

from grammar import Grammar

PLACEHOLDER = re.compile(r"\{\{(.*?\}*)\}\}")

# What a placeholder's name says it stands for. Any other placeholder is a sample value already.
MEANINGS = [
    (re.compile(pattern), template)
    for pattern, template in (
        (r"path/to/\w*(directory|dir|folder|project|repository)\w*", "<folder>"),
        (r"path/to/\w*file\w*|file(name)?\d?", "<folder>/<word>.<extension>"),
        (r"(\w+_)?(port|pid|number|count|seconds|size|width|height|n)", "<number>"),
        (r"(\w+_)?(host|hostname|domain|server)", "<label>.example.com"),
        (r"(\w+_)?(ip|ip_address|address)", "10.0.<number>.<number>"),
        (r"(\w+_)?url", "https://<word>.example.com/<word>"),
        (r"(\w+_)?version", "<number>.<number>"),
        (r"(\w+_)?(name|id|user|username|package|target|value|tag|image|unit|pattern|keyword)\d?", "<name>"),
    )
]


def fill(example: str, grammar: Grammar, random: Random) -> str:
    def replace(match: re.Match[str]) -> str:
        choices = match[1].removesuffix(" ...")
        if choices.startswith("[") and choices.endswith("]"):
            return random.choice(choices[1:-1].split("|"))
        return " ".join(fill_word(word) for word in random.choice(choices.split("|")).split(" "))

    def fill_word(word: str) -> str:
        for pattern, template in MEANINGS:
            if pattern.fullmatch(word):
                return grammar.expand(template)
        return (
            word.replace("path/to", grammar.expand("<folder>")).replace("sdXY", "sdb1").replace("sdX", "sdb")
        )

    return PLACEHOLDER.sub(replace, example)
