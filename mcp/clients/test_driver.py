"""An agent's tasks through the Python `mcp` SDK, twice: straight to a rehearsal, and through the bridge and the shipped BSL.

The second runs that BSL in the harness. Neither is 1C.
"""

import asyncio
import subprocess
import sys

import jsonschema
import mcp
from serving import DEMO, arguments

SEED = DEMO.parents[1] / "demo-seed.json"


class Agent:
    def __init__(self, client, schemas, session_id):
        self.client, self.schemas, self.session_id = client, schemas, session_id

    async def call(self, tool, **given):
        given["session_id"] = self.session_id
        jsonschema.validate(given, self.schemas[tool].input_schema)
        result = await self.client.call_tool(tool, given)
        jsonschema.validate(result.structured_content, self.schemas[tool].output_schema)
        return result.structured_content

    async def do(self, tool, **given):
        result = await self.call(tool, **given)
        assert result.get("rehearsal"), result
        return result

    async def fill(self, **values):
        for field, value in values.items():
            assert (await self.do("set_field_value", field_name=field, value=value))["set"], field

    async def column(self, table, title):
        return [row["values"][title] for row in (await self.do("table_rows", name=table))["rows"]]


def messages(result):
    return [message["text"] for message in result["client_diagnostics"].get("user_messages", [])]


async def create_an_item(agent):
    await agent.do("open_navigation_link", navigation_link="e1cib/list/Справочник.Номенклатура")
    await agent.do("click_button", name="Создать")
    refused = (await agent.call("set_field_value", field_name="Вид", value="Товары"))["error"]
    assert (refused["code"], refused["suggestions"][0]) == ("invalid_argument", "Товар")
    await agent.fill(Наименование="Шкаф", Вид="Товар", Артикул="A-200", ЕдиницаИзмерения="шт")
    assert (await agent.do("save_form"))["saved"] and (await agent.do("close_form"))["closed"]
    assert (await agent.column("Список", "Наименование"))[-1] == "Шкаф"


async def meet_a_message_and_post_a_document(agent):
    await agent.do("open_navigation_link", navigation_link="e1cib/data/Документ.РеализацияТоваров")
    tree = await agent.do("ui_tree", name="Склад", include_rag_types=True)
    assert tree["objects"][0]["metadata"]["type"] == ["СправочникСсылка.Склады"]
    await agent.fill(Покупатель="Ромашка")
    for product, quantity in [("Шкаф", "2"), ("Стол", "0,5")]:
        assert (await agent.do("table_add_row", name="Товары"))["added"]
        for field, value in [("Номенклатура", product), ("Количество", quantity)]:
            assert (await agent.do("table_set_field", table="Товары", field=field, value=value))["verified"]
    held = await agent.do("click_button", name="ФормаПровестиИЗакрыть")
    assert not held["form_closed"] and messages(held) == ['Поле "Склад" не заполнено']
    assert [field["name"] for field in held["empty_required"]] == ["Склад"]
    await agent.fill(Склад="Основной склад")
    assert (await agent.do("click_button", name="ФормаПровестиИЗакрыть"))["form_closed"]
    await agent.do("open_navigation_link", navigation_link="e1cib/list/Документ.РеализацияТоваров")
    await agent.do("choose_current_row", expected_text="Ромашка")
    assert await agent.column("Товары", "Количество") == ["2,000", "0,500"]


async def answer_a_question(agent):
    await agent.fill(Покупатель="Ромашка плюс")
    asked = await agent.do("close_form")
    assert not asked["closed"] and "Сохранить изменения?" in asked["modal_text"]
    await agent.do("click_button", name="Да")
    assert await agent.column("Список", "Покупатель") == ["Ромашка плюс"]


async def do_tasks(agent):
    for task in (create_an_item, meet_a_message_and_post_a_document, answer_a_question):
        await task(agent)
    assert (await agent.do("stop_session"))["stopped"]
    print(f"ok: the tasks, {agent.session_id}")


async def main(binary, harness):
    with arguments() as usual:
        async with mcp.Client(mcp.StdioServerParameters(command=binary, args=usual)) as client:
            schemas = {tool.name: tool for tool in (await client.list_tools()).tools}
            straight, bridged = Agent(client, schemas, "straight"), Agent(client, schemas, "bridged")
            await straight.do("start_session", base_url=f"rehearsal:{SEED}")
            await do_tasks(straight)

            url = (await bridged.call("start_session", base_url="attach:1538"))["bridge_url"]
            with subprocess.Popen([harness, DEMO, "manager", url, "--seed", SEED]) as manager:
                try:
                    assert (await bridged.call("wait_client_idle", interval=1))["idle"]
                    await do_tasks(bridged)
                    assert manager.poll() is None
                finally:
                    manager.kill()


asyncio.run(main(*sys.argv[1:]))
