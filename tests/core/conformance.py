#!/usr/bin/env python3
"""Checks that replaying a trace ends where opt ends.

usage: conformance.py [--every N] [--only-run-lines] FILE_OR_FOLDER...

Each .ll file runs under O2, and under the pipeline and the flags of each `RUN: opt` line, which is
parsed and never executed.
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
from support.programs import cli, llvm, run  # noqa: E402

# A case is skipped where opt itself fails, and refused where Phistep names a flag that it lacks.
VERDICTS = ("same", "skipped", "refused")

# Flags that only say what opt reads, prints or writes, and those of LLVMs that are gone.
NOT_FOR_PASSES = re.compile(
    r"(S|f|o|disable-output|verify-each|stats|debug(-only|-pass.*)?|pass-remarks.*|print-.*|"
    r"(force-)?opaque-pointers|enable-new-pm|analyze|filter-print-funcs)(=.*)?"
)
# Would write files, start viewers, or need a file that only lit can name.
OUTSIDE = re.compile(r"dot-|-dot|view-|gcov|dump|export|output|write|load|polly|-file|-path|[%/]")
TAKES_NEXT_WORD = ("-o", "-p", "-passes", "--passes", "-mtriple", "-mcpu", "-mattr", "-aa-pipeline")


def read_flags(words):
    """Each flag without its dashes, and with its value after "="."""
    flags = []
    for before, word in zip(["", *words], words):
        if before in TAKES_NEXT_WORD or (re.fullmatch(r"-[\w-]+", before) and word.isdigit()):
            flags[-1] += f"={word}"
        elif word.startswith("-") and word.strip("-"):
            flags.append(word.lstrip("-"))
    return [flag for flag in flags if not NOT_FOR_PASSES.fullmatch(flag)]


def list_runs(text, known_passes):
    """The arguments for phistep-cli that stand for each RUN line's first opt."""
    text = re.sub(r"\\\n\s*;\s*RUN:", " ", text)
    runs = []
    for command in re.findall(r"RUN:\s*opt\s([^|\n]*)", text):
        try:
            flags = read_flags(shlex.split(command))
        except ValueError:
            continue
        named = [flag for flag in flags if re.match("(p|passes)=", flag)]
        passes = set() if named else known_passes
        legacy = [flag for flag in flags if flag in passes or re.fullmatch("O[0-3sz]", flag)]
        pipeline = named[-1].partition("=")[2] if named else ",".join(legacy)
        options = [
            f"--{flag[1:]}" if flag.startswith("mtriple=") else f"--llvm-option=-{flag}"
            for flag in flags
            if flag not in named + legacy and not OUTSIDE.search(flag)
        ]
        if pipeline and not re.search("dot-|view-|gcov|filename=", pipeline):
            runs.append(("-p", pipeline, *options))
    return list(dict.fromkeys(runs))


def judge_refusal(path, arguments, complaint):
    """A flag may be refused by name. Anything else only if opt refuses it too."""
    _, pipeline, *options = arguments
    flags = [re.sub("^--llvm-option=", "", o).replace("--triple", "-mtriple") for o in options]
    plain = re.sub(r"^O(.)$", r"default<O\1>", pipeline)
    if llvm("opt", "-disable-output", f"-passes={plain}", *flags, path, status=None).returncode:
        return "skipped"
    is_named = any(re.search(f"['“]{re.escape(flag)}['”]", complaint) for flag in flags)
    return "refused" if is_named else complaint


def describe_difference(expected, found):
    difference = difflib.unified_diff(expected, found, n=0, lineterm="")
    return "\n".join(line[:200] for line in list(difference)[2:10])


def compare(path, arguments):
    """Returns one of VERDICTS, or what is wrong."""
    with tempfile.TemporaryDirectory() as folder:
        trace = Path(folder) / "run.phitrace"
        recorded = cli("record", path, *arguments, "-o", trace, status=None)
        if not trace.exists():
            return judge_refusal(path, arguments, recorded.stderr)
        command = cli("steps", trace, "--opt-command", status=None).stdout
        *opt, source = shlex.split(command.rpartition(" | ")[2])
        if source == "-" or '"coroutine.presplit"' in path.read_text("latin-1"):
            # opt cannot read the file as it is, or ignores this old attribute, which is upgraded.
            source = Path(folder) / "upgraded.ll"
            cli("emit", path, "--step", 0, "-o", source, status=None)
        expected = run(*opt, *["-verify-each"][: recorded.returncode], source, status=None)
        if expected.returncode != 0:
            return "skipped"
        if recorded.returncode != 0:
            return recorded.stderr
        shown = cli("show", trace).stdout
    if re.search(r"<badref>|<0x[0-9a-f]+>|__phistep|detached\.\d", shown):
        return "shows something that has no name"
    return describe_difference(normalise(expected.stdout), normalise(shown)) or "same"


def list_cases(paths, every=1, always=(("-p", "O2"),)):
    known_passes = {line.split()[0] for line in cli("passes").stdout.splitlines()}
    files = [f for path in paths for f in (sorted(path.rglob("*.ll")) if path.is_dir() else [path])]
    return [
        (file, arguments)
        for file in files[::every]
        for arguments in [*always, *list_runs(file.read_text("latin-1"), known_passes)]
    ]


def run_cases(cases, n_jobs=os.cpu_count()):
    """Returns the count of each verdict, and a report of each failure."""
    with ThreadPoolExecutor(n_jobs) as pool:
        verdicts = list(pool.map(lambda case: compare(*case), cases))
    failures = [
        f"{path} {shlex.join(arguments)}\n{verdict}"
        for (path, arguments), verdict in zip(cases, verdicts)
        if verdict not in VERDICTS
    ]
    counts = collections.Counter(v if v in VERDICTS else "wrong" for v in verdicts)
    return counts, failures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth file")
    parser.add_argument("--only-run-lines", action="store_true", help="do not also run O2")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    always = [] if arguments.only_run_lines else [("-p", "O2")]
    cases = list_cases(arguments.paths, arguments.every, always)
    counts, failures = run_cases(cases, arguments.jobs)
    print(*failures, sep="\n\n")
    print(
        f"{counts['same']} same, {counts['wrong']} wrong, {counts['skipped']} that opt refuses, "
        f"{counts['refused']} with a flag that Phistep refuses"
    )
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
