"""The Python `mcp` SDK straight against the live extension's BSL, in the harness, which is not 1C."""

import asyncio
import sys

import httpx2
import jsonschema
import mcp
from mcp.client.streamable_http import streamable_http_client
from serving import live_extension

CALLS = {
    "server_time": ({}, "utc"),
    "echo": ({"text": "ёж"}, "ёж"),
    "base_info": ({}, "Лояльность"),
    "query": ({"text": "ВЫБРАТЬ Т.Ссылка ИЗ Справочник.Склады КАК Т"}, "e1cib/data/Справочник.Склады?ref="),
    "event_log": ({"levels": ["error"], "limit": 1}, "Нет остатка"),
}


async def exercise(url, headers, mode):
    async with (
        httpx2.AsyncClient(headers=headers) as http,
        mcp.Client(streamable_http_client(url, http_client=http), mode=mode) as client,
    ):
        assert client.protocol_version == "2025-11-25", client.protocol_version
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert tools.keys() == CALLS.keys()
        for name, (given, expected) in CALLS.items():
            jsonschema.Draft202012Validator.check_schema(tools[name].input_schema)
            jsonschema.validate(given, tools[name].input_schema)
            result = await client.call_tool(name, given)
            assert not result.is_error and expected in result.content[0].text, result
        assert (await client.call_tool("query", {"text": "ВЫБРАТЬ ИЗ"})).is_error
    print(f"passed: the live extension with the SDK, {mode}")


with live_extension(sys.argv[1]) as (url, headers):
    for mode in ("auto", "legacy"):
        asyncio.run(exercise(url, headers, mode))
