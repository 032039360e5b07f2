#!/usr/bin/env python3
"""Measures the code checker on a configuration with modules, in one run: its noise, its sharpness and its speed.

What to misspell, and which calls to expect, is found by regular expressions that know nothing of the index.
To time a save it rewrites one module, and puts it back.
"""

import argparse
import json
import random
import re
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measuring import LIMIT, ONECARTA, TARGET, Command, Cost, build_binaries, machine, measure, output, size, typical
from server import Session
from updates import SETTLING_SECONDS

SAMPLES = 400
MANAGERS = (
    "Справочники|Документы|Перечисления|РегистрыСведений|РегистрыНакопления|Обработки|Отчеты|Константы|ПланыОбмена|"
    "Catalogs|Documents|Enums|InformationRegisters|AccumulationRegisters|DataProcessors|Reports|Constants|ExchangePlans"
)
TABLES = (
    "Справочник|Документ|Перечисление|Регистр\\w+|План\\w+|Константа|Задача|БизнесПроцесс|ЖурналДокументов|"
    "Catalog|Document|Enum|\\w+Register|ChartOf\\w+|ExchangePlan|Constant|Task|BusinessProcess|DocumentJournal"
)
STRING_OR_COMMENT = re.compile(r'(?:"|^\s*\|)(?:[^"\n]|"")*"?|//.*', re.M)
QUALIFIED_CALL = re.compile(r"(?<![\w.])(\w+)\.(\w+)\s*\(")
MANAGER_OBJECT = re.compile(rf"(?<![\w.])(?:{MANAGERS})\.(\w+)\b(?!\s*\()")
MULTILINE_STRING = re.compile(r"^.*(?:\n[ \t]*(?:\||//).*)+", re.M)
QUERY_FIELD = re.compile(rf"^\s*\|[^/\"\n]*?(?<![\w.&#%\]])(?!(?:{TABLES})\.)(\w+)\.(\w+)", re.M)
TABLE_ALIAS = re.compile(rf"\b(?:{TABLES})\.[\w.]+\s+(?:КАК|AS)\s+(\w+)")
MODULE_FILE = re.compile(r"(\w+)/([^/]+)/(?:Forms/([^/]+)/)?(?:Ext/)?(?:Form/)?(\w*Module)\.bsl")


@dataclass(frozen=True)
class Module:
    name: str
    file: str
    text: str

    def code(self) -> str:
        """Its text with strings and comments blanked, so that offsets stay."""
        return STRING_OR_COMMENT.sub(lambda found: re.sub(r".", " ", found[0]), self.text)

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1


@dataclass(frozen=True)
class Word:
    module: Module
    start: int
    end: int


def read_modules(root: Path) -> list[Module]:
    modules = []
    for path in sorted(root.rglob("*.bsl")):
        file = path.relative_to(root).as_posix()
        if found := MODULE_FILE.fullmatch(file):
            kinds, name, form, kind = found.groups()
            owner = f"{kinds}.{name}.Form.{form}" if form else f"{kinds}.{name}"
            modules.append(Module(f"{owner}.{kind}", file, path.read_text("utf-8-sig")))
    return modules


def ask(store: Path, *arguments: str) -> dict[str, Any]:
    return dict(json.loads(output([ONECARTA, *arguments, "--json", "--store", store])))


def percentiles(seconds: list[float]) -> str:
    times = sorted(one * 1000 for one in seconds)
    return f"{len(times)} calls, median {statistics.median(times):.1f} ms, p95 {times[len(times) * 95 // 100]:.1f} ms"


def measure_noise(store: Path, root: Path) -> None:
    lines = sum(file.read_bytes().count(b"\n") for file in root.rglob("*.bsl"))
    check = ["check", "--rule", "code", "--fail-on", "never"]
    report = ask(store, *check)
    for severity in ("errors", "warnings"):
        print(f"{severity}: {report[severity]} in {lines} lines, one in {lines // max(report[severity], 1)}")
    full: Command = [ONECARTA, "check", "--fail-on", "never", "--store", store]
    print(f"check: {measure(full, store).wall:.2f} s")
    documents = [item["name"] for item in ask(store, "list", "Document")["items"]]
    sample = random.Random(1).sample(documents, min(20, len(documents)))
    print(f"check of one document, the slowest of 20: {max(measure([*full, name], store).wall for name in sample):.2f} s")


def misspelled(word: str, pick: random.Random) -> str:
    """With one letter dropped or doubled, or two swapped."""
    at = pick.randrange(1, len(word) - 1)
    swapped = word[:at] + word[at + 1] + word[at] + word[at + 2 :]
    slips = [word[:at] + word[at + 1 :], word[:at] + word[at] + word[at:], swapped]
    return pick.choice([slip for slip in slips if slip.lower() != word.lower()])


def draft_findings(session: Session, module: Module, text: str) -> set[tuple[int, str]]:
    findings: set[tuple[int, str]] = set()
    offset: int | None = 0
    while offset is not None:
        answer = session.call("check", names=[module.name], draft=text, offset=offset)[1]["structuredContent"]
        findings |= {(finding["line"], finding["message"]) for finding in answer["findings"]}
        offset = answer.get("page", {}).get("next_offset")
    return findings


