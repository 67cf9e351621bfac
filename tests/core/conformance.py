#!/usr/bin/env python3
"""Checks that replaying a trace ends where opt ends.

usage: conformance.py [--every N] FILE_OR_FOLDER...

Each .ll file runs under O2, and under the pipeline of each `RUN: opt` line, which is parsed and
never executed.
"""

import argparse
import collections
import difflib
import os
import re
import shlex
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from support.ir_text import normalise  # noqa: E402
from support.programs import cli, llvm  # noqa: E402

# Flags that are opt's own, and the value of which does not change the IR.
NOT_PASSES = {"S", "o", "disable-output", "verify-each", "stats", "debug", "opaque-pointers"}


def run_line_pipelines(text, known_passes):
    text = re.sub(r"\\\n\s*;\s*RUN:", " ", text)
    pipelines = []
    for command in re.findall(r"RUN:\s*opt\s([^|\n]*)", text):
        try:
            words = shlex.split(command)
        except ValueError:
            continue
        flags = [word.lstrip("-") for word in words if word.startswith("-")]
        named = [flag.removeprefix("passes=") for flag in flags if flag.startswith("passes=")]
        legacy = [f for f in flags if f in known_passes - NOT_PASSES or re.fullmatch("O[0-3]", f)]
        pipelines += named or ([",".join(legacy)] if legacy else [])
    # Printers and dot-cfg write files and change nothing.
    return [p for p in dict.fromkeys(pipelines) if not re.search("dot-|view-|gcov", p)]


def compare(path, pipeline):
    """Returns "same", "skipped" where opt itself fails, or what is wrong."""
    with tempfile.TemporaryDirectory() as folder:
        trace = Path(folder) / "run.phitrace"
        recorded = cli("record", path, "-p", pipeline, "-o", trace, status=None)
        if not trace.exists():
            plain = re.sub(r"^O(\d)$", r"default<O\1>", pipeline)
            attempt = llvm("opt", "-disable-output", f"-passes={plain}", path, status=None)
            return "skipped" if attempt.returncode else recorded.stderr
        command = cli("steps", trace, "--opt-command", status=None).stdout
        *options, source = shlex.split(command)[1:]
        if '"coroutine.presplit"' in path.read_text("latin-1"):
            # opt ignores this old attribute, and Phistep upgrades it.
            source = Path(folder) / "upgraded.ll"
            cli("emit", trace, "--step", 0, "-o", source, status=None)
        if recorded.returncode != 0:
            options.append("-verify-each")
        expected = llvm("opt", *options, source, status=None)
        if expected.returncode != 0:
            return "skipped"
        if recorded.returncode != 0:
            return recorded.stderr
        shown = cli("show", trace).stdout
    if re.search(r"<badref>|<0x[0-9a-f]+>|__phistep|detached\.\d", shown):
        return "shows something that has no name"
    ends = normalise(expected.stdout), normalise(shown)
    difference = difflib.unified_diff(*ends, n=0, lineterm="")
    return "\n".join(line[:200] for line in list(difference)[2:10]) or "same"


def list_cases(paths, every=1):
    known_passes = {line.split()[0] for line in cli("passes").stdout.splitlines()}
    files = [f for path in paths for f in (sorted(path.rglob("*.ll")) if path.is_dir() else [path])]
    return [
        (file, pipeline)
        for file in files[::every]
        for pipeline in ["O2", *run_line_pipelines(file.read_text("latin-1"), known_passes)]
    ]


def run_cases(cases):
    """Returns the count of each verdict, and a report of each failure."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = list(pool.map(lambda case: compare(*case), cases))
    failures = [
        f"{path} -p {shlex.quote(pipeline)}\n{verdict}"
        for (path, pipeline), verdict in zip(cases, verdicts)
        if verdict not in ("same", "skipped")
    ]
    counts = collections.Counter(v if v in ("same", "skipped") else "wrong" for v in verdicts)
    return counts, failures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth file")
    arguments = parser.parse_args()
    counts, failures = run_cases(list_cases(arguments.paths, arguments.every))
    print(*failures, sep="\n\n")
    print(f"{counts['same']} same, {counts['wrong']} wrong, {counts['skipped']} that opt refuses")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
