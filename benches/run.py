#!/usr/bin/env python3
"""Measures onecarta's cold build, the limit and the peers on one corpus, in one run (Linux or macOS).

The limit reads and tokenises the XML files that the build reads, on all cores, and keeps nothing. With --code, a second
limit also reads every module. The peers are answer42 and rlm-tools-bsl, installed from PyPI under target, and code-index-mcp,
if you give its binary. The sources are in the page cache.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from measuring import (
    LIMIT,
    ONECARTA,
    ROOT,
    TARGET,
    Command,
    Cost,
    build_binaries,
    generated,
    machine,
    measure,
    output,
    size,
    typical,
)

PEER = "answer42==0.5.14"
CODE_PEER = "rlm-tools-bsl==1.47.0"
LOOKUP_RUNS = 30
NOTES = 5000


def installed(requirement: str, folder: str) -> Path:
    programs = TARGET / folder / "bin"
    if not programs.exists():
        subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    subprocess.run([programs / "pip", "install", "--quiet", "--disable-pip-version-check", requirement], check=True)
    return programs


def measure_peer(corpus: Path, scratch: Path) -> tuple[Cost, int]:
    folder = scratch / "peer"
    folder.mkdir()
    source = corpus / "src" if (corpus / "src" / "Configuration").is_dir() else corpus
    command = [installed(PEER, "peer") / "python", ROOT / "benches" / "peer.py", source, folder / "index.sqlite"]
    return measure(command, folder), size(folder)


def compare_with_code(corpus: Path, scratch: Path, runs: int) -> Cost:
    store, listing = scratch / "code-store", scratch / "files-and-modules.txt"
    builds, limits = [], []
    for _ in range(runs):
        shutil.rmtree(store, ignore_errors=True)
        builds.append(measure([ONECARTA, "index", corpus, "--code", "--store", store], scratch))
        listing.write_text(output([LIMIT, "list", store, "--code"]), encoding="utf-8")
        limits.append(measure([LIMIT, "read", listing], scratch))
    build, limit = typical(builds), typical(limits)
    print()
    print_row("limit", limit, None)
    print_row("--code", build, size(store))
    print(f"build / limit, both with modules: {build.wall / limit.wall:.2f}")
    return build


def compare_with_code_peers(corpus: Path, scratch: Path, build: Cost, bsl_indexer: Path | None) -> None:
    """Both peers build a call graph, as onecarta does."""
    # One would index the configurations beside this one too, and the other writes into the sources.
    alone = shutil.copytree(corpus, scratch / "alone" / corpus.name)
    os.environ["RLM_INDEX_DIR"] = str(scratch / "rlm")
    peers: list[tuple[str, Command, Path]] = [
        ("rlm", [installed(CODE_PEER, "rlm") / "rlm-bsl-index", "index", "build", alone], scratch / "rlm")
    ]
    if bsl_indexer:
        peers.append(("code-index", [bsl_indexer.resolve(), "index", alone], alone / ".code-index"))
    for name, command, index in peers:
        cost = measure(command, scratch)
        print_row(name, cost, size(index))
        print(f"{'':10}{cost.wall / build.wall:.1f} times the --code build")


def print_growth(label: str, builds: list[Cost]) -> None:
    small, large = builds
    print(f"{label}: time {large.wall / small.wall:.1f}-fold, memory {large.peak_bytes / small.peak_bytes:.1f}-fold")


def write_notes(folder: Path, hits: list[dict[str, str]]) -> None:
    """Notes of three kinds, in the words of these objects' titles, each anchored to one of them."""
    chance, words = random.Random(1), " ".join(hit.get("title", "") for hit in hits).split()
    folder.mkdir()
    for start, file in enumerate(("facts.md", "dead-ends.md", "decisions.md")):
        notes = (
            f"## {' '.join(chance.choices(words, k=6))}\n\n- Id: {number:08x}\n- Date: 2026-03-31\n"
            f"- Anchor: {hits[number % len(hits)]['object']}\n\n{' '.join(chance.choices(words, k=15))}.\n"
            for number in range(start, NOTES, 3)
        )
        (folder / file).write_text("\n".join(notes), encoding="utf-8")


def largest_catalog(ask: Callable[..., str]) -> tuple[str, str]:
    """The name and the title of the catalog with the longest description, among the first fifty."""
    hits = json.loads(ask("search", "Catalog", "--kind", "Catalog", "--limit", "50"))["hits"]
    largest = max(hits, key=lambda hit: len(ask("show", hit["object"])))
    return largest["object"], largest.get("title") or largest["object"].split(".")[1]


def print_row(name: str, cost: Cost, index_bytes: int | None) -> None:
    stored = f"{index_bytes / 1e6:9.1f}" if index_bytes is not None else f"{'-':>9}"
    print(f"{name:10}{cost.wall:9.3f}{cost.cpu:9.3f}{cost.peak_bytes / 1e6:9.0f}{stored}")


def benchmark(corpus: Path, scratch: Path, runs: int, with_peer: bool) -> Cost:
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

    write_notes(scratch / "notes", json.loads(ask("search", "Catalog", "--kind", "Catalog", "--limit", "1000"))["hits"])
    for command, argument in zip(("show", "search"), largest_catalog(ask), strict=True):
        plain, noted = (
            typical([measure([ONECARTA, command, argument, "--store", store, *flags], scratch) for _ in range(LOOKUP_RUNS)])
            for flags in (["--memory", "none"], ["--memory", "notes"])
        )
        print(f"{command} {argument}: {plain.wall * 1000:.1f} ms; with {NOTES} notes {noted.wall * 1000:.1f} ms")
    return build


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "corpus", type=Path, nargs="?", help="a dump or an EDT project (default: 2,000 and 20,000 generated objects)"
    )
    parser.add_argument("--runs", type=int, default=7, help="builds to take the median of (default: 7)")
    parser.add_argument("--no-peer", action="store_true", help="leave out the peers, which take minutes on a large corpus")
    parser.add_argument("--code", action="store_true", help="also measure a build with modules")
    parser.add_argument("--bsl-indexer", type=Path, help="the binary of Regsorm/code-index-mcp, to compare with --code")
    arguments = parser.parse_args()
    if arguments.runs < 1 or arguments.corpus and not arguments.corpus.is_dir():
        parser.error("give a corpus folder that exists, and at least one run")
    build_binaries()
    with_peers = bool(arguments.corpus) and not arguments.no_peer
    builds, code_builds = [], []
    for corpus in [arguments.corpus.resolve()] if arguments.corpus else [generated(2000), generated(20000)]:
        # Under the target folder, so that syncing costs what it does on a real disk.
        with tempfile.TemporaryDirectory(dir=TARGET) as folder:
            scratch = Path(folder).resolve()
            builds.append(benchmark(corpus, scratch, arguments.runs, with_peers))
            if arguments.code:
                code_builds.append(compare_with_code(corpus, scratch, arguments.runs))
            if arguments.code and with_peers:
                compare_with_code_peers(corpus, scratch, code_builds[-1], arguments.bsl_indexer)
    if not arguments.corpus:
        print_growth("\ngrowth", builds)
        if arguments.code:
            print_growth("growth with --code", code_builds)


if __name__ == "__main__":
    main()
