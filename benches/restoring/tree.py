"""An XML file whose elements know their bytes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from xml.parsers import expat


@dataclass(eq=False)
class Node:
    source: bytes
    tag: str
    attributes: dict[str, str]
    start: int
    end: int = 0
    text: str = ""
    children: list["Node"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.tag.split(":")[-1]

    @property
    def type(self) -> str:
        return self.attributes.get("xsi:type", "").split(":")[-1]

    def all(self, *names: str) -> list["Node"]:
        return [child for child in self.children if child.name in names]

    def text_of(self, name: str) -> str:
        return next((child.text for child in self.all(name)), "")

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def without(self, parts: Iterable["Node"]) -> bytes:
        """Its bytes, less these elements with the space before each."""
        kept, at = b"", self.start
        for part in sorted(parts, key=lambda part: part.start):
            kept += self.source[at : part.start].rstrip()
            at = part.end
        return kept + self.source[at : self.end]

    def file_without(self, parts: Iterable["Node"]) -> bytes:
        return self.source[: self.start] + self.without(parts) + self.source[self.end :]


def parse(source: bytes) -> Node:
    parser = expat.ParserCreate()
    open_nodes = [Node(source, "", {}, 0)]

    def start(tag: str, attributes: dict[str, str]) -> None:
        node = Node(source, tag, attributes, parser.CurrentByteIndex)
        open_nodes[-1].children.append(node)
        open_nodes.append(node)

    def end(tag: str) -> None:
        node, at = open_nodes.pop(), parser.CurrentByteIndex
        is_empty_tag = source[at - 2 : at] == b"/>" and not node.children and not node.text
        node.end = at if is_empty_tag else source.index(b">", at) + 1

    def text(data: str) -> None:
        open_nodes[-1].text += data

    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text
    parser.Parse(source, True)
    return open_nodes[0].children[0]


def translations(key: str, node: Node, template: str = "{}") -> list[str]:
    return [f"{key}.{item.text_of('lang')}={template.format(item.text_of('content'))}" for item in node.all("item")]


def font(node: Node) -> str:
    parts = [f"{key}={value}" for key, value in node.attributes.items() if ":" not in key and key not in ("ref", "kind")]
    start = (
        [named(node, node.attributes["ref"])]
        if "ref" in node.attributes
        else ["auto"] * (node.attributes.get("kind") == "AutoFont")
    )
    return ",".join(start + parts)


def named(node: Node, name: str) -> str:
    """A color's or a font's name, with the usual prefix in place of one that the element declares."""
    prefix, _, local = name.partition(":")
    namespace = node.attributes.get(f"xmlns:{prefix}", "").split("/")[-1]
    return {"windows": "win", "system": "sys"}.get(namespace, namespace) + ":" + local if namespace else name


def types(node: Node) -> list[str]:
    qualifiers = {part.name: part.text for child in node.children for part in child.children}
    primitives = {
        "boolean": "Boolean",
        "string": f"String({qualifiers.get('Length', 0)}{',fixed' * (qualifiers.get('AllowedLength') == 'Fixed')})",
        "decimal": "Number({},{}{})".format(
            qualifiers.get("Digits", 0),
            qualifiers.get("FractionDigits", 0),
            ",nonneg" * (qualifiers.get("AllowedSign") == "Nonnegative"),
        ),
        "dateTime": qualifiers.get("DateFractions", "DateTime"),
        "ValueListType": "ValueList",
        "AnyIBRef": "AnyRef",
    }
    names = [re.sub(r"^\w+:", "", child.text) for child in node.all("Type", "TypeSet")]
    return [primitives.get(name, name) for name in names]
