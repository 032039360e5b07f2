#!/usr/bin/env python3
"""Measures the planning of deploys, as whole runs of `deploy --dry-run`, in one run (Linux or macOS).

A plan counts from an earlier deploy, which goes to a shell script that loads nothing. The yardstick is an `index` that finds no
change, which every plan begins with.
"""

import argparse
import json
import os
import shutil
import tempfile
import time
from pathlib import Path

from measuring import ONECARTA, TARGET, Cost, build_binaries, generated, machine, measure, output, typical
from updates import SETTLING_SECONDS

IBCMD = """#!/bin/sh
for word; do
    case $word in --out=*) echo '<ConfigDumpInfo/>' >"${word#--out=}/ConfigDumpInfo.xml" ;; esac
done
echo 'Импорт конфигурации из XML успешно завершен. Обновление конфигурации базы данных успешно завершено'
"""


def set_up_base(scratch: Path) -> Path:
    program = scratch / "platforms/8.3.27.1/ibcmd"
    program.parent.mkdir(parents=True)
    program.write_text(IBCMD, encoding="utf-8")
    program.chmod(0o755)
    os.environ["ONECARTA_PLATFORM_ROOTS"] = str(scratch / "platforms")
    os.environ["ONEC_MCP_DATA_DIR"] = str(scratch / "data")
    os.environ.pop("ONEC_PLATFORM_DIR", None)
    base = scratch / "base"
    base.mkdir()
    (base / "1Cv8.1CD").touch()
    return base


def benchmark(sources: Path, scratch: Path, runs: int) -> None:
    store = scratch / "store"

    def run(*arguments: str | Path) -> Cost:
        return measure([ONECARTA, *arguments, "--store", store], scratch)

    def row(name: str, *more: str) -> None:
        time.sleep(SETTLING_SECONDS)
        plan = json.loads(output([ONECARTA, "deploy", *more, "--dry-run", "--json", "--store", store]))
        cost = typical([run("deploy", *more, "--dry-run") for _ in range(runs)])
        figures = (
            f"{cost.wall:9.3f}{cost.cpu:9.3f}{cost.peak_bytes / 1e6:9.0f}{len(plan['files']):7}{cost.wall / unchanged.wall:9.1f}"
        )
        print(f"{name:40}{figures}", flush=True)

    time.sleep(SETTLING_SECONDS)
    run("index", sources, "--code")
    run("base", "add", "dev", set_up_base(scratch))
    first = run("deploy")
    unchanged = typical([run("index", sources, "--code") for _ in range(runs)])
    catalog = json.loads(output([ONECARTA, "list", "Catalog", "--json", "--store", store]))["items"][0]["name"]
    print(f"{machine()}; medians of {runs} runs; onecarta's own share of the first deploy: {first.wall:.1f} s\n")
    print(f"{'':40}{'wall, s':>9}{'CPU, s':>9}{'peak, MB':>9}{'files':>7}{'ratio':>9}")
    print(f"{'index, with no change':40}{unchanged.wall:9.3f}")
    row("plan, with no change")
    with min(sources.glob("CommonModules/*/**/Module.bsl")).open("a", encoding="utf-8") as module:
        module.write("\n// A remark\n")
    row("a module")
    run("edit", "add", f"{catalog}.Attribute.НовоеПоле")
    row("and a field")
    run("edit", "add", "Catalog.НовыйСправочник")
    row("and a new catalog")
    row("that catalog, by name", "Catalog.НовыйСправочник")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", type=Path, nargs="?", help="the Configurator's files (default: the generated ones)")
    parser.add_argument("--objects", type=int, default=20000, help="the generated ones' size (default: 20000)")
    parser.add_argument("--runs", type=int, default=5, help="runs to take the median of (default: 5)")
    arguments = parser.parse_args()
    build_binaries()
    with tempfile.TemporaryDirectory(dir=TARGET) as folder:
        scratch = Path(folder).resolve()
        copy = shutil.copytree(arguments.sources or generated(arguments.objects), scratch / "sources")
        benchmark(copy, scratch, max(arguments.runs, 1))


if __name__ == "__main__":
    main()
