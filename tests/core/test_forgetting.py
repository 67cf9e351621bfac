"""`record` keeps no steps and `steps` only the latest. `steps -f` and `show` keep all."""

import random
from pathlib import Path

import pytest
from support.programs import ROOT, cli

NO_ANCHOR = ROOT / "tests/passes/phi-types/no-anchor.ll"
# Each round makes steps anew, and all of them take several generations of memory.
ROUNDS = ",".join(["reg2mem,mem2reg"] * 100)
LARGE = "define i32 @large(i32 %n) {\n  br label %b0\n"
LARGE += "".join(
    f"b{i}:\n  %v{i} = mul i32 {f'%v{i - 1}' if i else '%n'}, %n\n  br label %b{i + 1}\n"
    for i in range(60)
)
LARGE += "b60:\n  ret i32 %v59\n}\n"


def write_input(start=""):
    Path("in.ll").write_text(start + LARGE)
    return "in.ll"


@pytest.mark.parametrize("first", ["verify", "debugify"])
def test_steps_are_those_of_a_whole_trace(first):
    arguments = (write_input(), "-p", f"{first},function({ROUNDS})")
    cli("record", *arguments, "-o", "saved.phitrace")
    expected = cli("steps", "--json", *arguments, "-f", "large").stdout
    assert len(expected) > 8e6
    for source in arguments, ["saved.phitrace"]:
        assert cli("steps", "--json", *source).stdout.endswith(expected[-4000000:])


@pytest.mark.parametrize(
    "kind, last",
    [
        ("malformed", "function(trigger-verifier-error)"),
        ("cycle", "function(explain-phi-types<before-fix>)"),
        ("crash", "trigger-crash-module"),
    ],
)
def test_a_late_fault_is_that_of_a_whole_trace(kind, last):
    arguments = (write_input(NO_ANCHOR.read_text()), "-p", f"function({ROUNDS}),{last}")
    expected = cli("show", *arguments, status=1).stderr
    assert expected.startswith(kind)
    assert cli("record", *arguments, "-o", "saved.phitrace", status=1).stderr == expected
    assert cli("show", "saved.phitrace", status=1).stderr == expected

    printed, read = (cli("steps", *words, status=1) for words in (arguments, ["saved.phitrace"]))
    assert printed.stdout == read.stdout
    assert printed.stderr.endswith(expected) and read.stderr.endswith(expected)


def test_a_large_trace_needs_no_temporary_folder(monkeypatch):
    noise = random.Random(1).randbytes(2500000).hex()
    arguments = ("record", write_input(f"; {noise}\n"), "-p", "reg2mem", "-o")
    cli(*arguments, "spilled.phitrace")
    monkeypatch.setenv("TMPDIR", "/no/such/folder")
    cli(*arguments, "kept.phitrace")
    assert Path("spilled.phitrace").read_bytes() == Path("kept.phitrace").read_bytes()
    assert Path("kept.phitrace").stat().st_size > 2 << 20
