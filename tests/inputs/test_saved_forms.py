"""The same steps, however a file was saved, named or handed over."""

import functools
import os
import subprocess
from pathlib import Path

import pytest
from support.programs import CLI, ROOT, cli, llvm, plugin, steps

SAVED_AS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "no last newline": lambda text: text.rstrip().encode(),
    "Latin-1 comment": lambda text: "; caf\xe9\n".encode("latin-1") + text.encode(),
    "comment that is IR": lambda text: b'; i1 @llvm.coro.end(, inrange i32 "\n' + text.encode(),
    "blank lines": lambda text: text.replace("\n  ", " \n\n\t").encode(),
    "block comment": lambda text: text.replace("define", '/* ; " */ define').encode(),
    "many comments": lambda text: b"; more\n" * 1000 + text.encode(),
    "long comment": lambda text: b"; " + b"(long) " * 500_000 + b"\n" + text.encode(),
}
NAMES = [
    "no suffix",
    "it's $HOME; %s.ll",
    "größe.ll",
    "text.bc",
    "text.c",
    "text.phitrace",
    "@text.ll",
    "n" * 250,
    os.fsdecode(b"\xff.ll"),
]
TEXT = (ROOT / "tests/core/inputs/program.ll").read_text("utf-8") + 'module asm "two\nlines"\n'


def record(file, pipeline, **options):
    with_plugin = ("--load-pass-plugin", plugin("addresses"))
    return steps(file, "-p", f"{pipeline},function(name-by-address)", *with_plugin, **options)


@functools.cache
def expected(pipeline):
    Path("plain.ll").write_text(TEXT, "utf-8")
    found = record("plain.ll", pipeline)
    assert found[-1]["pass"].endswith("NameByAddress")
    if found != record("plain.ll", pipeline):
        pytest.skip("addresses cannot be fixed here")
    return found


def steps_are_the_same(file, pipeline="O2", **options):
    # A plugin gets the environment, whose size shifts addresses.
    os.environ.pop("PYTEST_CURRENT_TEST", None)
    return record(file, pipeline, **options) == expected(pipeline)


@pytest.mark.parametrize("form", SAVED_AS)
def test_text_however_it_is_saved(form):
    Path("saved.ll").write_bytes(SAVED_AS[form](TEXT))
    assert steps_are_the_same("saved.ll")
    assert 'module asm "two"\nmodule asm "lines"\n' in cli("emit", "saved.ll").stdout


@pytest.mark.parametrize("name", NAMES, ids=lambda name: ascii(name[:20]))
def test_any_file_name(name):
    Path(name).write_text(TEXT, "utf-8")
    assert steps_are_the_same(name)


@pytest.mark.parametrize("pipeline", ["O2", "codegenprepare"])
def test_standard_input_with_or_without_a_borrowed_target(pipeline):
    assert steps_are_the_same("-", pipeline, stdin="; piped\n" * 10_000 + TEXT)


@pytest.mark.skipif("PHISTEP_REAL" not in os.environ, reason="needs PHISTEP_REAL")
def test_a_real_program():
    """Here LLVM's order does depend on addresses."""
    source = Path(os.environ["PHISTEP_REAL"], "stb_image.ll")
    if cli("show", source, status=None).returncode != 0:
        pytest.skip("too new for this LLVM")
    Path("n" * 100).write_bytes(SAVED_AS["UTF-16"]("; saved\n" * 5000 + source.read_text()))
    first, second = (cli("steps", file, "-p", "O2").stdout for file in (source, "n" * 100))
    assert first.splitlines()[:-1] == second.splitlines()[:-1]


def test_the_module_takes_the_name_of_its_file():
    assert cli("emit", "program.ll").stdout == llvm("opt", "-S", "program.ll").stdout


def test_bitcode_from_a_file_or_a_pipe():
    llvm("llvm-as", "names.ll", "-o", "names.c")
    found = steps("names.c", "-p", "instcombine")
    assert len(found) == 4 and found == steps("names.ll", "-p", "instcombine")
    piped = subprocess.check_output([CLI, "show", "-"], input=Path("names.c").read_bytes())
    assert piped.decode() == cli("show", "names.ll").stdout


def test_odd_names_in_the_ir_in_any_locale(monkeypatch):
    name = 'größe <b> "q" \\'
    for locale in ("C.UTF-8", "C"):
        monkeypatch.setenv("LC_ALL", locale)
        (step,) = steps("names.ll", "-p", "instcombine", "-f", name)
        assert step["function"] == name
        assert step["summary"] == 'Multiply %"a b" by 8 with a shift'
        assert step["edits"][0]["text"].startswith(r'%"{1} %s\FF" = shl')
        assert step["edits"][0]["block"] == "line\nbreak"


@pytest.mark.parametrize("form", ["byte-order mark", "CRLF", "UTF-16", "Latin-1 comment"])
def test_syntax_error_has_a_position_and_a_caret(form):
    Path("bad.ll").write_bytes(SAVED_AS[form]("define i32 @f() {\n  ret i32 %x\n}\n"))
    line = 3 if "comment" in form else 2
    assert cli("steps", "bad.ll", status=2).stderr.splitlines() == [
        f"bad.ll:{line}:11: use of undefined value '%x'",
        "  ret i32 %x",
        "          ^",
    ]
