"""Starts the real binary on the demo, for the checks that drive it with real MCP clients."""

import base64
import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DEMO = ROOT / "corpora" / "demo" / "designer"
LOGIN = "Анна:проба"


@contextmanager
def arguments() -> Iterator[list[str]]:
    """Those of `serve`, with a new store, so that the first call meets the first build."""
    with tempfile.TemporaryDirectory() as store:
        yield ["serve", "--store", store, "--memory", f"{store}/notes", "--source", str(DEMO), "--code", "--log-level", "warning"]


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


@contextmanager
def live_extension(harness: str) -> Iterator[tuple[str, dict[str, str]]]:
    """The extension's own endpoint, and the header with its login. The harness serves it, which is not 1C."""
    base = json.loads((ROOT / "bsl" / "harness" / "demo-base.json").read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "base.json"
        file.write_text(json.dumps({**base, "users": {LOGIN: True}}), encoding="utf-8")
        with subprocess.Popen([harness, DEMO, "live", file], stdout=subprocess.PIPE, text=True) as server:
            try:
                address = server.stdout.readline().strip() if server.stdout else ""
                yield f"{address}/hs/onecarta/mcp", {"Authorization": f"Basic {base64.b64encode(LOGIN.encode()).decode()}"}
            finally:
                server.terminate()
