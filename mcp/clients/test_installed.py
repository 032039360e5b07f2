"""test_installed.py COMMAND... SOURCES: an installed onecarta indexes the demo, serves it, and starts a rehearsal.

It runs in an empty folder, and needs only the standard library.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

*COMMAND, SOURCES = sys.argv[1:]


def run(folder, *arguments):
    return subprocess.run([*COMMAND, *arguments], cwd=folder, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def ask(server, method, params):
    server.stdin.write(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}) + "\n")
    server.stdin.flush()
    while "id" not in (reply := json.loads(server.stdout.readline())):
        pass
    assert not reply["result"].get("isError"), reply
    return reply["result"]


def call(server, tool, **arguments):
    return ask(server, "tools/call", {"name": tool, "arguments": arguments})["structuredContent"]


with tempfile.TemporaryDirectory() as folder:
    shutil.copytree(SOURCES, Path(folder, "src"))
    Path(folder, ".onecarta").mkdir()
    version = run(folder, "--version").strip()
    assert json.loads(run(folder, "index", "src", "--json"))["objects"] > 0
    pipe = subprocess.PIPE
    with subprocess.Popen([*COMMAND, "serve"], cwd=folder, stdin=pipe, stdout=pipe, encoding="utf-8") as server:
        hello = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
        assert version == "onecarta " + ask(server, "initialize", hello)["serverInfo"]["version"]
        assert call(server, "metadata_search", query="склады")["hits"][0]["name"] == "Справочник.Склады"
        call(server, "start_session", base_url="rehearsal:")
        call(server, "open_navigation_link", navigation_link="Склады")
        assert "Основной" in json.dumps(call(server, "table_rows", name="Список"), ensure_ascii=False)
    assert server.returncode == 0
print(f"passed: {version}, as {Path(COMMAND[0]).name}")
