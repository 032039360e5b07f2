#!/usr/bin/env python3
"""Indexes every configuration under a folder of real ones.

Each problem that onecarta reports must be confirmed here, independently: a missing file must really be absent in
every letter case, and an extension without a base must be an extension. Any other problem fails the check.
Every data path in the forms' files must be counted. `check` must report no error but those in check_errors.tsv.
Every stored query must parse, and may have no mistake but a table that the sources really lack.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# The same release in both formats: their exports must be equal but for `source`.
TWINS = [("ssl_3.1.10_xml", "ssl_3.1.10_edt/src")]


def roots(folder: Path) -> Iterator[tuple[Path, Path]]:
    """Each configuration's folder, and its root file."""
    yield from ((file.parent, file) for file in sorted(folder.rglob("Configuration.xml")))
    yield from ((file.parent.parent, file) for file in sorted(folder.rglob("Configuration/Configuration.mdo")))


def is_confirmed(problem: dict[str, Any], root: Path, root_file: Path) -> bool:
    if "is missing" in problem["message"]:
        return problem["file"].casefold() not in {file.relative_to(root).as_posix().casefold() for file in root.rglob("*")}
    return "base was not given" in problem["message"] and ">Adopted<" in root_file.read_text(encoding="utf-8")


def query_faults(record: dict[str, Any], names: set[str]) -> Iterator[str]:
    for problem in (problem for data in record.get("data", []) for problem in data.get("problems", [])):
        table = problem["message"].removeprefix("there is no table ")
        if table == problem["message"] or table.casefold() in names:
            yield f"{record['name']}: {problem}"


def path_faults(root: Path, records: list[dict[str, Any]]) -> Iterator[str]:
    """For each form, the elements with a path are as many as the paths in its file."""
    for form in (record["form"] for record in records if "elements" in record.get("form", {})):
        text = (root / form["source"]["file"]).read_text(encoding="utf-8").split("<BaseForm")[0]
        written = len(re.findall(r'<DataPath>[^<]|<dataPath xsi:type="form:\w+">', text))
        read = sum("path" in element for element in form["elements"])
        if read != written:
            yield f"{form['name']}: {read} of {written} data paths were read"


def check_errors(findings: list[dict[str, Any]]) -> set[tuple[str, str]]:
    """Problems and queries are confirmed on their own."""
    others = (finding for finding in findings if finding["rule"] not in ("source-problem", "schema-query"))
    return {(finding["rule"], finding["name"]) for finding in others if finding["severity"] == "error"}


def without_sources(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return {key: value for key, value in pairs if key not in ("source", "snapshot")}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    failures: list[str] = []
    errors: set[tuple[str, str]] = set()
    checks = 1
    with tempfile.TemporaryDirectory() as store:

        def ask(command: str, source: Path) -> str:
            call = [arguments.binary, command, "--json", "--source", source, "--store", store]
            call += ["--fail-on", "never"] if command == "check" else []
            return subprocess.run(call, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout

        for root, root_file in roots(arguments.folder):
            checks += 1
            problems = json.loads(ask("stats", root))["problems"]
            records = [json.loads(line) for line in ask("export", root).split("\n")[:-1]]
            names = {record["name"].casefold() for record in records}
            faults = [str(problem) for problem in problems if not is_confirmed(problem, root, root_file)]
            faults += [fault for record in records for fault in query_faults(record, names)]
            faults += path_faults(root, records)
            errors |= check_errors(json.loads(ask("check", root))["findings"])
            failures += [f"{root}: {fault}" for fault in faults[:1]]
        for twins in TWINS:
            checks += 1
            lines = [ask("export", arguments.folder / twin).split("\n")[:-1] for twin in twins]
            left, right = ([json.loads(line, object_pairs_hook=without_sources) for line in export] for export in lines)
            differing = [one["name"] for one, other in zip(left, right, strict=False) if one != other]
            if differing or len(left) != len(right) or not left:
                failures.append(f"{twins}: {len(left)} and {len(right)} records, {len(differing)} differ: {differing[:3]}")
    listed = (Path(__file__).parent / "check_errors.tsv").read_text(encoding="utf-8").splitlines()[1:]
    if differing_errors := errors ^ {(rule, name) for rule, name, _ in (line.split("\t") for line in listed)}:
        failures.append(f"found by `check` or listed in check_errors.tsv, but not both: {sorted(differing_errors)}")
    for failure in failures:
        print(f"FAIL {failure}")
    print(f"{checks - len(failures)} passed, {len(failures)} failed")
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
