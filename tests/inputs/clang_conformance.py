#!/usr/bin/env python3
"""Checks that C and C++ end as under clang, and that the printed command ends there too.

usage: clang_conformance.py [--levels L,L] [--flags FLAGS]... [--csmith N] [--real] [FILE...]

Each source runs at each level, once for each set of flags. Whole modules are compared, apart from
what is only numbering, and from the summary that -flto adds for the linker.
"""

import argparse
import difflib
import itertools
import re
import shlex
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from support.programs import LLVM_VERSION, cli, llvm, run  # noqa: E402

LEVELS = "O0,O1,O2,O3,Os,Oz"

# From Debian's libstb-dev, duktape-dev and nlohmann-json3-dev.
REAL_PROGRAMS = {
    "stb_image.c": "#define STB_IMAGE_IMPLEMENTATION\n#include <stb/stb_image.h>\n",
    "duktape.c": '#include "/usr/share/duktape/duktape.c"\n',
    "json.cpp": "#include <nlohmann/json.hpp>\nstd::string tidy(const std::string &text) "
    "{ return nlohmann::json::parse(text).dump(2); }\n",
}

TOKEN = re.compile(
    r'(?<![%@])"[^"]*"(?!:)|;.*|^(?P<label>[\w.$-]+|"[^"]*"):'
    r'|(?<![\w.$-])(?P<name>%(?:[\w.$-]+|"[^"]*")'
    r"|[@$][\w.$-]*\.\d+(?:\.rel)?\b(?![.$-])|[!#]\d+\b)",
    re.M,
)
FOR_THE_LINKER = re.compile(r'^\^.*|^!\d+ = !\{i32 1, !"(ThinLTO|EnableSplitLTOUnit)".*', re.M)


class Case(NamedTuple):
    source: Path
    level: str
    flags: str = ""
    version: int = LLVM_VERSION


def normalise(module: str) -> list[str]:
    """A name that is taken gets a number from a counter, which IR as text does not keep."""
    types = set(re.findall(r"^(%\S+|%\"[^\"]*\") = type ", module, re.M))
    numbers: dict[str, dict[str, int]] = {sigil: {} for sigil in "%@$!#"}

    def renumber(match: re.Match[str]) -> str:
        name = match["name"] or (match["label"] and "%" + match["label"])
        if not name or name in types:
            return "" if match[0].startswith(";") else match[0]
        return f"{name[0]}<{numbers[name[0]].setdefault(name, len(numbers[name[0]]))}>"

    lines = []
    for line in FOR_THE_LINKER.sub("", module).splitlines():
        if line.startswith("define "):
            numbers["%"] = {}
        if not line.startswith("!llvm.module.flags"):  # each flag has a line of its own
            lines.append(TOKEN.sub(renumber, line).rstrip())
    return [line for line in lines if line]


def describe_difference(expected: str, found: str) -> str:
    pairs = itertools.zip_longest(normalise(expected), normalise(found), fillvalue="")
    ends = zip(*itertools.islice(itertools.dropwhile(lambda pair: pair[0] == pair[1], pairs), 20))
    difference = difflib.unified_diff(*list(ends) or ([], []), n=0, lineterm="")
    return "\n".join(line[:200] for line in list(difference)[3:9])


def compare(case: Case, checks_command: bool = True) -> str:
    """Returns what is wrong, or nothing."""
    flags = shlex.split(case.flags)
    language = [] if case.source.suffix == ".c" else ["-std=gnu++20"]
    clangs = [f"-{case.level}", "-fno-discard-value-names", *language, *flags, "-w"]
    expected = llvm("clang", *clangs, "-S", "-emit-llvm", "-o-", case.source, version=case.version)
    ours = [case.source, "-p", case.level, "--llvm", case.version]
    ours += [f"--cflag={flag}" for flag in flags]
    emitted = cli("emit", *ours, status=None)
    if emitted.returncode != 0:
        return emitted.stderr
    wrong = describe_difference(expected.stdout, emitted.stdout)
    if wrong or not checks_command:
        return wrong
    command = cli("steps", "--opt-command", *ours).stdout
    pasted = run("sh", "-c", command, status=None)
    wrong = describe_difference(expected.stdout, pasted.stdout)
    return wrong and f"{command}{pasted.stderr}{wrong}"


def write_sources(folder: Path, n_random: int, wants_real: bool) -> list[Path]:
    texts = dict(REAL_PROGRAMS) if wants_real else {}
    for seed in range(1, n_random + 1):
        program = run("env", "-C", folder, "csmith", "--seed", seed).stdout
        texts[f"csmith-{seed}.c"] = program.replace('"csmith.h"', "<csmith/csmith.h>")
    for name, text in texts.items():
        (folder / name).write_text(text)
    return [folder / name for name in texts]


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--levels", default=LEVELS)
    parser.add_argument("--flags", action="append", help="a set of flags for clang; repeatable")
    parser.add_argument("--llvm", type=int, default=LLVM_VERSION)
    parser.add_argument("--csmith", type=int, default=0, help="also this many random programs")
    parser.add_argument("--real", action="store_true", help="also three real programs")
    parser.add_argument("--no-command", action="store_true", help="skip the printed command")
    arguments = parser.parse_args()
    n_cases = n_wrong = 0
    with tempfile.TemporaryDirectory() as folder:
        sources = arguments.files + write_sources(Path(folder), arguments.csmith, arguments.real)
        for source, level, flags in itertools.product(
            sources, arguments.levels.split(","), arguments.flags or [""]
        ):
            wrong = compare(Case(source, level, flags, arguments.llvm), not arguments.no_command)
            n_cases += 1
            n_wrong += bool(wrong)
            if wrong:
                print(f"{source.name} -{level} {flags}\n{wrong}\n", flush=True)
    print(f"{n_cases - n_wrong} same, {n_wrong} wrong")
    return n_wrong > 0


if __name__ == "__main__":
    sys.exit(main())
