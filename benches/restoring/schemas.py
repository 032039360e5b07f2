"""A schema loses its data sets, fields, links, resources, parameters and variants, and gets them back one by one."""

import random
import re
from dataclasses import dataclass
from pathlib import Path

from .editor import Editor, Step, Verdict, judge
from .tree import Node, font, named, parse, translations, types

MOST_BYTES = 150_000
# The word of each part, by its own tag or by that of its list.
WORDS = {
    "dataSet": "DataSet", "dataSetLink": "Link", "calculatedField": "CalculatedField", "totalField": "Resource",
    "settingsVariant": "Variant", "availableValue": "AvailableValue", "column": "Column", "row": "Row", "point": "Point",
    "series": "Series",
}  # fmt: skip
LISTS = {
    "selection": "Selection", "filter": "Filter", "order": "Order", "groupItems": "GroupField", "dataParameters": "DataParameter",
    "outputParameters": "OutputParameter", "conditionalAppearance": "ConditionalAppearance", "appearance": "Appearance",
    "inputParameters": "InputParameter",
}  # fmt: skip
# These count as a part of what holds them.
MINOR = ("AvailableValue", "GroupField", "Appearance", "InputParameter", "Decorated")
KINDS = r"DataSetField|DataSet|SelectedItem|OrderItem|GroupItem|FilterItem"


@dataclass
class Part:
    word: str
    node: Node
    # Its number among the siblings of its tag.
    number: int


def parts_of(node: Node, word: str) -> list[Part]:
    parts: list[Part] = []
    for child in node.children:
        number = 1 + sum(part.node.tag == child.tag and part.node in node.children for part in parts)
        if child.name == "settings" and word == "Variant":
            parts += parts_of(child, "Settings")
        elif child.name in LISTS and word != "Schema":
            own = "Decorated" if (word, child.name) == ("ConditionalAppearance", "selection") else LISTS[child.name]
            parts += [Part(own, item, at) for at, item in enumerate(child.all("item"), 1)]
        elif child.name == "item":
            parts.append(
                Part(child.type.removeprefix("StructureItem") if child.type.startswith("StructureItem") else word, child, number)
            )
        elif child.name in WORDS or (word, child.name) in (("Schema", "parameter"), ("DataSet", "field")):
            parts.append(Part(WORDS.get(child.name, child.name.title()), child, number))
    return parts


def value(key: str, node: Node) -> list[str]:
    if node.type == "LocalStringType":
        return translations(key, node, "Text({})") or [f"{key}=Text()"]
    inside = {
        "Font": font(node),
        "Color": named(node, node.text),
        "Line": f"{node.text_of('style')},{node.attributes.get('width')}",
    }
    if node.type in ("boolean", "decimal", "dateTime"):
        text = node.text
    elif node.type in ("", "string"):
        text = f'"{node.text}"' if node.type else "Undefined"
    elif node.type == "ValueListType":
        text = "ValueList()"
    else:
        text = f"{node.type}({inside.get(node.type, ','.join(part.text for part in node.children) or node.text)})"
    return [f"{key}={text}"]


def settings_of(node: Node) -> list[str]:
    key = node.name
    if key in ("value", "right", "periodAdditionBegin", "periodAdditionEnd"):
        return value(key, node)
    if key == "valueType":
        return [f"{key}={one}" for one in types(node)]
    if node.all("item"):
        return translations(key, node)
    if node.children:
        return [f"{key}={child.name}={child.text}" for child in node.children]
    return [f'{key}="{node.text}"' if node.type == "string" or key == "title" else f"{key}={node.text}"]


def steps_of(holder: str, part: Part, owner: Node, steps: list[tuple[Node, Step]]) -> None:
    node, inner = part.node, parts_of(part.node, part.word)
    owner = owner if part.word in MINOR else node
    kind = [f"Kind={re.sub(KINDS, '', node.type, count=1)}"] if re.match(KINDS, node.type) else []
    children = [
        child
        for child in node.children + [one for all in node.all("settings") for one in all.children]
        if child.name != "settings"
    ]
    own = [child for child in children if child.name not in LISTS and all(child is not one.node for one in inner)]
    is_needed = ("name", "dataPath", "field", "left", "parameter", "query", "objectName", "expression")
    given = [one for child in sorted(own, key=lambda child: child.name not in is_needed) for one in settings_of(child)]
    first = kind + ["Fill=false"] * (part.word == "DataSet")
    name = f"{holder}.{'Field' if part.word == 'Decorated' else part.word}.{part.number}"
    steps.append((owner, Step("add", name, first + given, needed=len(first) + sum(child.name in is_needed for child in own))))
    for one in inner:
        steps_of(name, one, owner, steps)


def counted(node: Node, word: str) -> list[Part]:
    return [part for part in parts_of(node, word) if part.word not in MINOR]


def own_bytes(node: Node, word: str) -> bytes:
    return node.without(inner.node for inner in counted(node, word))


def compare(old: Node, new: Node | None, word: str, steps: list[tuple[Node, Step]], verdicts: list[Verdict]) -> None:
    written = {(part.word, part.number): part.node for part in counted(new, word)} if new else {}
    for part in counted(old, word):
        twin = written.get((part.word, part.number))
        got = own_bytes(twin, part.word) if twin else None
        verdicts.append(
            judge(part.word, own_bytes(part.node, part.word), got, [step for owner, step in steps if owner is part.node])
        )
        compare(part.node, twin, part.word, steps, verdicts)


def files(editor: Editor) -> list[Path]:
    found = sorted(editor.root.rglob("Template.dcs" if editor.is_edt else "Template.xml"))
    return [file for file in found if file.stat().st_size < MOST_BYTES and b"<DataCompositionSchema" in file.read_bytes()[:200]]


def restore(editor: Editor, file: Path, draw: random.Random) -> list[Verdict]:
    original = parse(file.read_bytes())
    steps: list[tuple[Node, Step]] = []
    for part in parts_of(original, "Schema"):
        steps_of(editor.name_of(file), part, original, steps)
    file.write_bytes(original.file_without(part.node for part in parts_of(original, "Schema")))
    editor.apply([step for _, step in steps])
    verdicts: list[Verdict] = []
    compare(original, parse(file.read_bytes()), "Schema", steps, verdicts)
    file.write_bytes(original.source)
    return verdicts
