"""Starts the real binary on the demo, for the checks that drive it with real MCP clients."""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

DEMO = Path(__file__).resolve().parents[2] / "corpora" / "demo" / "designer"


@contextmanager
def arguments() -> Iterator[list[str]]:
    """Those of `serve`, with a new store, so that the first call meets the first build."""
    with tempfile.TemporaryDirectory() as store:
        yield ["serve", "--store", store, "--source", str(DEMO), "--code", "--log-level", "warning"]


@contextmanager
def over_http(binary: str, *flags: str) -> Iterator[tuple[str, str]]:
    """The server's URL and token."""
    with arguments() as usual, tempfile.TemporaryDirectory() as folder:
        found = Path(folder) / "server.json"
        server = subprocess.Popen([binary, *usual, "--http", "--http-port", "0", "--discovery-file", found, *flags])
        try:
            while not found.exists():
                if server.poll() is not None:
                    raise RuntimeError("the server did not start")
                time.sleep(0.01)
            address = json.loads(found.read_text(encoding="utf-8"))
            yield address["url"], address["token"]
        finally:
            server.terminate()
            server.wait()
        if found.exists():
            raise RuntimeError("the server left its discovery file behind")
