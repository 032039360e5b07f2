"""Builds answer42's index of one source. `run.py` runs it with the Python that has that package."""

import sys

from mcp_1c.rag.service import RagService


def main(source: str, database: str) -> None:
    service = RagService(database)
    service.add_source("corpus", source, kind="base")
    service.create_snapshot("corpus", base="corpus")
    if not service.build_index(snapshot="corpus")["objects"]:
        sys.exit("answer42 indexed no objects")


if __name__ == "__main__":
    main(*sys.argv[1:])
