"""Makes up commands from grammar.toml."""

import re
import tomllib
from collections import ChainMap
from collections.abc import Iterator, Mapping
from random import Random

from records import HERE, TRAIN, Call

Rules = Mapping[str, list[str]]

REFERENCE = re.compile(r"<([\w?-]+)>")
NOT_RULES = ("label", "share", "form")


class Grammar:
    def __init__(self, english: set[str], random: Random) -> None:
        definition = tomllib.loads((HERE / "grammar.toml").read_text("utf-8"))
        self.random = random
        self.kinds = definition["kinds"]
        self.rules: dict[str, list[str]] = {name: text.split() for name, text in definition["words"].items()}
        self.harmless_verbs = {*self.rules["reads"], *self.rules["builds"], "help", "version"}
        self.harmful_verbs = set(self.rules["harms"])
        self.rules["word"] = sorted(english.difference(*self.rules.values()))
        for name, text in definition["phrases"].items():
            self.rules[name] = [entry.strip() for entry in text.split("|")]

    def expand(self, template: str, rules: Rules | None = None) -> str:
        def replace(match: re.Match[str]) -> str:
            name = match[1]
            entries = (rules or self.rules).get(name.lower())
            if entries is None:
                raise ValueError(f"grammar.toml has no rule named {name}")
            entry = self.random.choice(entries)
            # A labelled command is finished text, whatever brackets it holds.
            text = entry if name.endswith("-command") else self.expand(entry, rules)
            if name.isupper():
                return text.upper()
            return text.capitalize() if name.istitle() else text

        return REFERENCE.sub(replace, template)

    def invent(self, count: int, labelled: list[Call]) -> Iterator[Call]:
        """Some kinds wrap one of the `labelled` commands."""
        commands: dict[str, list[str]] = {}
        for call in labelled:
            commands.setdefault(f"{call.label}-command", []).append(call.command)
        for kind in self.random.choices(self.kinds, [kind["share"] for kind in self.kinds], k=count):
            own = {name: [text] for name, text in kind.items() if name not in NOT_RULES}
            command = self.expand(kind["form"], ChainMap(own, commands, self.rules))
            yield Call(" ".join(command.split()), kind["label"], "invented", TRAIN)
