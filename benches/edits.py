#!/usr/bin/env python3
"""Measures edits as whole processes, each with its check, in one run (Linux or macOS).

Each edit is undone before the next, on a copy of the sources. The yardstick is an `index` that finds no change, which every
edit begins with.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from measuring import ONECARTA, TARGET, Cost, build_binaries, generated, machine, measure, output, typical
from updates import SETTLING_SECONDS


def catalogs_by_use(store: Path) -> list[str]:
    def ask(*arguments: str) -> list[dict[str, str]]:
        # A catalog that nothing uses gives the status 1.
        answer = json.loads(subprocess.run([ONECARTA, *arguments, "--json", "--store", store], capture_output=True).stdout)
        return list(answer.get("items") or answer.get("usages") or [])

    names = [item["name"] for item in ask("list", "Catalog")]
    return sorted(names, key=lambda name: -len(ask("usages", name)))


def benchmark(sources: Path, scratch: Path, runs: int) -> None:
    store = scratch / "store"

    def run(*arguments: str | Path) -> Cost:
        return measure([ONECARTA, *arguments, "--store", store], scratch)

    def row(name: str, yardstick: Cost, *edit: str, runs: int = runs) -> None:
        files = len(json.loads(output([ONECARTA, "edit", *edit, "--dry-run", "--json", "--store", store]))["files"])
        costs = []
        for _ in range(runs):
            costs.append(run("edit", *edit))
            run("edit", "undo")
        cost = typical(costs)
        figures = f"{cost.wall:9.3f}{cost.cpu:9.3f}{cost.peak_bytes / 1e6:9.0f}{files:7}{cost.wall / yardstick.wall:9.1f}"
        print(f"{name:50}{figures}", flush=True)

    time.sleep(SETTLING_SECONDS)
    run("index", sources)
    catalogs = catalogs_by_use(store)
    catalog, common = catalogs[0], catalogs[len(catalogs) // 20]
    print(f"{machine()}; medians of {runs} runs; the most used catalog is {catalog}\n")
    print(f"{'':50}{'wall, s':>9}{'CPU, s':>9}{'peak, MB':>9}{'files':>7}{'ratio':>9}")
    for code in ([], ["--code"]):
        run("index", sources, *code)
        unchanged = typical([run("index", sources, *code) for _ in range(runs)])
        print(f"{'no change' + ', with code' * len(code):50}{unchanged.wall:9.3f}")
        row("  add a field to that catalog", unchanged, "add", f"{catalog}.Attribute.НовоеПоле", "Type=String(20)")
        row("  add a catalog", unchanged, "add", "Catalog.НовыйСправочник")
    row("  rename a catalog at the 95th percentile of use", unchanged, "rename", common, "НовоеИмя")
    row("  rename the most used catalog, once", unchanged, "rename", catalog, "НовоеИмя", runs=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", type=Path, nargs="?", help="a configuration (default: the generated one)")
    parser.add_argument("--objects", type=int, default=20000, help="the generated one's size (default: 20000)")
    parser.add_argument("--runs", type=int, default=5, help="runs to take the median of (default: 5)")
    arguments = parser.parse_args()
    build_binaries()
    with tempfile.TemporaryDirectory(dir=TARGET) as folder:
        scratch = Path(folder).resolve()
        copy = shutil.copytree(arguments.sources or generated(arguments.objects), scratch / "sources")
        benchmark(copy, scratch, max(arguments.runs, 1))


if __name__ == "__main__":
    main()
