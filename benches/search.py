#!/usr/bin/env python3
"""Measures how often the first hit is right on any configuration, with queries that are made from its own names (seeded).

Each query is an object's name or title, distorted in one way. It is right if the first hit gives the same query by the same
rule, so namesakes count. Nobody has labelled these queries, and they have no inflection and no plain questions.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measuring import ONECARTA, TARGET, build_binaries

KINDS = ["Catalog", "Document", "InformationRegister", "AccumulationRegister", "Enum", "Report", "DataProcessor", "Constant"]
WORD = re.compile(r"[A-ZА-ЯЁ]+(?![a-zа-яё])|[A-ZА-ЯЁ]?[a-zа-яё]+|\d+")
LATIN, CYRILLIC = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`", "йцукенгшщзхъфывапролджэячсмитьбюё"


@dataclass(frozen=True)
class Thing:
    full_name: str
    title: str

    @property
    def words(self) -> list[str]:
        return WORD.findall(re.sub(r"^_[^a-zа-я][a-zа-я]*|^[^_]+_", "", self.full_name.split(".")[1]))

    @property
    def long_words(self) -> list[str]:
        return [word for word in self.words if len(word) > 2]


def with_typo(thing: Thing) -> str | None:
    words = [word.lower() for word in thing.words]
    chance, longest = random.Random(" ".join(words)), max(words, key=len)
    if len(longest) < 6:
        return None
    at, letter = chance.randrange(1, len(longest) - 1), chance.choice(longest)
    start, own, end = longest[:at], longest[at], longest[at + 1 :]
    slips = [start + end, start + end[0] + own + end[1:], start + letter + end, start + letter + own + end]
    return " ".join(words).replace(longest, chance.choice(slips))


def in_other_layout(thing: Thing) -> str:
    text = " ".join(thing.words).lower()
    return text.translate(str.maketrans(LATIN, CYRILLIC) if text.isascii() else str.maketrans(CYRILLIC, LATIN))


def is_initialed(thing: Thing) -> bool:
    return 3 <= len(thing.long_words) == len(thing.words) <= 5


RULES: dict[str, Callable[[Thing], str | None]] = {
    "title": lambda thing: thing.title.lower(),
    "reversed": lambda thing: " ".join(reversed(thing.long_words)).lower() if len(thing.long_words) > 1 else None,
    "fragment": lambda thing: "".join(thing.words[1:]) if len(thing.long_words) > 2 else None,
    "cut short": lambda thing: "".join(word[:4] for word in thing.words) if len(thing.long_words) > 1 else None,
    "initials": lambda thing: "".join(word[0] for word in thing.words) if is_initialed(thing) else None,
    "run together": lambda thing: (thing.words[0][:3] + thing.words[1]).lower() if len(thing.words) == 2 else None,
    "typo": with_typo,
    "layout": in_other_layout,
    "kind": lambda thing: " ".join(WORD.findall(thing.full_name.split(".")[0]) + thing.words).lower(),
}


def score(binary: Path, corpus: Path, store: Path, count: int, is_verbose: bool) -> None:
    def ask(*arguments: str | Path) -> list[dict[str, Any]]:
        done = subprocess.run([binary, "--store", store, "--json", *arguments], check=False, capture_output=True)
        if done.returncode > 1 or b'"error"' in done.stdout[:20]:
            sys.exit(f"{arguments}: {done.stdout.decode()}{done.stderr.decode()}")
        hits: list[dict[str, Any]] = json.loads(done.stdout).get("hits", [])
        return hits

    ask("index", corpus)
    listed = [hit for kind in KINDS for hit in ask("search", kind, "--kind", kind, "--limit", "100000")]
    things = sorted({Thing(hit["name"], hit.get("title", "")) for hit in listed if is_living_object(hit)}, key=repr)
    shares = []
    for name, rule in RULES.items():
        meanings = defaultdict(list)
        for thing in things:
            meanings[rule(thing)].append(thing.full_name)
        queries = [query for query in meanings if query]
        queries, right = random.Random(1).sample(queries, min(count, len(queries))), 0
        for query in queries:
            first = [Thing(hit["object"], hit.get("title", "")) for hit in ask("search", "--limit", "1", "--", query)]
            is_right = any(thing.full_name in meanings[query] or thing.words and rule(thing) == query for thing in first)
            right += is_right
            if is_verbose and not is_right:
                print(f"  {name}: {query}: {[thing.full_name for thing in first]}, not {meanings[query][0]}")
        shares.append((name, right, len(queries)))
    shares.append(("all", sum(right for _, right, _ in shares), sum(asked for *_, asked in shares)))
    print(f"{corpus}: " + ", ".join(f"{name} {right}/{asked}" for name, right, asked in shares))


def is_living_object(hit: dict[str, Any]) -> bool:
    name = hit["object"].split(".")[1]
    return hit["name"] == hit["object"] and not hit.get("obsolete") and not name.startswith(("Удалить", "Delete"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--queries", type=int, default=100, help="of each class (default: 100)")
    parser.add_argument("--binary", type=Path, help="measure this one, and build nothing")
    parser.add_argument("--misses", action="store_true", help="print each miss")
    arguments = parser.parse_args()
    if not arguments.binary:
        build_binaries()
    for corpus in arguments.corpora:
        with tempfile.TemporaryDirectory(dir=TARGET) as store:
            score(arguments.binary or ONECARTA, corpus, Path(store), arguments.queries, arguments.misses)


if __name__ == "__main__":
    main()
