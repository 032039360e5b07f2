#!/usr/bin/env python3
"""Cuts parts out of real sources, puts them back by edits, and counts those that 1C's own bytes come back for.

It works on a copy. A part is judged by its own text, without the parts inside it that are counted on their own, and without ids.
The edits of an EDT project's forms are read from the Configurator's files of the same configuration, which --twin names.
"""

import argparse
import collections
import random
import shutil
import tempfile
from pathlib import Path

from measuring import ONECARTA, TARGET
from restoring import forms, packages, schemas
from restoring.editor import Editor, Verdict


def report(title: str, verdicts: list[Verdict], examples: bool) -> None:
    failed = [verdict for verdict in verdicts if verdict.cause]
    if verdicts:
        restored = len(verdicts) - len(failed)
        print(f"{title}: {restored} of {len(verdicts)}, {restored / len(verdicts):.1%}", flush=True)
    for cause, count in collections.Counter(verdict.cause for verdict in failed).most_common():
        example = next(verdict.detail for verdict in failed if verdict.cause == cause)
        print(f"{count:6}  {cause}" + (f"\n          {example}" if examples else ""))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", type=Path, help="a configuration: its Configuration.xml's folder, or an EDT project")
    parser.add_argument("--twin", type=Path, help="for an EDT project, the same configuration as the Configurator's files")
    parser.add_argument("--files", type=int, default=40, help="forms, schemas and packages to draw, of each (default: 40)")
    parser.add_argument("--only", choices=["forms", "schemas", "packages"], help="measure one sort")
    parser.add_argument("--seed", type=int, default=1, help="of the draw (default: 1)")
    parser.add_argument("--examples", action="store_true", help="show one difference for each cause")
    parser.add_argument("--binary", type=Path, default=ONECARTA, help="onecarta (default: the release build)")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=TARGET) as folder:
        copy = Path(shutil.copytree(arguments.sources, Path(folder) / "sources"))
        editor = Editor(arguments.binary, copy, Path(folder) / "store", arguments.twin)
        for name, module in {"forms": forms, "schemas": schemas, "packages": packages}.items():
            if arguments.only in (None, name):
                draw = random.Random(arguments.seed)
                files = module.files(editor)
                drawn = draw.sample(files, min(arguments.files, len(files)))
                report(name, [verdict for file in drawn for verdict in module.restore(editor, file, draw)], arguments.examples)


if __name__ == "__main__":
    main()
