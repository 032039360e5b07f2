"""langchain-mcp-adapters, which is on the `mcp` SDK before version 2, against the binary over both transports."""

import asyncio
import sys

from langchain_mcp_adapters.client import MultiServerMCPClient
from serving import arguments, over_http


async def exercise(connection):
    tools = {tool.name: tool for tool in await MultiServerMCPClient({"onecarta": connection}).get_tools()}
    assert "Справочник.Склады" in str(await tools["metadata_search"].ainvoke({"query": "склад", "kind": "Catalog"}))
    assert "Лояльность_Карта" in str(await tools["metadata_show"].ainvoke({"name": "Документ.РеализацияТоваров"}))
    print(f"passed: langchain over {connection['transport']}")


async def main(binary):
    with arguments() as usual:
        await exercise({"transport": "stdio", "command": binary, "args": usual})
    with over_http(binary) as (url, token):
        await exercise({"transport": "streamable_http", "url": url, "headers": {"Authorization": f"Bearer {token}"}})


asyncio.run(main(sys.argv[1]))
