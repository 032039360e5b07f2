"""What the benchmarks share: the binaries, whole-process costs, and the generated corpus."""

import os
import platform
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR") or ROOT / "target")
ONECARTA = TARGET / "release" / "onecarta"
LIMIT = TARGET / "release" / "onecarta-limit"
GENERATOR = TARGET / "release" / "onecarta-generator"

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    peak_bytes: float


def measure(command: Command, folder: Path) -> Cost:
    """One whole process. Its peak memory cannot read lower than this script's own, which it starts from."""
    environment = {**os.environ, "MCP_1C_RAG_SUMMARY_ENABLED": "0"}
    started = time.perf_counter()
    child = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    wall = time.perf_counter() - started
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        sys.exit(f"exit {child.returncode}: {' '.join(map(str, command))}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))


def typical(costs: Sequence[Cost]) -> Cost:
    """Median times, and the highest peak."""
    return Cost(
        statistics.median(cost.wall for cost in costs),
        statistics.median(cost.cpu for cost in costs),
        max(cost.peak_bytes for cost in costs),
    )


def size(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def output(command: Command) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def build_binaries(*others: Path) -> None:
    binaries = [f"--bin={binary.name}" for binary in (ONECARTA, LIMIT, GENERATOR, *others)]
    subprocess.run(["cargo", "build", "--quiet", "--release", "--locked", "--workspace", *binaries], cwd=ROOT, check=True)


def machine() -> str:
    return f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"


def generated(objects: int) -> Path:
    """The generator's configuration of this size, made once under the target folder."""
    folder, draft = TARGET / f"generated-{objects}", TARGET / "generated-draft"
    if not folder.exists():
        shutil.rmtree(draft, ignore_errors=True)
        subprocess.run([GENERATOR, "random", draft, "--objects", str(objects)], check=True)
        draft.rename(folder)
        os.sync()
    return folder
