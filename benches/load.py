#!/usr/bin/env python3
"""Measures the HTTP server's memory under many clients while its source keeps changing, and after they have left. Linux only.

It exits with 1 if a client gets no answer.
"""

import argparse
import http.client
import json
import random
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from measuring import ONECARTA, TARGET, build_binaries, generated, machine, output

CLIENTS = 50
EDIT_SECONDS = 5
REST_SECONDS = 20


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def megabytes(process: int, key: str) -> float:
    """`VmRSS` is what the process holds now, and `VmHWM` the most that it has held."""
    status = Path(f"/proc/{process}/status").read_text(encoding="utf-8")
    return int(status.split(f"{key}:")[1].split()[0]) * 1024 / 1e6


def questions(corpus: Path) -> list[bytes]:
    calls = []
    for kind in ("Catalog", "Document"):
        for file in sorted(corpus.glob(f"{kind}s/*.xml")):
            name = f"{kind}.{file.stem}"
            calls.append(("show", {"name": name}))
            calls.append(("usages", {"name": name}))
            calls.append(("form", {"name": f"{name}.ObjectForm"}))
            calls.append(("search", {"query": file.stem}))
    bodies = []
    for tool, arguments in calls:
        params = {"name": f"metadata_{tool}", "arguments": arguments}
        bodies.append(json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}).encode())
    return bodies


def keep_asking(address: dict[str, str], bodies: list[bytes], seed: int, stop: threading.Event, tally: Tally) -> None:
    headers = {
        "Authorization": f"Bearer {address['token']}",
        "Content-Type": "application/json",
        "Accept": "application/json, text/event-stream",
    }
    connection = http.client.HTTPConnection(urlsplit(address["url"]).netloc)
    pick = random.Random(seed)
    while not stop.is_set():
        started = time.perf_counter()
        try:
            connection.request("POST", "/mcp", pick.choice(bodies), headers)
            reply = connection.getresponse().read()
        except (OSError, http.client.HTTPException) as error:
            tally.failures.append(str(error))
            return
        if b"structuredContent" not in reply:
            tally.failures.append(reply.decode(errors="replace"))
        tally.seconds.append(time.perf_counter() - started)


def keep_editing(corpus: Path, seconds: int) -> None:
    file = min(corpus.glob("Catalogs/*.xml"))
    original = file.read_bytes()
    try:
        for edit in range(seconds // EDIT_SECONDS):
            file.write_bytes(original.replace(b"<v8:content>", b"<v8:content>%d" % edit, 1))
            time.sleep(EDIT_SECONDS)
    finally:
        file.write_bytes(original)


def measure(binary: Path, corpus: Path, store: Path, seconds: int) -> bool:
    output([binary, "index", corpus, "--json", "--store", store])
    found = store / "server.json"
    flags: list[str | Path] = ["--http", "--http-port", "0", "--discovery-file", found, "--log-level", "error"]
    server = subprocess.Popen([binary, "serve", "--store", store, "--source", corpus, *flags])
    stop = threading.Event()
    tally = Tally()
    try:
        time.sleep(3)
        at_start = megabytes(server.pid, "VmRSS")
        address = json.loads(found.read_text(encoding="utf-8"))
        bodies = questions(corpus)
        clients = [threading.Thread(target=keep_asking, args=(address, bodies, seed, stop, tally)) for seed in range(CLIENTS)]
        for client in clients:
            client.start()
        keep_editing(corpus, seconds)
        stop.set()
        for client in clients:
            client.join()
        time.sleep(REST_SECONDS)
        peak = megabytes(server.pid, "VmHWM")
        at_rest = megabytes(server.pid, "VmRSS")
    finally:
        stop.set()
        server.terminate()
        server.wait()
    slow = sorted(tally.seconds)[len(tally.seconds) * 95 // 100]
    print(f"{binary}: {at_start:.0f} MB at the start, {peak:.0f} MB at most, {at_rest:.0f} MB after {REST_SECONDS} s of rest")
    print(f"  {len(tally.seconds)} answers, p95 {slow * 1000:.0f} ms, {len(tally.failures)} failures", *tally.failures[:1])
    return not tally.failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--objects", type=int, default=20000, help="the generated configuration's size (default: 20000)")
    parser.add_argument("--seconds", type=int, default=60, help="how long the clients ask (default: 60)")
    parser.add_argument("--against", type=Path, help="another onecarta binary to measure in the same run")
    arguments = parser.parse_args()
    build_binaries()
    corpus = generated(arguments.objects).resolve()
    print(f"{corpus.name}, {CLIENTS} clients, an edit every {EDIT_SECONDS} s; {machine()}")
    is_sound = True
    for binary in filter(None, [ONECARTA, arguments.against]):
        with tempfile.TemporaryDirectory(dir=TARGET) as store:
            is_sound &= measure(binary, corpus, Path(store), arguments.seconds)
    return int(not is_sound)


if __name__ == "__main__":
    sys.exit(main())
