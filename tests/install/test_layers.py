"""No source files need each other in a circle, and no folder outgrows a reader."""

import graphlib
import json
from collections import defaultdict
from pathlib import Path

from support.programs import BUILD, ROOT, run

MOST_FILES_IN_A_FOLDER = 24


def list_objects():
    """The source of each object file that is built from src."""
    for command in json.loads((BUILD / "compile_commands.json").read_text()):
        source = (BUILD / command["file"]).resolve()
        if source.is_relative_to(ROOT / "src") and (BUILD / command["output"]).exists():
            yield str(BUILD / command["output"]), str(source.relative_to(ROOT))


def test_no_files_need_each_other_in_a_circle():
    sources = dict(list_objects())
    homes, needs = defaultdict(set), defaultdict(set)
    for line in run("nm", "--portability", "--print-file-name", "-g", *sources).stdout.splitlines():
        path, _, rest = line.rpartition(": ")
        symbol, kind = rest.split()[:2]
        if kind == "U":
            needs[sources[path]].add(symbol)
        elif kind in "TDBR":
            homes[symbol].add(sources[path])
    assert len(needs) > 150
    uses = {file: {home for name in names for home in homes[name]} for file, names in needs.items()}
    graphlib.TopologicalSorter(uses).prepare()


def test_folders_are_small():
    folders = defaultdict(list)
    for path in Path(ROOT / "src").rglob("*"):
        if path.suffix in (".c", ".h", ".cpp"):
            folders[str(path.parent.relative_to(ROOT))].append(path)
    crowded = {name: len(paths) for name, paths in folders.items()}
    assert {name: n for name, n in crowded.items() if n > MOST_FILES_IN_A_FOLDER} == {}
