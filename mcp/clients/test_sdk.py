"""The Python `mcp` SDK against the binary: both protocol eras, over stdio and both kinds of HTTP."""

import asyncio
import sys

import httpx2
import jsonschema
import mcp
from mcp.client.streamable_http import streamable_http_client
from serving import DEMO, arguments, over_http

ERAS = {"auto": "2026-07-28", "legacy": "2025-11-25"}
CALLS = [
    ("metadata_search", {"query": "цена товара"}),
    ("metadata_show", {"name": "Документ.РеализацияТоваров"}),
    ("metadata_show", {"name": "ОбщийМодуль.Ценообразование.СуммаСтроки"}),
    ("metadata_show", {"name": "Роль.Лояльность_Карты"}),
    ("metadata_form", {"name": "Документ.РеализацияТоваров.ФормаОбъекта"}),
    ("metadata_fields", {"name": "Отчет.ОстаткиТоваров"}),
    ("metadata_link", {"name": "Справочник.Склады"}),
    ("metadata_link", {"name": "e1cib/list/Справочник.Склады"}),
    ("metadata_usages", {"name": "Справочник.Номенклатура"}),
    ("metadata_query", {"text": "ВЫБРАТЬ Т.Нет ИЗ Справочник.Склады КАК Т"}),
    ("metadata_stats", {}),
    ("metadata_snapshots", {}),
    ("metadata_check", {}),
    ("metadata_check", {"background": True}),
    ("metadata_diff", {"extension": "Лояльность"}),
    ("metadata_index", {"path": str(DEMO), "code": True}),
    ("memory_add", {"kind": "dead-end", "text": "Склад не меняют", "why": "Движения", "anchors": ["Склады"]}),
    ("memory_brief", {}),
    ("memory_list", {"anchor": "Склады"}),
    ("metadata_show", {"name": "Склады"}),
    ("rag_source_add", {"name": "demo", "path": str(DEMO)}),
    ("rag_sources_list", {}),
    ("rag_available_configurations", {}),
    ("rag_lookup_object", {"object": "Отчет.ОстаткиТоваров"}),
    ("rag_query", {"query": "склады"}),
]


async def exercise(server, mode):
    async with mcp.Client(server, mode=mode) as client:
        assert client.protocol_version == ERAS[mode], client.protocol_version
        assert not (await client.call_tool("tool_groups", {"action": "enable", "groups": "rag"})).is_error
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert tools["metadata_show"].annotations.read_only_hint and not tools["metadata_index"].annotations.read_only_hint
        for tool in tools.values():
            jsonschema.Draft202012Validator.check_schema(tool.input_schema)
            jsonschema.Draft202012Validator.check_schema(tool.output_schema)
        for name, given in CALLS:
            jsonschema.validate(given, tools[name].input_schema)
            result = await client.call_tool(name, given)
            assert not result.is_error and result.content[0].text, (name, result)
            jsonschema.validate(result.structured_content, tools[name].output_schema)

        missing = await client.call_tool("metadata_show", {"name": "Справочник.Склад"})
        assert missing.is_error and missing.structured_content["error"]["suggestions"][0] == "Справочник.Склады"
        jsonschema.validate(missing.structured_content, tools["metadata_show"].output_schema)
        assert not jsonschema.Draft202012Validator(tools["metadata_show"].output_schema).is_valid({"name": 1})
        resource = (await client.list_resources()).resources[0]
        assert resource.name in (await client.read_resource(resource.uri)).contents[0].text
        assert "metadata_check" in (await client.get_prompt("change_workflow", {"task": "x"})).messages[0].content.text


async def main(binary):
    for mode in ERAS:
        with arguments() as usual:
            await exercise(mcp.StdioServerParameters(command=binary, args=usual), mode)
        print(f"passed: {ERAS[mode]} over stdio")
        for flag in ("--http-stateless", "--http-stateful"):
            with over_http(binary, flag) as (url, token):
                async with httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, trust_env=False) as http:
                    await exercise(streamable_http_client(url, http_client=http), mode)
            print(f"passed: {ERAS[mode]} with {flag}")


asyncio.run(main(sys.argv[1]))
