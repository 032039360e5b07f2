#!/usr/bin/env python3
"""Measures updates, packs, `check` and a build with code on the generated configuration, in one run (Linux or macOS).

The limit for an update is a bare walk that stats the same files on all cores.
"""

import argparse
import json
import os
import shutil
import tempfile
import time
from pathlib import Path

from measuring import LIMIT, ONECARTA, TARGET, Cost, build_binaries, generated, machine, measure, output, size, typical

# A file this young is read again by every update, since its time may not tell two writes apart.
SETTLING_SECONDS = 2.1


def most_used_catalog(store: Path) -> str:
    def ask(*arguments: str) -> list[dict[str, str]]:
        answer = json.loads(output([ONECARTA, *arguments, "--json", "--store", store]))
        return list(answer.get("hits") or answer["usages"])

    names = [hit["object"] for hit in ask("search", "Catalog", "--kind", "Catalog", "--limit", "20")]
    return max(names, key=lambda name: len(ask("usages", name))).split(".")[1]


def edited(corpus: Path, store: Path, file: Path, marker: bytes, runs: int) -> Cost:
    """Each run puts another prefix after the first `marker`. The file is restored afterwards."""
    original, costs = file.read_bytes(), []
    if marker not in original:
        raise ValueError(f"{file} has no {marker!r}")
    try:
        for run in range(runs):
            file.write_bytes(original.replace(marker, marker + b"X" * (run + 1), 1))
            costs.append(measure([ONECARTA, "index", corpus, "--store", store], store))
    finally:
        file.write_bytes(original)
    measure([ONECARTA, "index", corpus, "--store", store], store)
    return typical(costs)


def benchmark(corpus: Path, scratch: Path, runs: int) -> None:
    store, pack = scratch / "store", scratch / "snapshot.pack"

    def run(*arguments: str | Path) -> Cost:
        return measure([ONECARTA, *arguments, "--store", store], scratch)

    def row(name: str, cost: Cost, remark: str = "") -> None:
        print(f"{name:34}{cost.wall:9.3f}{cost.cpu:9.3f}{cost.peak_bytes / 1e6:9.0f}  {remark}", flush=True)

    print(f"{corpus.name}; {machine()}; medians of {runs} runs, builds, check and pack once\n")
    print(f"{'':34}{'wall, s':>9}{'CPU, s':>9}{'peak, MB':>9}")
    time.sleep(SETTLING_SECONDS)
    run("index", corpus)
    shutil.rmtree(store)
    cold = run("index", corpus)
    row("cold build", cold, f"{size(store) / 1e6:.0f} MB")
    row("check", run("check"))
    row("pack", run("pack", pack), f"{pack.stat().st_size / 1e6:.0f} MB")

    pairs = [(measure([LIMIT, "walk", corpus], scratch), run("index", corpus)) for _ in range(runs)]
    walk, unchanged = typical([walk for walk, _ in pairs]), typical([update for _, update in pairs])
    row("walk", walk)
    row("no change", unchanged, f"{unchanged.wall / walk.wall:.2f} of the walk")
    catalog = corpus / "Catalogs" / f"{most_used_catalog(store)}.xml"
    field = catalog.read_bytes().split(b"<ChildObjects>")[1].split(b"</Name>")[0][-120:]
    for name, file, marker in [
        ("the largest form", max(corpus.glob("Documents/*/Forms/*/Ext/Form.xml"), key=os.path.getsize), b"<DataPath>"),
        ("the largest document's synonym", max(corpus.glob("Documents/*.xml"), key=os.path.getsize), b"<v8:content>"),
        ("a field of the most used catalog", catalog, field),
        ("the root file", corpus / "Configuration.xml", b"<Version>"),
    ]:
        cost = edited(corpus, store, file, marker, runs)
        row(name, cost, f"no change + {cost.wall - unchanged.wall:.2f} s")

    openings = []
    for _ in range(runs):
        shutil.rmtree(store)
        openings.append(run("search", "заказ клиента", "--snapshot", pack))
    row("a pack's first search", typical(openings), f"{typical(openings).wall / cold.wall:.2f} of the cold build")

    shutil.rmtree(store)
    code_bytes = sum(len(file.read_bytes()) for file in corpus.rglob("*.bsl"))
    with_code = run("index", corpus, "--code")
    speed = code_bytes / 1e6 / (with_code.wall - cold.wall)
    row("cold build with --code", with_code, f"{size(store) / 1e6:.0f} MB; {code_bytes / 1e6:.0f} MB of code at {speed:.0f} MB/s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--objects", type=int, default=20000, help="the configuration's size (default: 20000)")
    parser.add_argument("--runs", type=int, default=7, help="runs to take the median of (default: 7)")
    arguments = parser.parse_args()
    build_binaries()
    with tempfile.TemporaryDirectory(dir=TARGET) as scratch:
        benchmark(generated(arguments.objects).resolve(), Path(scratch).resolve(), max(arguments.runs, 1))


if __name__ == "__main__":
    main()
