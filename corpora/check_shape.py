#!/usr/bin/env python3
"""Checks that our own sources use only the tags of real ones, in their order.

A tag must occur under the same parent in some real file, two tags must not stand in an order that real files only
have the other way round, and a Configurator object that is not adopted must have a real object's whole property list.
"""

import argparse
import sys
import xml.etree.ElementTree as ET
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

SUFFIXES = {".xml", ".mdo", ".form", ".dcs", ".rights"}
XSI_TYPE = "{http://www.w3.org/2001/XMLSchema-instance}type"
# Lists whose entries come in any order.
UNORDERED = {"ChildItems", "Type"}
# The platform writes this block only after someone has changed a standard attribute.
OPTIONAL_PROPERTIES = {"StandardAttributes"}
# Any kind can be adopted, but the real extensions at hand adopt only some.
ADOPTION_TAGS = {"ExtendedConfigurationObject", "PropertyState", "objectBelonging", "extension"}

Shape = tuple[str, tuple[str, ...]]


def local(name: str) -> str:
    return name.rpartition("}")[2]


def shapes(element: ET.Element, parent: str) -> Iterator[Shape]:
    """Each element's context, with the tags of its children."""
    name = local(element.tag)
    context = f"{parent}/{name}" if name in ("Properties", "ChildObjects", "InternalInfo") else name
    if len(element):
        yield (
            context if name == "extension" else f"{context} {element.get(XSI_TYPE, '')}".strip(),
            tuple(dict.fromkeys(local(child.tag) for child in element)),
        )
    for child in element:
        yield from shapes(child, name)


def read(folders: Sequence[Path]) -> Iterator[tuple[Path, set[Shape]]]:
    for folder in folders:
        for file in sorted(folder.rglob("*")):
            if file.suffix in SUFFIXES and file.name != "Help.xml":
                yield file, set(shapes(ET.parse(file).getroot(), ""))


def faults(tags: tuple[str, ...], context: str, real: set[tuple[str, ...]]) -> Iterator[str]:
    known = {tag for shape in real for tag in shape} | ADOPTION_TAGS
    yield from (f"<{tag}> is never under {context}" for tag in tags if tag not in known)
    if context not in UNORDERED:
        pairs = {pair for shape in real for pair in combinations(shape, 2)}
        for first, second in combinations(tags, 2):
            if (second, first) in pairs and (first, second) not in pairs:
                yield f"<{first}> comes after <{second}> under {context}"
    is_whole = context.endswith("/Properties") and "ObjectBelonging" not in tags
    if is_whole and tags not in {tuple(tag for tag in shape if tag not in OPTIONAL_PROPERTIES) for shape in real}:
        yield f"no real object has this list of {context}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ours", type=Path, nargs="+")
    parser.add_argument("--real", type=Path, nargs="+", required=True)
    arguments = parser.parse_args()
    real: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for _, found in read(arguments.real):
        for context, tags in found:
            real[context].add(tags)
    ours = {shape: file for file, found in read(arguments.ours) for shape in found}
    findings = {fault: file for (context, tags), file in ours.items() for fault in faults(tags, context, real[context])}
    for fault, file in sorted(findings.items()):
        print(f"{file}: {fault}")
    print(f"{len(ours)} shapes checked, {len(findings)} faults")
    return int(bool(findings) or not ours)


if __name__ == "__main__":
    sys.exit(main())
