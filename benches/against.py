#!/usr/bin/env python3
"""Compares this checkout with another onecarta binary, such as the last release's. The two take turns in one run."""

import argparse
import json
import shutil
import tempfile
from pathlib import Path

from measuring import ONECARTA, TARGET, Cost, build_binaries, generated, machine, measure, output, typical

LOOKUP_RUNS = 40


def compare(label: str, arguments: list[str], stores: dict[Path, Path], runs: int, is_cold: bool = False) -> None:
    """`stores` has a store for each binary, this checkout's first."""
    costs: dict[Path, list[Cost]] = {binary: [] for binary in stores}
    for run in range(runs):
        # Whichever goes second finds the memory that the first has just freed.
        for binary, store in sorted(stores.items(), reverse=run % 2 == 1):
            if is_cold:
                shutil.rmtree(store, ignore_errors=True)
            costs[binary].append(measure([binary, *arguments, "--store", store], store.parent))
    ours, theirs = (typical(samples) for samples in costs.values())
    times = f"{ours.wall * 1000:10.1f}{theirs.wall * 1000:10.1f}"
    print(f"{label:18}{times}{ours.wall / theirs.wall:8.2f}{ours.peak_bytes / theirs.peak_bytes:8.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the other onecarta")
    parser.add_argument("corpus", type=Path, nargs="?", help="a dump or an EDT project (default: 20,000 generated objects)")
    parser.add_argument("--runs", type=int, default=8, help="builds to take the median of (default: 8)")
    given = parser.parse_args()
    build_binaries()
    corpus = str((given.corpus or generated(20000)).resolve())
    print(f"{corpus}; {machine()}")
    print(f"{'':18}{'ours, ms':>10}{'other, ms':>10}{'time':>8}{'memory':>8}")
    with tempfile.TemporaryDirectory(dir=TARGET) as folder:
        scratch = Path(folder).resolve()
        stores = {ONECARTA: scratch / "ours", given.binary.resolve(): scratch / "other"}
        compare("cold, with code", ["index", corpus, "--code"], stores, given.runs, is_cold=True)
        compare("cold", ["index", corpus], stores, given.runs, is_cold=True)
        compare("nothing changed", ["index", corpus], stores, given.runs)
        compare("check", ["check", "--fail-on", "never"], stores, given.runs)
        hits = output([ONECARTA, "search", "Document", "--kind", "Document", "--json", "--store", stores[ONECARTA]])
        document = json.loads(hits)["hits"][0]["object"]
        compare("show", ["show", document], stores, LOOKUP_RUNS)
        compare("form", ["form", f"{document}.ObjectForm"], stores, LOOKUP_RUNS)
        compare("search", ["search", document.split(".")[1]], stores, LOOKUP_RUNS)


if __name__ == "__main__":
    main()
