#!/usr/bin/env python3
"""Measures the MCP server in one run: its start, its calls over stdio, its replies' sizes, and HTTP clients during rebuilds.

It exits with 1 if a client gets an error or an answer that mixes two states of the sources.
"""

import argparse
import http.client
import json
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from measuring import ONECARTA, TARGET, build_binaries, generated, machine, output

HELLO = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}}
CALLS = 400
QUESTION_CALLS = 100
CLIENTS = 64
LOOKED_UP = ["Catalog", "Document", "InformationRegister", "AccumulationRegister", "Enum", "Report", "DataProcessor"]


def request(method: str, params: dict[str, Any]) -> bytes:
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode() + b"\n"


class Session:
    def __init__(self, *arguments: str | Path, binary: Path = ONECARTA) -> None:
        started = time.perf_counter()
        pipe = subprocess.PIPE
        self.server = subprocess.Popen([binary, "serve", *arguments], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        self.ask("initialize", HELLO)
        self.start_seconds = time.perf_counter() - started

    def ask(self, method: str, params: dict[str, Any]) -> tuple[float, dict[str, Any]]:
        assert self.server.stdin and self.server.stdout
        message, started = request(method, params), time.perf_counter()
        self.server.stdin.write(message)
        self.server.stdin.flush()
        line = self.server.stdout.readline()
        return time.perf_counter() - started, json.loads(line)["result"]

    def call(self, tool: str, **arguments: object) -> tuple[float, dict[str, Any]]:
        return self.ask("tools/call", {"name": f"metadata_{tool}", "arguments": arguments})

    def stop(self) -> None:
        self.server.kill()
        self.server.wait()


def compact_bytes(value: object) -> int:
    return len(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())


def measure_start(corpus: Path, scratch: Path) -> None:
    starts = []
    for run in range(9):
        session = Session("--store", scratch / f"empty-{run}", "--source", corpus)
        starts.append(session.start_seconds * 1000)
        session.stop()
    print(f"initialize, with a cold build starting: median {statistics.median(starts):.1f} ms, worst {max(starts):.1f} ms")
    session = Session("--store", scratch / "empty")
    listed = session.ask("tools/list", {})[1]
    print(f"by default: {len(listed['tools'])} tools, {compact_bytes(listed)} bytes with their output schemas")
    session.stop()
    for profile, others in (("index", ["--disable-group", "core"]), ("compact", [])):
        session = Session("--store", scratch / "empty", "--tool-profile", profile, "--tool-groups", "off", *others)
        tools = [
            {key: tool[key] for key in ("name", "description", "inputSchema")}
            for tool in session.ask("tools/list", {})[1]["tools"]
        ]
        print(f"{profile}: {len(tools)} tools, {compact_bytes(tools)} bytes")
        session.stop()


def measure_calls(store: Path) -> None:
    """Each call is about another thing, picked by a seeded generator, so nothing is answered twice."""

    def hits(kind: str) -> list[dict[str, str]]:
        found = json.loads(output([ONECARTA, "search", kind, "--kind", kind, "--limit", "99999", "--json", "--store", store]))
        return list(found["hits"])

    pick = random.Random(1)
    objects = [hit for kind in LOOKED_UP for hit in hits(kind)]
    names = [hit["object"] for hit in objects]
    session = Session("--store", store)
    forms = [form for name in names for form in session.call("show", name=name)[1]["structuredContent"].get("forms", [])]
    session.stop()
    titles = [" ".join(hit.get("title", hit["name"]).split()[: pick.randint(1, 3)]) for hit in objects]
    tables = [f"ВЫБРАТЬ * ИЗ {name}" for name in names if name.startswith(("Справочник", "Документ", "Catalog", "Document"))]
    session = Session("--store", store)
    print(f"\n{'':8}{'calls':>7}{'median, ms':>12}{'p95, ms':>9}{'largest structure':>19}{'largest text':>14}")
    for tool, key, values in [
        ("show", "name", names),
        ("link", "name", names),
        ("usages", "name", names),
        ("fields", "name", [form for form in forms if "Списка" in form or "List" in form]),
        ("form", "name", forms),
        ("query", "text", tables),
        ("search", "query", titles),
    ]:
        results = [session.call(tool, **{key: value}) for value in pick.sample(values, min(CALLS, len(values)))]
        times = sorted(seconds * 1000 for seconds, _ in results)
        structure = max(compact_bytes(result["structuredContent"]) for _, result in results)
        text = max(len(result["content"][0]["text"].encode()) for _, result in results)
        print(
            f"{tool:8}{len(times):7}{statistics.median(times):12.2f}{times[len(times) * 95 // 100]:9.2f}{structure:19}{text:14}"
        )
    session.stop()


def measure_questions(store: Path) -> None:
    """`list`, `rights` and `graph`, each in the ways that it is asked. A failure would be quick, so it stops the run."""

    def listed(kind: str) -> list[str]:
        found = json.loads(output([ONECARTA, "list", kind, "--json", "--store", store]))
        return [item["name"] for item in found["items"]]

    pick = random.Random(1)
    catalogs = listed("Catalog")
    documents = listed("Document")
    roles = listed("Role")
    subsystems = listed("Subsystem")
    fields = [name.rsplit(".", 1)[1] for name in listed("Attribute")]
    questions: list[tuple[str, str, Callable[[], dict[str, object]]]] = [
        ("list", "a kind", lambda: {"kind": pick.choice(LOOKED_UP)}),
        ("list", "by a property", lambda: {"kind": "Catalog", "where": ["Hierarchical=true"], "show": ["Owners"]}),
        ("list", "by a field", lambda: {"kind": "Document", "where": [f"Field={pick.choice(fields)}"]}),
        ("list", "by a type", lambda: {"kind": "Field", "where": [f"Type={pick.choice(catalogs)}"]}),
        ("list", "in a subsystem", lambda: {"in": pick.choice(subsystems)}),
        ("list", "all members", lambda: {"kind": "Attribute", "where": ["FillChecking=ShowError"]}),
        ("rights", "of a thing", lambda: {"name": pick.choice(documents)}),
        ("rights", "of a role", lambda: {"name": pick.choice(roles)}),
        ("graph", "around", lambda: {"name": pick.choice(documents + catalogs)}),
        ("graph", "depth 2", lambda: {"name": pick.choice(documents + catalogs), "depth": 2}),
        ("graph", "a path", lambda: {"name": pick.choice(documents), "to": pick.choice(catalogs)}),
    ]
    session = Session("--store", store)
    print(f"\n{'':26}{'median, ms':>12}{'p95, ms':>9}")
    for tool, way, arguments in questions:
        times = []
        for _ in range(QUESTION_CALLS):
            seconds, result = session.call(tool, **arguments())
            if result.get("isError"):
                sys.exit(f"{tool}, {way}: {result['content'][0]['text']}")
            times.append(seconds * 1000)
        times.sort()
        print(f"{tool:8}{way:18}{statistics.median(times):12.1f}{times[len(times) * 95 // 100]:9.1f}")
    session.stop()


def measure_rebuilds(corpus: Path, store: Path) -> bool:
    """One edit marks a catalog's synonyms in two places of its file; an answer must show both marks or neither."""
    file = min(corpus.glob("Catalogs/*.xml"), key=lambda file: file.stat().st_size)
    original, found = file.read_bytes(), store / "server.json"
    flags: list[str | Path] = ["--http", "--http-port", "0", "--discovery-file", found, "--log-level", "error"]
    server = subprocess.Popen([ONECARTA, "serve", "--store", store, "--source", corpus, *flags])
    while not found.exists():
        time.sleep(0.01)
    address = json.loads(found.read_text(encoding="utf-8"))
    headers = {
        "Authorization": f"Bearer {address['token']}",
        "Content-Type": "application/json",
        "Accept": "application/json, text/event-stream",
    }
    body = request("tools/call", {"name": "metadata_show", "arguments": {"name": f"Catalog.{file.stem}"}})
    outcomes: list[str] = []
    stop = threading.Event()

    def client() -> None:
        connection = http.client.HTTPConnection(urlsplit(address["url"]).netloc)
        while not stop.wait(0.05):
            try:
                connection.request("POST", "/mcp", body, headers)
                answer = json.loads(connection.getresponse().read())["result"]["structuredContent"]
                titles = [answer["title"], *(field["title"] for field in answer["fields"] if field["role"] == "attribute")]
                marks = {title.startswith("NEW") for title in titles}
                outcomes.append("mixed" if len(marks) > 1 else "new" if marks == {True} else "old")
            except (OSError, ValueError, KeyError, http.client.HTTPException):
                outcomes.append("error")

    threads = [threading.Thread(target=client) for _ in range(CLIENTS)]
    try:
        for thread in threads:
            thread.start()
        for content in (original.replace(b"<v8:content>", b"<v8:content>NEW"), original):
            draft = file.with_suffix(".draft")
            draft.write_bytes(content)
            draft.replace(file)
            output([ONECARTA, "index", corpus, "--full", "--json", "--store", store])
    finally:
        stop.set()
        for thread in threads:
            thread.join()
        file.write_bytes(original)
        server.terminate()
        server.wait()
    counts = Counter(outcomes)
    print(
        f"\n{CLIENTS} HTTP clients during two edits and two full rebuilds:",
        ", ".join(f"{counts[key]} {key}" for key in ("old", "new", "mixed", "error")),
    )
    return set(counts) == {"old", "new"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--objects", type=int, default=20000, help="the generated configuration's size (default: 20000)")
    parser.add_argument("--corpus", type=Path, help="measure calls on these sources instead; they are not edited")
    parser.add_argument("--code", action="store_true", help="index the modules too")
    arguments = parser.parse_args()
    build_binaries()
    corpus = (arguments.corpus or generated(arguments.objects)).resolve()
    print(f"{corpus.name}; {machine()}")
    with tempfile.TemporaryDirectory(dir=TARGET) as folder:
        store = Path(folder) / "store"
        measure_start(corpus, Path(folder))
        output([ONECARTA, "index", corpus, *(["--code"] if arguments.code else []), "--json", "--store", store])
        measure_calls(store)
        measure_questions(store)
        return int(not arguments.corpus and not measure_rebuilds(corpus, store))


if __name__ == "__main__":
    sys.exit(main())
