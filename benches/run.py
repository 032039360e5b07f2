#!/usr/bin/env python3
"""Measures onecarta's cold build, the limit and the peer on one corpus, in one run (Linux or macOS).

The limit reads and tokenises the XML files that the build reads, on all cores, and keeps nothing.
The peer is answer42, installed from PyPI into target/peer. The sources are in the page cache for all three.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from measuring import LIMIT, ONECARTA, ROOT, TARGET, Cost, build_binaries, machine, measure, output, size, typical

PEER = "answer42==0.5.14"
LOOKUP_RUNS = 30


def peer_python() -> Path:
    python = TARGET / "peer" / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", TARGET / "peer"], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", PEER], check=True)
    return python


def measure_peer(corpus: Path, scratch: Path) -> tuple[Cost, int]:
    folder = scratch / "peer"
    folder.mkdir()
    source = corpus / "src" if (corpus / "src" / "Configuration").is_dir() else corpus
    return measure([peer_python(), ROOT / "benches" / "peer.py", source, folder / "index.sqlite"], folder), size(folder)


def largest_catalog(ask: Callable[..., str]) -> tuple[str, str]:
    """The name and the title of the catalog with the longest description, among the first fifty."""
    hits = json.loads(ask("search", "Catalog", "--kind", "Catalog", "--limit", "50"))["hits"]
    largest = max(hits, key=lambda hit: len(ask("show", hit["object"])))
    return largest["object"], largest.get("title") or largest["object"].split(".")[1]


def print_row(name: str, cost: Cost, index_bytes: int | None) -> None:
    stored = f"{index_bytes / 1e6:9.1f}" if index_bytes is not None else f"{'-':>9}"
    print(f"{name:10}{cost.wall:9.3f}{cost.cpu:9.3f}{cost.peak_bytes / 1e6:9.0f}{stored}")


def benchmark(corpus: Path, scratch: Path, runs: int, with_peer: bool) -> None:
    store, listing = scratch / "store", scratch / "files.txt"

    def ask(*arguments: str) -> str:
        return output([ONECARTA, *arguments, "--json", "--store", store])

    stats = json.loads(ask("index", str(corpus)))
    listing.write_text(output([LIMIT, "list", store]), encoding="utf-8")
    files = listing.read_text(encoding="utf-8").splitlines()
    megabytes = sum(os.path.getsize(file) for file in files) / 1e6
    print(f"{corpus.name}: {stats['objects']} objects, {stats['forms']} forms, {len(files)} XML files read, {megabytes:.0f} MB")
    print(f"{machine()}; medians of {runs} runs, the peer once\n")

    builds, limits = [], []
    for _ in range(runs):
        shutil.rmtree(store)
        builds.append(measure([ONECARTA, "index", corpus, "--store", store], scratch))
        limits.append(measure([LIMIT, "read", listing], scratch))
    build, limit = typical(builds), typical(limits)
    print(f"{'':10}{'wall, s':>9}{'CPU, s':>9}{'peak, MB':>9}{'size, MB':>9}")
    print_row("limit", limit, None)
    print_row("onecarta", build, size(store))
    ratios = [f"build / limit: {build.wall / limit.wall:.2f}", f"cores busy: {build.cpu / build.wall:.2f}"]
    if with_peer:
        peer, peer_bytes = measure_peer(corpus, scratch)
        print_row("answer42", peer, peer_bytes)
        ratios += [f"answer42 / build: {peer.wall / build.wall:.0f}", f"size / answer42's: {size(store) / peer_bytes:.3f}"]
    print("\n" + "; ".join(ratios))

    for command, argument in zip(("show", "search"), largest_catalog(ask), strict=True):
        cost = typical([measure([ONECARTA, command, argument, "--store", store], scratch) for _ in range(LOOKUP_RUNS)])
        print(f"{command} {argument}: {cost.wall * 1000:.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, help="a Configurator dump or an EDT project")
    parser.add_argument("--runs", type=int, default=7, help="builds to take the median of (default: 7)")
    parser.add_argument("--no-peer", action="store_true", help="leave out answer42, which takes minutes on a large corpus")
    arguments = parser.parse_args()
    if arguments.runs < 1 or not arguments.corpus.is_dir():
        parser.error("give a corpus folder that exists, and at least one run")
    build_binaries()
    # Under the target folder, so that syncing costs what it does on a real disk.
    with tempfile.TemporaryDirectory(dir=TARGET) as scratch:
        benchmark(arguments.corpus.resolve(), Path(scratch).resolve(), arguments.runs, not arguments.no_peer)


if __name__ == "__main__":
    main()
