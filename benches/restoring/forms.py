"""A form loses all its elements, and gets them back one by one."""

import random
from pathlib import Path

from .editor import Editor, Step, Verdict, judge
from .tree import Node, font, parse, translations, types

# A larger form takes long, and has nothing that smaller ones lack.
MOST_BYTES = 150_000
ENDINGS = {
    "ContextMenu": ("КонтекстноеМеню", "ContextMenu"),
    "AutoCommandBar": ("КоманднаяПанель", "CommandBar"),
    "ExtendedTooltip": ("РасширеннаяПодсказка", "ExtendedTooltip"),
    "SearchStringAddition": ("СтрокаПоиска", "SearchString"),
    "ViewStatusAddition": ("СостояниеПросмотра", "ViewStatus"),
    "SearchControlAddition": ("УправлениеПоиском", "SearchControl"),
}
# These follow from the element's data.
IMPLIED = ("ChildItems", "RowFilter", "Period", "TopLevelParent")


def twin_of(editor: Editor, file: Path) -> Path:
    return editor.twin / file.relative_to(editor.root).parent / "Ext/Form.xml" if editor.twin else file


def files(editor: Editor) -> list[Path]:
    found = sorted(editor.root.rglob("Form.form" if editor.is_edt else "Form.xml"))
    twins = {file: twin_of(editor, file) for file in found if file.parent.name == "Ext" or editor.twin}
    return [file for file, twin in twins.items() if twin.exists() and twin.stat().st_size < MOST_BYTES]


def value(node: Node) -> str:
    if node.type == "FixedArray":
        return ",".join(value(entry.all("Value")[0]) for entry in node.children)
    return f'"{node.text}"' if node.type == "string" else node.text


def settings_of(node: Node) -> list[str]:
    key = node.name
    if key == "Events":
        return [f"{event.attributes['name']}={event.text}" for event in node.children]
    if key.endswith("Font"):
        return [f"{key}={font(node)}"]
    if key == "Border":
        return [f"{key}={node.text_of('style')},{node.attributes.get('width')}"]
    if key == "UserVisible":
        return [f"{key}=" + ",".join(f"{one.attributes.get('name', '')}={one.text}".lstrip("=") for one in node.children)]
    if key == "AvailableTypes":
        return [f"{key}={one}" for one in types(node)]
    if key == "ChoiceList":
        choices = [item.all("Value")[0] for item in node.children]
        titled = [(value(choice.all("Value")[0]), choice.all("Presentation")[0]) for choice in choices]
        return [
            one
            for text, title in titled
            for one in translations(key, title, text.replace("{", "{{").replace("}", "}}") + "={}") or [f"{key}={text}"]
        ]
    if key == "ChoiceParameters":
        return [
            f"{key}={item.attributes['name']}={value(part)}" for item in node.children for part in item.children[0].all("Value")
        ]
    if key == "ChoiceParameterLinks":
        return [f"{key}={link.text_of('Name')}={link.text_of('DataPath')}" for link in node.children]
    if key == "CommandSet":
        return [f"{key}={command.text}" for command in node.children]
    formatted = ["Formatted=true"] * (node.attributes.get("formatted") == "true")
    if node.all("item") or "formatted" in node.attributes:
        return translations(key, node) + formatted
    return [f"{key}={node.children[0].text if node.children else node.text}"]


def settings(element: Node, is_companion: bool) -> list[str]:
    skipped = (*IMPLIED, *ENDINGS, *["AdditionSource"] * is_companion)
    own = [one for child in element.children if child.name not in skipped for one in settings_of(child)]
    return own + [f"DisplayImportance={word}" for key, word in element.attributes.items() if key == "DisplayImportance"]


def steps_inside(form: str, holder: Node, script: int, owner: str, all_steps: list[tuple[str, Step]]) -> None:
    """Adds the steps for the holder's companions and elements, each with the element that it counts for."""
    name = holder.attributes.get("name", "")
    for companion in holder.all(*ENDINGS):
        own = companion.attributes["name"]
        if name and own != name + ENDINGS[companion.name][script]:
            all_steps.append(
                (owner, Step("rename", f"{form}.Element.{name}{ENDINGS[companion.name][script]}", more={"new_name": own}))
            )
        if name and settings(companion, True):
            all_steps.append((owner, Step("set", f"{form}.Element.{own}", settings(companion, True))))
        steps_inside(form, companion, script, owner, all_steps)
    for element in (element for items in holder.all("ChildItems") for element in items.children):
        own = element.attributes["name"]
        given = [f"Kind={element.name}", "Title=", *settings(element, False)]
        all_steps.append((own, Step("add", f"{form}.Element.{own}", given, {"parent": name or "Form"}, needed=1)))
        steps_inside(form, element, script, own, all_steps)


def lists_in(holder: Node) -> list[Node]:
    """What holds the elements directly inside it or inside its companions."""
    companions = [child for child in holder.children if child.name[0].upper() + child.name[1:] in ENDINGS]
    return holder.all("ChildItems", "items") + [inner for companion in companions for inner in lists_in(companion)]


def elements(holder: Node) -> dict[str, Node]:
    found = {}
    for element in (one for items in lists_in(holder) for one in (items.children if items.name == "ChildItems" else [items])):
        found[element.attributes.get("name") or element.text_of("name")] = element
        found.update(elements(element))
    return found


def restore(editor: Editor, file: Path, draw: random.Random) -> list[Verdict]:
    original, model = parse(file.read_bytes()), parse(twin_of(editor, file).read_bytes())
    steps: list[tuple[str, Step]] = []
    steps_inside(editor.name_of(file), model, int(editor.is_english), "", steps)
    file.write_bytes(original.file_without(lists_in(original)))
    editor.apply([step for _, step in steps])
    written = elements(parse(file.read_bytes()))
    file.write_bytes(original.source)

    verdicts = []
    for name, old in elements(original).items():
        new = written[name].without(lists_in(written[name])) if name in written else None
        verdicts.append(judge("element", old.without(lists_in(old)), new, [step for owner, step in steps if owner == name]))
    return verdicts