def measure_sharpness(session: Session, modules: list[Module], common: set[str]) -> None:
    words: dict[str, list[Word]] = defaultdict(list)
    for module in modules:
        code = module.code()
        for found in QUALIFIED_CALL.finditer(code):
            if found[1] in common:
                words["common-module methods"].append(Word(module, *found.span(2)))
        words["manager objects"] += [Word(module, *found.span(1)) for found in MANAGER_OBJECT.finditer(code)]
        for string in MULTILINE_STRING.finditer(module.text):
            aliases = set(TABLE_ALIAS.findall(string[0]))
            for found in QUERY_FIELD.finditer(module.text, *string.span()):
                words["query fields, of any table"].append(Word(module, *found.span(2)))
                if found[1] in aliases:
                    words["query fields, of an object's table"].append(Word(module, *found.span(2)))
    pick = random.Random(1)
    for label, candidates in sorted(words.items()):
        long_enough = [word for word in candidates if word.end - word.start >= 3]
        sample = pick.sample(long_enough, min(SAMPLES, len(long_enough)))
        caught = 0
        for word in sample:
            text = word.module.text
            wrong = text[: word.start] + misspelled(text[word.start : word.end], pick) + text[word.end :]
            new = draft_findings(session, word.module, wrong) - draft_findings(session, word.module, text)
            caught += any(line == word.module.line_at(word.start) for line, _ in new)
        print(f"misspelled {label}: {caught} of {len(sample)} caught, {caught / len(sample):.1%}", flush=True)


def measure_calls(session: Session, store: Path, modules: list[Module], common: set[str]) -> None:
    sites: dict[str, list[tuple[Module, int]]] = defaultdict(list)
    for module in modules:
        for found in QUALIFIED_CALL.finditer(module.code()):
            if found[1] in common:
                sites[f"CommonModule.{found[1]}.{found[2]}"].append((module, found.start(2)))
    seconds = []
    expected = listed = 0
    for method in random.Random(1).sample(sorted(sites), min(SAMPLES, len(sites))):
        took, reply = session.call("calls", method=method)
        seconds.append(took)
        calls = [] if reply.get("isError") else ask(store, "calls", method)["calls"]
        places = {(call["file"], call["line"]) for call in calls}
        expected += len(sites[method])
        listed += sum((module.file, module.line_at(at)) in places for module, at in sites[method])
    print(f"call sites of a text search that `calls` lists: {listed} of {expected}, {listed / expected:.1%}")
    print(f"calls: {percentiles(seconds)}")


def measure_drafts(session: Session, modules: list[Module]) -> None:
    nearest = sorted(modules, key=lambda module: abs(module.text.count("\n") - 2000))[:60]
    seconds = [session.call("check", names=[module.name], draft=module.text)[0] for module in nearest]
    print(f"check --draft of the modules nearest to 2,000 lines: {percentiles(seconds)}")


def with_method(module: Module, name: str) -> str:
    """A new exported method at the top moves every line, and changes what the module declares."""
    method = f"Procedure {name}() Export\nEndProcedure\n"
    return re.sub(r"(?m)^(?=&|Процедура|Функция|Procedure|Function)", method, module.text, count=1)


def seconds_until_seen(session: Session, path: Path, module: Module, name: str) -> float:
    """From the start of a save to the server's first answer that has the new method."""
    started = time.perf_counter()
    path.write_text(with_method(module, name), "utf-8")
    while session.call("show", name=f"{module.name}.{name}")[1].get("isError"):
        if time.perf_counter() - started > 60:
            sys.exit(f"the server has not seen {name} in {module.name}")
        time.sleep(0.01)
    return time.perf_counter() - started


def measure_saves(corpus: Path, store: Path, root: Path, modules: list[Module]) -> None:
    def update() -> Cost:
        return measure([ONECARTA, "index", corpus, "--code", "--store", store], store)

    time.sleep(SETTLING_SECONDS)
    print(f"index, nothing changed: {typical([update() for _ in range(5)]).wall:.2f} s")
    common = [module for module in modules if module.name.startswith("CommonModules.")]
    most_called = next((module for module in common if module.name.split(".")[1] in ("ОбщегоНазначения", "Common")), common[0])
    forms = sorted((module for module in modules if module.file.startswith("Documents/")), key=lambda module: len(module.text))
    for module in (most_called, forms[len(forms) // 2], forms[-1]):
        path = root / module.file
        original = path.read_bytes()
        costs = []
        try:
            for run in range(5):
                path.write_text(with_method(module, f"Added{run}"), "utf-8")
                costs.append(update())
            session = Session("--store", store, "--source", corpus, "--code")
            time.sleep(SETTLING_SECONDS)
            waits = [seconds_until_seen(session, path, module, f"Watched{run}") for run in range(5)]
            session.stop()
        finally:
            path.write_bytes(original)
        update()
        print(f"a save of {module.name} ({module.text.count(chr(10))} lines):", end=" ")
        print(f"index {typical(costs).wall:.2f} s; a watching server {statistics.median(waits):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, help="a dump or an EDT project, with modules")
    parser.add_argument("--times", action="store_true", help="leave out the misspellings, which take longest")
    arguments = parser.parse_args()
    corpus = arguments.corpus.resolve()
    build_binaries()
    root = corpus / "src" if (corpus / "src/Configuration").is_dir() else corpus
    print(f"{corpus.name}; {machine()}")
    print(output([LIMIT, "parse", root]), end="")
    with tempfile.TemporaryDirectory(dir=TARGET) as scratch:
        store = Path(scratch).resolve()
        cold = measure([ONECARTA, "index", corpus, "--code", "--store", store], store)
        print(f"cold build: {cold.wall:.2f} s, {cold.peak_bytes / 1e6:.0f} MB of memory, {size(store) / 1e6:.0f} MB stored")
        measure_noise(store, root)
        modules = read_modules(root)
        common = {module.name.split(".")[1] for module in modules if module.name.startswith("CommonModules.")}
        session = Session("--store", store)
        measure_calls(session, store, modules, common)
        measure_drafts(session, modules)
        if not arguments.times:
            measure_sharpness(session, modules, common)
        session.stop()
        measure_saves(corpus, store, root, modules)


if __name__ == "__main__":
    main()
