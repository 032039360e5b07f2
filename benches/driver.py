#!/usr/bin/env python3
"""Measures the UI driver in one run: its calls and `smoke` in a rehearsal of a corpus, and its start on stand-ins.

No 1C is involved. The start needs Linux and Xvfb; the stand-ins' and Xvfb's own starts are in its figure.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import ONECARTA, TARGET, build_binaries, machine, measure, output
from server import Session

HARNESS = TARGET / "release" / "onecarta-harness"
STAND_IN = TARGET / "release" / "onecarta-stand-in"
RUNS = 15


def timed(session: Session, tool: str) -> float:
    seconds, result = session.ask("tools/call", {"name": tool, "arguments": {}})
    if result.get("isError"):
        sys.exit(f"{tool}: {result['content'][0]['text']}")
    return seconds


def measure_start() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for program in ("1cv8c", "ibcmd", "ibsrv"):
            (scratch / program).symlink_to(STAND_IN)
        os.environ.pop("DISPLAY", None)
        os.environ.update(ONEC_PLATFORM_DIR=folder, ONEC_MCP_DATA_DIR=str(scratch / "data"))
        session = Session("--store", scratch / "store", "--disable-credential-store")
        (first, _), *later = [(timed(session, "start_session"), timed(session, "stop_session")) for _ in range(RUNS + 1)]
        session.stop()
    starts, stops = zip(*later, strict=True)
    print(f"the first start, which builds both bases: {first:.3f} s")
    for name, times in (("a later start", starts), ("a stop", stops)):
        print(f"{name}: median {statistics.median(times):.3f} s, worst {max(times):.3f} s, of {RUNS}")


def measure_corpus(corpus: Path) -> None:
    for command in ("measure", "sweep"):
        subprocess.run([HARNESS, corpus, command], check=True)
    with tempfile.TemporaryDirectory() as folder:
        store = Path(folder) / "store"
        output([ONECARTA, "index", corpus, "--store", store])
        smoke: list[str | Path] = [ONECARTA, "smoke", "--store", store, "--output", folder]
        cost = measure(smoke, Path(folder))
        print(f"smoke: {cost.wall:.2f} s, {cost.peak_bytes / 1e6:.0f} MB; {output(smoke).splitlines()[-3]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    corpus = parser.parse_args().corpus.resolve()
    build_binaries(HARNESS, STAND_IN)
    print(machine())
    measure_corpus(corpus)
    measure_start()


if __name__ == "__main__":
    main()
