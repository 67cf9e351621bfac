#!/usr/bin/env python3
"""Checks that Phistep writes what llc writes, and that after each machine pass the replay has the
rows that LLVM prints there.

usage: llc_conformance.py [--every N] [--only-bytes] FILE_OR_FOLDER...

Each .ll and .mir file runs under the flags of each `RUN: llc` line, which is parsed and never
executed. A file without RUN lines runs under plain llc.
"""

import argparse
import collections
import difflib
import itertools
import json
import os
import re
import shlex
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from support.programs import BUILD, cli, llvm, run  # noqa: E402

# A case is skipped where llc itself fails, and refused where Phistep names a flag that it lacks.
VERDICTS = ("same", "skipped", "refused")

Case = tuple[Path, str, tuple[str, ...]]  # a file, the pipeline and llc's flags
States = dict[str, list[tuple[str, list[str]]]]  # by function: each pass, and the rows after it

# Where -print-after-all spells a row otherwise than a .mir file does, or says more.
SPELLINGS = [
    (r"^\d*B?\t?\s*", ""),
    (r"(<regmask[^>]*>|\b\w*(csr|CSR)\w*|\bnoregs\b|amdgpu_\w+)(?=,|$| ::)", "MASK"),
    (r",? debug-location (!\d+|!DILocation\([^)]*\)|<0x\w+>)", ""),
    (r" ?;(?![^\"]*\"[^\"]*$).*| \{$", ""),
    (r"\(tied-def \d+\)", ""),
    (r"!\d+|<0x\w+>", "!N"),
    (r"^(bb\.\d+).*", r"\1"),
    (r"\\[0-9A-F]{2}|[^ -~]", ""),
]


def normalise(lines: list[str]) -> list[str]:
    rows = []
    for line in lines:
        for pattern, replacement in SPELLINGS:
            line = re.sub(pattern, replacement, line)
        results, equals, rest = line.partition(" = ")
        if not equals:
            results, rest = "", results
        if line and line != "}":
            rows.append(results + equals + re.sub(r"(%[\w.-]+):\w+", r"\1", rest))
    return rows


def add_state(states: States, function: str, name: str, lines: list[str]) -> None:
    rows = normalise(lines)
    if rows and (not states[function] or states[function][-1][1] != rows):
        states[function].append((name, rows))


def read_dumps(text: str) -> States:
    states: States = collections.defaultdict(list)
    dump = (
        r"^# \*\*\* IR Dump After ([^\n]*?) \*\*\*:\n# Machine code for function ([^\n]*): [^\n]*\n"
    )
    for title, function, body in re.findall(dump + "(.*?)^# End machine", text, re.M | re.S):
        lines = itertools.dropwhile(lambda x: not re.match(r"(\d+B)?\t?bb\.", x), body.split("\n"))
        add_state(states, function, title, list(lines))
    return states


def read_replay(trace: Path) -> States:
    states: States = collections.defaultdict(list)
    printed = run(BUILD / "tests/back-end/print-trace", "passes", trace).stdout
    for state in printed.split("=== ")[1:]:
        heading, *lines = state.split("\n")
        name, _, function = heading.partition(" ")
        if lines[0].startswith("machine function") and name != "asm-printer":
            add_state(states, function, name, lines[1:])
    return states


def are_same(dumped: list[str], replayed: list[str]) -> bool:
    """Once a target no longer tracks liveness, LLVM prints no live-in registers."""
    return dumped in (replayed, [row for row in replayed if not row.startswith("liveins:")])


def compare_states(dumped: States, replayed: States) -> str:
    """LLVM prints nothing of the input, nor after analyses and passes on the whole module."""
    for function, states in dumped.items():
        remaining = [found for _, found in replayed[function]]
        for title, rows in states:
            while remaining and not are_same(rows, remaining[0]):
                del remaining[0]
            if not remaining:
                nearest = min((found for _, found in replayed[function]), default=[],
                              key=lambda found: len(set(found) ^ set(rows)))  # fmt: skip
                difference = list(difflib.unified_diff(rows, nearest, n=0, lineterm=""))[2:8]
                return "\n".join([f"@{function} after {title}:", *difference])
    return ""


