"""Running edits on the copy, and comparing what they wrote."""

import difflib
import json
import re
import subprocess
from dataclasses import asdict, dataclass, field
from pathlib import Path

MOST_STEPS = 1000


@dataclass
class Step:
    verb: str
    name: str
    properties: list[str] = field(default_factory=list)
    # The keys of `edit apply` that this verb takes besides.
    more: dict[str, str] = field(default_factory=dict)
    # Those that it cannot do without.
    needed: int = 0
    refusal: str = ""


@dataclass
class Verdict:
    # Empty if the part is restored.
    cause: str
    detail: str = ""


class Editor:
    def __init__(self, binary: Path, sources: Path, store: Path, twin: Path | None) -> None:
        self.binary, self.store, self.twin = binary, store, twin
        self.is_edt = (sources / "src/Configuration").is_dir()
        self.root = sources / "src" if self.is_edt else sources
        descriptor = self.root / ("Configuration/Configuration.mdo" if self.is_edt else "Configuration.xml")
        self.is_english = b"ariant>Russian<" not in descriptor.read_bytes()
        subprocess.run([binary, "index", sources, "--store", store], check=True, capture_output=True)

    def name_of(self, file: Path) -> str:
        """The long name of the thing that the file belongs to."""
        parts = [part for part in file.relative_to(self.root).parts[:-1] if part != "Ext"]
        return ".".join(f"{singular(kind)}.{name}" for kind, name in zip(parts[::2], parts[1::2], strict=True))

    def apply(self, steps: list[Step]) -> None:
        """A step that is refused loses the property at fault, or else is left out."""
        while steps:
            batch = steps[:MOST_STEPS]
            failed, message = self.run(batch)
            if failed is None:
                steps = steps[len(batch) :]
                continue
            if failed > 0:
                self.run(batch[:failed])
            step, steps = steps[failed], steps[failed:]
            step.refusal = step.refusal or message
            if len(step.properties) > step.needed:
                del step.properties[step.needed :]
            else:
                steps = steps[1:]

    def run(self, steps: list[Step]) -> tuple[int | None, str]:
        # The module's code may use what is cut out, which is no fault of the edit that puts it back.
        command: list[str | Path] = [self.binary, "edit", "apply", "-", "--force", "--json", "--store", self.store]
        batch = [
            {step.verb: step.name, **step.more} | ({"properties": step.properties} if step.properties else {}) for step in steps
        ]
        done = subprocess.run(command, input=json.dumps(batch), capture_output=True, text=True)
        if done.returncode == 0:
            return None, ""
        message = json.loads(done.stdout)["error"]["message"]
        found = re.match(r"edit (\d+) of the batch, `.*?`: (.*)", message, re.DOTALL)
        if found:
            return int(found[1]) - 1, found[2]
        # What is missing is told at the end of the batch.
        missing = re.search(r"names \S*?(\w+), which", message)
        return next((at for at, step in enumerate(steps) if missing and missing[1] in str(asdict(step))), 0), message


def singular(folder: str) -> str:
    known = {"BusinessProcesses": "BusinessProcess", "FilterCriteria": "FilterCriterion"}
    return known.get(folder, folder.replace("ChartsOf", "ChartOf") if folder.startswith("ChartsOf") else folder.removesuffix("s"))


def judge(sort: str, expected: bytes, written: bytes | None, steps: list[Step]) -> Verdict:
    old, new = (re.sub(r' id="-?\d+"|<id>-?\d+</id>', "", (text or b"").decode()).split("\n") for text in (expected, written))
    if old == new:
        return Verdict("")
    refusal = next((step.refusal for step in steps if step.refusal), "")
    if refusal:
        return Verdict("refused: " + re.sub(r"\S*[А-я]\S*", "…", refusal.split(";")[0])[:90], f"{steps[0].name}: {refusal[:200]}")
    if written is None:
        return Verdict("its holder was refused")
    lines = [line for line in difflib.unified_diff(old, new, n=0) if line[0] in "+-"][2:]
    tag = re.search(r"<(?:\w+:)?(\w+)", lines[0])
    detail = " ".join(line[0] + line[1:].strip()[:130] for line in lines[:4])
    return Verdict(f"{sort}: {tag[1] if tag else 'text'} {'lacks or differs' if lines[0][0] == '-' else 'is extra'}", detail)
