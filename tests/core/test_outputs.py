"""No command writes over what it reads, and none works for an output that it cannot write."""

import os
import subprocess
from pathlib import Path

import pytest
from support.programs import CLI, cli

WRITERS = ["emit", "record", "reproduce", "export"]
OVER_INPUT = "over its own input"


@pytest.mark.parametrize("command", WRITERS)
@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_the_input_is_kept_under_any_name(command, link):
    original = Path("program.ll").read_bytes()
    Path("in.svg").write_bytes(original)
    if link:
        link("in.svg", "out.svg")
    output = "out.svg" if link else "./in.svg"
    result = cli(command, "in.svg", "-p", "trigger-crash-module", "-o", output, status=2)
    assert OVER_INPUT in result.stderr
    assert Path("in.svg").read_bytes() == Path(output).read_bytes() == original


@pytest.mark.parametrize(
    "reading",
    [
        "kept.c -p O2",
        "program.ll --load-pass-plugin kept.c",
        "program.ll --llvm-option=-sample-profile-file=kept.c",
        "program.ll -p memprof-use<profile-filename=kept.c>",
        "other.c --cflag=-include --cflag=kept.c",
    ],
)
def test_every_file_that_is_read_is_kept(reading):
    Path("kept.c").write_text("int kept;\n")
    assert OVER_INPUT in cli("emit", *reading.split(), "-o", "kept.c", status=2).stderr
    assert Path("kept.c").read_text() == "int kept;\n"


def test_an_included_header_is_kept():
    Path("kept.h").write_text("int kept;\n")
    Path("main.c").write_text('#include "kept.h"\n')
    assert "over C or C++" in cli("emit", "main.c", "-o", "kept.h", status=2).stderr
    assert Path("kept.h").read_text() == "int kept;\n"


def test_a_file_on_standard_input_is_kept():
    original = Path("program.ll").read_bytes()
    with open("program.ll") as source:
        result = subprocess.run(
            [CLI, "emit", "-", "-p", "O2", "-o", "program.ll"], stdin=source, capture_output=True
        )
    assert result.returncode == 2 and Path("program.ll").read_bytes() == original


def test_a_trace_is_not_recorded_over_itself():
    cli("record", "program.ll", "-p", "O2", "-o", "saved")
    original = Path("saved").read_bytes()
    assert OVER_INPUT in cli("record", "saved", "-p", "sroa", "-o", "saved", status=2).stderr
    assert Path("saved").read_bytes() == original


@pytest.mark.parametrize("command", WRITERS)
@pytest.mark.parametrize(
    "output, cause",
    [
        ("missing/out.svg", "No such file"),
        ("dangling.svg", "No such file"),
        ("folder.svg", "Is a directory"),
        ("program.ll/out.svg", "Not a directory"),
        ("loop.svg", "Too many levels"),
    ],
)
def test_an_unwritable_output_is_refused_before_the_input_is_read(command, output, cause):
    os.mkdir("folder.svg")
    os.symlink("missing/out.svg", "dangling.svg")
    os.symlink("loop.svg", "loop.svg")
    message = cli(command, "absent.ll", "-o", output, status=2).stderr
    assert message.startswith(f"Cannot write {output}: {cause}")


def test_a_link_to_a_new_file_is_followed():
    os.mkdir("links")
    os.symlink("../new.ll", "links/out.ll")
    cli("emit", "program.ll", "-o", "links/out.ll")
    assert Path("links/out.ll").is_symlink() and "define" in Path("new.ll").read_text()


def test_no_file_of_a_series_replaces_the_input():
    original = Path("program.ll").read_bytes()
    os.link("program.ll", "slide-02.svg")
    arguments = "export program.ll -p mem2reg -f total --series -o slide.svg"
    assert OVER_INPUT in cli(*arguments.split(), status=2).stderr
    assert Path("program.ll").read_bytes() == original and not Path("slide-01.svg").exists()
