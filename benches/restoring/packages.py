"""A package loses some of its types, and gets them back property by property."""

import random
from pathlib import Path

from .editor import Editor, Step, Verdict, judge
from .tree import Node, parse

TYPES_OF_EACH = 10
NAMING = ("type", "base", "itemType", "ref")


def files(editor: Editor) -> list[Path]:
    return sorted(editor.root.rglob("Package.xdto" if editor.is_edt else "Package.bin"))


def settings(node: Node, namespaces: dict[str, str]) -> list[str]:
    given = []
    for key, text in node.attributes.items():
        prefix, _, local = text.partition(":")
        if key in NAMING and prefix != "xs":
            given.append(f"{key}={{{namespaces[f'xmlns:{prefix}']}}}{local}")
        elif key != "name" and ":" not in key:
            given.append(f"{key}={text}")
    for child in node.children:
        if child.name == "typeDef":
            given += settings(child, namespaces | child.attributes)
        elif child.name in ("pattern", "enumeration"):
            is_untyped = child.name == "enumeration" and not child.type
            given.append(f'{child.name}="{child.text}"' if is_untyped else f"{child.name}={child.text}")
    return given


def steps_of(holder: str, node: Node, around: dict[str, str]) -> list[Step]:
    namespaces = around | node.attributes
    name = f"{holder}.{node.name}.[{node.attributes['name']}]"
    properties = [one for inside in [node, *node.all("typeDef")] for one in inside.all("property")]
    return [Step("add", name, settings(node, namespaces))] + [
        step for one in properties for step in steps_of(name, one, namespaces)
    ]


def restore(editor: Editor, file: Path, draw: random.Random) -> list[Verdict]:
    original = parse(file.read_bytes())
    all_types = original.all("valueType", "objectType")
    cut = draw.sample(all_types, min(TYPES_OF_EACH, len(all_types)))
    steps = {one: steps_of(editor.name_of(file), one, original.attributes) for one in cut}
    file.write_bytes(original.file_without(cut))
    editor.apply([step for own in steps.values() for step in own])
    written = {one.attributes.get("name"): one.without([]) for one in parse(file.read_bytes()).children}
    file.write_bytes(original.source)
    return [judge(one.name, one.without([]), written.get(one.attributes["name"]), steps[one]) for one in cut]
