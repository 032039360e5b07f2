#!/usr/bin/env python3
"""Measures how often search finds an object for a question whose words are not the object's.

The questions in `questions/` are model-labelled: a model wrote each one and chose the objects that answer it. `seen.tsv` was in
view while the thesaurus and the weights were made. `unseen.tsv` was written without sight of either, and repeats no seen
question. It stays a fair test only while nothing is fitted to it.
"""

import argparse
import csv
import statistics
import tempfile
from dataclasses import dataclass
from pathlib import Path

from measuring import ONECARTA, ROOT, TARGET, build_binaries, output
from server import Session

# The public GitHub repositories that the questions are about.
CONFIGURATIONS = {
    "ut": "andrewnomoore/ut_11_5_should_work at 635e9a424e",
    "unf": "AlexanderYekat/unf at 39143e4344",
    "buh": "kassya20/buh at 18af75c886",
    "zup": "yevgeniy1212/zup-korp at f290b1da3a",
}
QUESTIONS = ROOT / "benches" / "questions"


@dataclass(frozen=True)
class Outcome:
    is_first: bool
    is_in_five: bool
    seconds: float


def ask(session: Session, question: str, expected: list[str]) -> Outcome:
    seconds, result = session.call("search", query=question, limit=5)
    objects = [hit["object"] for hit in result["structuredContent"]["hits"]]
    is_right = [name in expected for name in objects]
    return Outcome(is_first=any(is_right[:1]), is_in_five=any(is_right), seconds=seconds)


def score(binary: Path, corpora: dict[str, Path]) -> None:
    with tempfile.TemporaryDirectory(dir=TARGET) as folder:
        sessions = {}
        for name, corpus in corpora.items():
            output([binary, "index", corpus, "--json", "--store", Path(folder) / name])
            sessions[name] = Session("--store", Path(folder) / name, binary=binary)
        for file in sorted(QUESTIONS.glob("*.tsv")):
            outcomes = []
            for row in csv.DictReader(file.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
                outcomes.append(ask(sessions[row["configuration"]], row["question"], row["expected"].split()))
            times = sorted(outcome.seconds * 1000 for outcome in outcomes)
            print(
                f"{binary.name}, {file.stem}: {len(outcomes)} questions,"
                f" first {statistics.mean(outcome.is_first for outcome in outcomes):.0%},"
                f" in five {statistics.mean(outcome.is_in_five for outcome in outcomes):.0%},"
                f" median {statistics.median(times):.1f} ms, p95 {times[len(times) * 95 // 100]:.1f} ms"
            )
        for session in sessions.values():
            session.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, repository in CONFIGURATIONS.items():
        parser.add_argument(f"--{name}", type=Path, required=True, help=f"the sources in {repository}")
    parser.add_argument("--against", type=Path, metavar="BINARY", help="measure this one too")
    arguments = parser.parse_args()
    build_binaries()
    corpora = {name: getattr(arguments, name) for name in CONFIGURATIONS}
    score(ONECARTA, corpora)
    if arguments.against:
        score(arguments.against.resolve(), corpora)


if __name__ == "__main__":
    main()
