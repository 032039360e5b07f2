"""Runs the official conformance suite's scenarios that apply to any server. The others call the suite's own `test_*` tools.

The suite cannot send a token, so it goes through a loopback proxy that adds one and changes nothing else.
"""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from serving import over_http

COMMON = ["tools-list", "resources-list", "prompts-list", "dns-rebinding-protection"]
# The suite's package, its flags, the server's flags, and the scenarios.
RUNS = [
    ("legacy", [], [], ["server-initialize", "ping", *COMMON]),
    ("legacy", [], ["--http-stateful"], ["server-initialize", "ping", "server-sse-multiple-streams", *COMMON]),
    (
        "modern",
        ["--spec-version", "2026-07-28"],
        [],
        ["caching", "http-header-validation", "sep-2164-resource-not-found", *COMMON, "server-stateless"],
    ),
    ("modern", ["--spec-version", "2025-11-25"], ["--http-stateful"], ["server-session-lifecycle"]),
]


async def start_proxy(url: str, token: str) -> asyncio.Server:
    async def pump(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        while chunk := await source.read(65536):
            sink.write(chunk)
        sink.close()

    async def connect(requests: asyncio.StreamReader, responses: asyncio.StreamWriter) -> None:
        answers, server = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
        back = asyncio.create_task(pump(answers, responses))
        try:
            while True:
                head = await requests.readuntil(b"\r\n\r\n")
                lengths = [line.split(b":")[1] for line in head.lower().split(b"\r\n") if line.startswith(b"content-length:")]
                body = await requests.readexactly(int(lengths[0])) if lengths else b""
                server.write(head[:-2] + f"Authorization: Bearer {token}\r\n\r\n".encode() + body)
        except (asyncio.IncompleteReadError, ConnectionError):
            server.close()
            back.cancel()

    return await asyncio.start_server(connect, "127.0.0.1", 0)


async def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("node", type=Path, help="Node.js 22 or later")
    parser.add_argument("modules", type=Path, help="a node_modules with the suite's two versions, as `legacy` and `modern`")
    given = parser.parse_args()
    failures = 0
    for suite, suite_flags, server_flags, scenarios in RUNS:
        with over_http(given.binary, *server_flags) as (url, token), tempfile.TemporaryDirectory() as scratch:
            proxy = await start_proxy(url, token)
            address = f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}/mcp"
            command = [
                given.node.absolute(),
                (given.modules / suite / "dist" / "index.js").absolute(),
                "server",
                "--url",
                address,
            ]
            for scenario in scenarios:
                run = await asyncio.create_subprocess_exec(
                    *command,
                    *suite_flags,
                    "--scenario",
                    scenario,
                    cwd=scratch,
                    stdout=asyncio.subprocess.PIPE,
                    stderr=asyncio.subprocess.STDOUT,
                )
                output = (await run.communicate())[0].decode()
                summary = [line for line in output.splitlines() if line.startswith("Passed: ")]
                # The suite counts a check as failed when the server lacks its `test_*` tool.
                untestable = output.count("Error: Not testable: server does not list the diagnostic tool")
                is_clean = run.returncode == 0 or (bool(summary) and untestable > 0 and f", {untestable} failed" in summary[-1])
                summary = [f"{line}; {untestable} need the suite's own tools" if untestable else line for line in summary]
                has_passed = is_clean and bool(summary) and not summary[-1].startswith("Passed: 0")
                failures += not has_passed
                print(
                    f"{suite} {' '.join(server_flags)} {scenario}: {summary[-1]}"
                    if has_passed
                    else f"FAIL {suite} {scenario}\n{output}"
                )
            proxy.close()
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
