#!/usr/bin/env python3
"""Measures `features check` on a suite that is made from a configuration's own forms (Linux or macOS).

Every step of the suite is sound, so each finding is a false one. In a second suite, one name in each scenario is misspelled.
The yardstick is `check` of the same snapshot.
"""

import argparse
import json
import random
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from measuring import ONECARTA, TARGET, build_binaries, generated, machine, measure, output, typical

STEPS = 140_000
STEPS_IN_SCENARIO = 40
SCENARIOS_IN_FILE = 10
DOCUMENTS = 300


@dataclass(frozen=True)
class Form:
    link: str
    steps: list[str]


def form_of(document: str, store: Path) -> Form:
    answer = subprocess.run([ONECARTA, "form", f"{document}.ObjectForm", "--json", "--store", store], stdout=subprocess.PIPE)
    steps, table, table_depth = [], "", 0
    for element in json.loads(answer.stdout).get("elements", []):
        if element["depth"] <= table_depth:
            table = ""
        name, kind = element["name"], element["kind"]
        if kind == "Table":
            table, table_depth = name, element["depth"]
        elif kind == "InputField" and table:
            steps.append(f'в таблице "{table}" в поле с именем \'{name}\' я ввожу текст "1"')
        elif kind == "InputField":
            steps.append(f"в поле с именем '{name}' я ввожу текст \"1\"")
        elif kind == "Page":
            steps.append(f"я перехожу к закладке с именем '{name}'")
        elif kind == "Button" and element.get("command", "").startswith("Form.Command."):
            steps.append(f"я нажимаю на кнопку с именем '{name}'")
    return Form(f"e1cib/data/{document}", steps)


def write_suite(folder: Path, forms: list[Form], misspells: bool) -> int:
    """Gives the number of scenarios."""
    chance = random.Random(1)
    folder.mkdir()
    files = STEPS // STEPS_IN_SCENARIO // SCENARIOS_IN_FILE
    for number in range(files):
        lines = ["#language: ru", "Функционал: Замер"]
        for form in chance.choices(forms, k=SCENARIOS_IN_FILE):
            steps = chance.choices(form.steps, k=STEPS_IN_SCENARIO - 1)
            at = chance.randrange(len(steps))
            if misspells:
                steps[at] = steps[at].replace("с именем '", "с именем 'Ъ")
            lines += ["Сценарий: Замер", f'\tИ я открываю навигационную ссылку "{form.link}"']
            lines += [f"\tИ {step}" for step in steps]
        (folder / f"{number}.feature").write_text("\n".join(lines), encoding="utf-8")
    return files * SCENARIOS_IN_FILE


def benchmark(sources: Path, scratch: Path, runs: int) -> None:
    store = scratch / "store"
    measure([ONECARTA, "index", sources, "--code", "--store", store], scratch)
    listed = json.loads(output([ONECARTA, "list", "Document", "--json", "--store", store]))["items"]
    forms = [form for item in listed[:DOCUMENTS] if (form := form_of(item["name"], store)).steps]
    yardstick = measure([ONECARTA, "check", "--fail-on", "never", "--store", store], scratch)
    print(f"{sources.name}: {len(forms)} forms; {machine()}; `check` takes {yardstick.wall:.2f} s")
    for name, misspells in (("sound", False), ("misspelled", True)):
        scenarios = write_suite(scratch / name, forms, misspells)
        command: list[str | Path] = [ONECARTA, "features", "check", scratch / name, "--fail-on", "never", "--store", store]
        report = json.loads(output([*command, "--json"]))
        cost = typical([measure(command, scratch) for _ in range(runs)])
        print(f"{name}: {scenarios} scenarios, {report['steps']}, {report['errors']} errors, {report['warnings']} warnings")
        print(f"  {cost.wall:.2f} s, {cost.peak_bytes / 1e6:.0f} MB; {cost.wall / yardstick.wall:.2f} times `check`")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", type=Path, nargs="?", help="a dump or an EDT project (default: 2,000 generated objects)")
    parser.add_argument("--runs", type=int, default=3, help="runs to take the median of (default: 3)")
    arguments = parser.parse_args()
    build_binaries()
    with tempfile.TemporaryDirectory(dir=TARGET) as folder:
        benchmark(arguments.sources.resolve() if arguments.sources else generated(2000), Path(folder).resolve(), arguments.runs)


if __name__ == "__main__":
    main()
