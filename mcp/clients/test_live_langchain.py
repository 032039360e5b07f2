"""A LangGraph tool loop with a scripted model, straight against the live extension's BSL, in the harness, which is not 1C."""

import asyncio
import json
import sys

from langchain_core.messages import AIMessage
from langchain_mcp_adapters.client import MultiServerMCPClient
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from serving import live_extension

WAREHOUSES = "ВЫБРАТЬ Т.Ссылка ИЗ Справочник.Склады КАК Т"
STOCK = "ВЫБРАТЬ О.Номенклатура, О.КоличествоОстаток ИЗ РегистрНакопления.ТоварыНаСкладах.Остатки(, Склад = &Склад) КАК О"


def model(state):
    """Finds the warehouse, passes its reference on, and answers from the rows."""
    rows = [json.loads(message.text)["rows"] for message in state["messages"] if message.type == "tool"]
    if len(rows) == 2:
        item, count = rows[1][0]
        return {"messages": [AIMessage(f"{item['presentation']}: {count}")]}
    given = {"text": STOCK, "parameters": {"Склад": rows[0][0][0]}} if rows else {"text": WAREHOUSES}
    return {"messages": [AIMessage("", tool_calls=[{"name": "query", "args": given, "id": str(len(rows))}])]}


async def main(url, headers):
    tools = await MultiServerMCPClient({"base": {"transport": "streamable_http", "url": url, "headers": headers}}).get_tools()
    assert len(tools) == 5
    graph = StateGraph(MessagesState).add_node(model).add_node("tools", ToolNode(tools))
    graph.add_edge(START, "model").add_conditional_edges("model", tools_condition).add_edge("tools", "model")
    state = await graph.compile().ainvoke({"messages": [("user", "Сколько столов на складе?")]})
    assert state["messages"][-1].text == "Стол: 12", state
    print("passed: the live extension in a LangGraph loop")


with live_extension(sys.argv[1]) as (url, headers):
    asyncio.run(main(url, headers))
