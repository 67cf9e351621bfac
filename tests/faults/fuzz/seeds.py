#!/usr/bin/env python3
"""Writes the first inputs for a fuzz target. Usage: seeds.py TARGET FOLDER"""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from support.programs import ROOT, cli, steps  # noqa: E402

RUNS = [
    ("core/inputs/program.ll", "globalopt,inline,function(mem2reg,simplifycfg)"),
    ("core/inputs/debug-info.ll", "mem2reg,instcombine"),
    ("core/inputs/names.ll", "instcombine,trigger-verifier-error"),
    ("picture/examples/coroutine.ll", "explain-coro-split"),
    ("picture/examples/shapes.ll", "loop-rotate,simplifycfg,trigger-crash-function"),
    ("passes/scalarizer/between-phis.ll", "explain-scalarizer<before-fix>"),
]


def trace():
    yield from (path.read_bytes() for path in sorted(ROOT.glob("tests/core/inputs/*.phitrace")))
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder) / "seed.phitrace"
        for file, pipeline in RUNS:
            # Without its comments, since a trace holds its input and no reader looks at that.
            lines = (ROOT / "tests" / file).read_text().splitlines()
            source = "\n".join(line for line in lines if not line.startswith(";"))
            cli("record", "-", "-p", pipeline, "-o", saved, stdin=source, status=None)
            yield saved.read_bytes()
            saved.unlink()


def tokens():
    for file, pipeline in RUNS:
        found = steps(ROOT / "tests" / file, "-p", pipeline, status=None)
        for edit in (edit for step in found for edit in step["edits"] if "old_text" in edit):
            flags = (" = phi " in edit["text"]) | ("\n" in edit["text"]) << 1
            yield f"{flags:c}{edit['old_text']}\0{edit['text']}".encode()
    cases = "".join(f'\n  i8 {i}, label %"caf\\C3\\A9 {i}"' for i in range(12))
    yield f"\2switch i8 %c, label %d [{cases}\n]\0switch i8 %e, label %d [{cases}\n]".encode()


def machine_rows():
    found = steps(ROOT / "tests/back-end/inputs/shapes.ll", "-p", "llc", "--triple=x86_64")
    edits = [edit for step in found for edit in step["edits"] if "old_text" in edit]
    for edit in edits[:: len(edits) // 60]:
        flags = (" = PHI " in edit["text"]) | edit["text"][0].islower() << 5
        yield f"{flags:c}{edit['old_text']}\0{edit['text']}".encode()
    yield b"\1%3:gr32 = PHI %1, %bb.0, undef %2.sub_32, %bb.1\0%3:gr32 = PHI %1, %bb.0"


def query():
    yield b"value:%sum block:loop rule:Promote pass:mem2reg"
    yield b"op:load edit:erase line:42 line:a.c:42"
    yield 'Replace %old @total %"café au lait" "two words"'.encode()


def lesson():
    for path in sorted(ROOT.glob("data/lessons/*.ll")):
        yield b"".join(line for line in path.open("rb") if line.startswith(b";"))


def reasons():
    for path in sorted(ROOT.glob("data/reasons/*.ini")):
        groups = path.read_bytes().split(b"\n\n")
        yield b"\n\n".join(groups[:: len(groups) // 4 + 1])


def run_lines():
    yield b"; RUN: opt -S -passes='function(sroa,loop-mssa(licm)),dot-cfg' %s | FileCheck %s\n"
    yield b"; RUN: opt < %s -gvn -O2 \\\r\n; RUN: -mtriple x86_64-linux -unroll-count=4 -o %t\r\n"
    yield b'\xef\xbb\xbf;; RUN: not opt -p "dce" -load-pass-plugin=a.so 2>&1 && opt -passes=adce %s'


TARGETS = {
    f.__name__.replace("_", "-"): f
    for f in (trace, tokens, machine_rows, query, lesson, reasons, run_lines)
}


def write_seeds(target, folder):
    """Returns their paths. Inputs on which the target once failed are among them."""
    folder.mkdir(parents=True, exist_ok=True)
    found = sorted(Path(__file__).with_name("found").glob(f"{target}-*"))
    seeds = [*TARGETS[target](), *(path.read_bytes() for path in found)]
    paths = [folder / f"seed-{number}" for number in range(len(seeds))]
    for path, seed in zip(paths, seeds):
        path.write_bytes(seed)
    return paths


if __name__ == "__main__":
    write_seeds(sys.argv[1], Path(sys.argv[2]))
