"""The files of data/reasons are well formed, and name only what LLVM has."""

import configparser
import fnmatch
import re

import pytest
from llvm.test_names import short_name
from support.programs import BUILD, LLVM_VERSION, ROOT, cli, llvm

FOLDER = ROOT / "data/reasons"
FILES = sorted(FOLDER.glob("*.ini"))


def read_groups() -> dict[str, dict[str, str]]:
    """Unlike GLib, this parser refuses a group or key that is there twice."""
    parser = configparser.ConfigParser(interpolation=None, delimiters="=", comment_prefixes="#")
    parser.read_string("\n".join(path.read_text() for path in FILES))
    return {name: dict(parser[name]) for name in parser.sections()}


GROUPS = read_groups()


def test_every_file_is_compiled_in_and_reads_without_complaint() -> None:
    listed = re.findall(r"<file>(.*)</file>", (FOLDER / "reasons.gresource.xml").read_text())
    assert sorted(listed) == [path.name for path in FILES]
    assert cli("passes").stderr == ""


def test_every_reason_names_something_of_its_step() -> None:
    reasons = {name: keys["reason"] for name, keys in GROUPS.items() if "reason" in keys}
    assert len(reasons) > 200
    assert [name for name, text in reasons.items() if "{" not in text or text[-1] != "."] == []


def test_every_pass_that_an_entry_names_is_described() -> None:
    described = [name.removeprefix("pass ") for name in GROUPS if name.startswith("pass ")]
    named = {glob for keys in GROUPS.values() if "pass" in keys for glob in keys["pass"].split("|")}
    assert [glob for glob in sorted(named) if not fnmatch.filter(described, glob)] == []


def test_every_pass_of_O2_and_O3_has_a_purpose() -> None:
    passes = "-passes=default<O2>,default<O3>"
    printed = llvm("opt", passes, "-print-pipeline-passes", "-disable-output", "-").stdout
    while (shorter := re.sub(r"<[^<>]*>", "", printed)) != printed:
        printed = shorter
    names = set(re.findall(r"([\w-]+)[,)\n]", printed))
    assert len(names) > 60
    assert {name for name in names if f"pass {name}" not in GROUPS} == set()
    assert re.search(r"^gvn .*redundant", cli("passes").stdout, re.M)


@pytest.mark.skipif(
    LLVM_VERSION < 22 or not (BUILD / f"src/worker/hooks-{LLVM_VERSION}.inc").exists(),
    reason="it takes the static libraries of LLVM 22 or later",
)
def test_every_frame_exists() -> None:
    """Of a glob's choices one is enough: the others are for other versions. A rule that the
    compiler inlined counts if the recorder infers it."""
    worker = BUILD / f"src/worker/phistep-worker-{LLVM_VERSION}"
    symbols = llvm("llvm-nm", "--defined-only", "--demangle", "--no-sort", worker).stdout
    names = set(map(short_name, re.findall(r"^\w+ [TtWw] ([^(\n].*|\(an.*)", symbols, re.M)))
    names |= {name.rpartition("::")[2] for name in names}
    for table in ROOT.glob("src/worker/**/llvm-names.def"):
        names.update(re.findall(r'"(\w+)"', table.read_text()))
    frames = {frame for keys in GROUPS.values() for frame in keys.get("frame", "").split()}
    assert len(frames) > 60
    assert [
        frame
        for frame in sorted(frames)
        if not frame.startswith("!")
        and not any(glob in names or fnmatch.filter(names, glob) for glob in frame.split("|"))
    ] == []