def spell_for_cli(flag: str) -> str:
    return f"--{flag[2:]}" if flag.startswith("-mtriple=") else f"--llvm-option={flag}"


def compare(case: Case, checks_replay: bool = True) -> str:
    """Returns one of VERDICTS, or what is wrong."""
    path, pipeline, flags = case
    llc = [f"-{pipeline[4:6] or 'O2'}", *flags, path, "-o", "-"]
    arguments = [path, "-p", pipeline, *map(spell_for_cli, flags)]
    expected = llvm("llc", *llc, status=None)
    if expected.returncode != 0:
        return "skipped"
    found = cli("emit", *arguments, status=None)
    is_named = any(re.search(f"['“]{re.escape(flag)}['”]", found.stderr) for flag in flags)
    if found.returncode == 2 and is_named:
        return "refused"
    if found.returncode == 1 and found.stdout == expected.stdout:
        is_invalid = llvm("llc", *llc, "-verify-machineinstrs", status=None).returncode
        return "same" if is_invalid else found.stderr
    if found.returncode != 0 or found.stdout != expected.stdout:
        lines = expected.stdout.split("\n"), found.stdout.split("\n")
        difference = difflib.unified_diff(*lines, n=0)
        return found.stderr if found.returncode else "\n".join(list(difference)[2:8])
    if not checks_replay:
        return "same"
    with tempfile.TemporaryDirectory() as folder:
        cli("record", *arguments, "-o", trace := Path(folder) / "run.phitrace")
        dumps = llvm("llc", *llc, "-print-after-all", status=None).stderr
        return compare_states(read_dumps(dumps), read_replay(trace)) or "same"


def list_cases(paths: list[Path], every: int = 1) -> list[Case]:
    found = [file for path in paths for file in (sorted(path.rglob("*")) or [path])]
    files = [file for file in found if file.suffix in (".ll", ".mir")][::every]
    printed = run(BUILD / "tests/lessons/print-runs", "--fit=0", *files).stdout.splitlines()
    plain = {"pipeline": "llc", "options": [], "left_out": []}
    return [
        (file, each["pipeline"], (*each["options"], *[f"-mtriple={t}" for t in [triple] if t]))
        for file, line in zip(files, printed)
        for each in json.loads(line) or [plain]
        if each["pipeline"].startswith("llc") and not each["left_out"]
        if not re.search(r"[%/]|view|dot-|dump", " ".join(each["options"]))
        for triple in [each.get("triple")]
    ]


def run_cases(
    cases: list[Case], n_jobs: int | None = None, checks_replay: bool = True
) -> tuple[collections.Counter[str], list[str]]:
    """Returns the count of each verdict, and a report of each failure."""
    with ThreadPoolExecutor(n_jobs or os.cpu_count()) as pool:
        verdicts = list(pool.map(lambda case: compare(case, checks_replay), cases))
    failures = [
        f"{path} -p {shlex.join([pipeline, *map(spell_for_cli, flags)])}\n{verdict}"
        for (path, pipeline, flags), verdict in zip(cases, verdicts)
        if verdict not in VERDICTS
    ]
    return collections.Counter(v if v in VERDICTS else "wrong" for v in verdicts), failures


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth file")
    parser.add_argument("--only-bytes", action="store_true", help="do not check the replay")
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    cases = list_cases(arguments.paths, arguments.every)
    counts, failures = run_cases(cases, arguments.jobs, not arguments.only_bytes)
    print(*failures, sep="\n\n")
    print(
        f"{counts['same']} same, {counts['wrong']} wrong, {counts['skipped']} that llc refuses, "
        f"{counts['refused']} with a flag that Phistep refuses"
    )
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
