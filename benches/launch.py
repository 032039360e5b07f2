#!/usr/bin/env python3
"""Times `start_session` and `stop_session` on stand-ins for the platform that answer at once. Linux only; it needs Xvfb.

The stand-ins' and Xvfb's own starts are in the figures, so they bound our share from above. No 1C is involved.
"""

import os
import statistics
import sys
import tempfile
from pathlib import Path

from measuring import TARGET, build_binaries, machine
from server import Session

RUNS = 15


def timed(session: Session, tool: str) -> float:
    seconds, result = session.ask("tools/call", {"name": tool, "arguments": {}})
    if result.get("isError"):
        sys.exit(f"{tool}: {result['content'][0]['text']}")
    return seconds


def main() -> None:
    build_binaries()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for program in ("1cv8c", "ibcmd", "ibsrv"):
            (scratch / program).symlink_to(TARGET / "release" / "onecarta-stand-in")
        os.environ.pop("DISPLAY", None)
        os.environ.update(ONEC_PLATFORM_DIR=folder, ONEC_MCP_DATA_DIR=str(scratch / "data"))
        session = Session("--store", scratch / "store", "--disable-credential-store")
        (first, _), *later = [(timed(session, "start_session"), timed(session, "stop_session")) for _ in range(RUNS + 1)]
        session.stop()
    starts, stops = zip(*later, strict=True)
    print(machine())
    print(f"the first start, which builds both bases: {first:.3f} s")
    for name, times in (("a later start", starts), ("a stop", stops)):
        print(f"{name}: median {statistics.median(times):.3f} s, worst {max(times):.3f} s, of {RUNS}")


if __name__ == "__main__":
    main()
