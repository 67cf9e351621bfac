"""Inputs as people save them, and inputs that are not IR."""

import os
import subprocess
from pathlib import Path

import pytest
from support.programs import CLI, cli, llvm, steps

SAVED_AS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "no last newline": lambda text: text.rstrip().encode(),
    "Latin-1 comment": lambda text: "; caf\xe9\n".encode("latin-1") + text.encode(),
}


def steps_of(file, **options):
    found = steps(file, "-p", "instcombine", **options)
    assert len(found) == 4
    return found


@pytest.mark.parametrize("form", SAVED_AS)
def test_text_however_it_is_saved(form):
    Path("saved.ll").write_bytes(SAVED_AS[form](Path("names.ll").read_text("utf-8")))
    assert steps_of("saved.ll") == steps_of("names.ll")


def test_standard_input():
    assert steps_of("-", stdin=Path("names.ll").read_text("utf-8")) == steps_of("names.ll")


def test_bitcode_from_a_file_or_a_pipe():
    llvm("llvm-as", "names.ll", "-o", "names.bc")
    assert steps_of("names.bc") == steps_of("names.ll")
    piped = subprocess.check_output([CLI, "show", "-"], input=Path("names.bc").read_bytes())
    assert piped.decode() == cli("show", "names.ll").stdout


@pytest.mark.parametrize(
    "name", ["no suffix", "it's $HOME; %s.ll", "größe.ll", "text.bc", os.fsdecode(b"\xff.ll")]
)
def test_any_file_name(name):
    Path(name).write_bytes(Path("names.ll").read_bytes())
    assert steps_of(name) == steps_of("names.ll")


def test_odd_names_in_the_ir():
    name = 'größe <b> "q" \\'
    (step,) = steps("names.ll", "-p", "instcombine", "-f", name)
    assert step["function"] == name
    assert step["summary"] == r'Replace %"{1} %s\FF" with shl %"a b", 3'
    assert step["edits"][0]["block"] == "line\nbreak"


def test_any_locale(monkeypatch):
    expected = steps_of("names.ll")[-1]
    monkeypatch.setenv("LC_ALL", "C")
    (step,) = steps("names.ll", "-p", "instcombine", "-f", expected["function"])
    assert step == {**expected, "step": 1}


@pytest.mark.parametrize("form", SAVED_AS)
def test_syntax_error_has_a_position_and_a_caret(form):
    Path("bad.ll").write_bytes(SAVED_AS[form]("define i32 @f() {\n  ret i32 %x\n}\n"))
    line = 3 if "comment" in form else 2
    assert cli("steps", "bad.ll", status=2).stderr.splitlines() == [
        f"bad.ll:{line}:11: use of undefined value '%x'",
        "  ret i32 %x",
        "          ^",
    ]


@pytest.mark.parametrize(
    "contents, message",
    [
        (b"", "the file is empty"),
        (b"\x7fELF\x02\x01\x01" + bytes(60), "compiled machine code"),
        (b"*** IR Dump After SROAPass on f ***\n", "a log of passes"),
        (b"Dear reader", "expected top-level entity"),
        (bytes(range(255, -1, -1)), "expected top-level entity"),
        (b"PHITRACE", "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_ir(contents, message):
    Path("bad.ll").write_bytes(contents)
    error = cli("show", "bad.ll", status=2).stderr
    assert error.startswith("bad.ll:") and message in error


def test_a_folder():
    assert cli("show", ".", status=2).stderr == ".: Is a directory\n"


def test_bitcode_that_is_cut_short():
    llvm("llvm-as", "program.ll", "-o", "whole.bc")
    whole = Path("whole.bc").read_bytes()
    for size in (4, 5, 64, 1000, len(whole) // 2):
        Path("cut.bc").write_bytes(whole[:size])
        assert cli("show", "cut.bc", status=2).stderr.startswith("cut.bc:")


def test_a_module_without_bodies():
    result = cli("show", "-", "-p", "O2", stdin="declare void @f()")
    assert result.stdout == "" and "No function has a body" in result.stderr


def test_invalid_ir_is_shown_and_blamed_on_the_input():
    text = "define i32 @f() {\n %a = add i32 %b, 1\n %b = add i32 1, 1\n ret i32 %a\n}"
    result = cli("show", "-", "-p", "instcombine", stdin=text, status=2)
    assert "%a = add i32 %b, 1" in result.stdout
    assert "the input is not valid IR" in result.stderr and "%a uses %b" in result.stderr
