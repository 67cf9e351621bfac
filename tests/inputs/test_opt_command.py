"""The printed command runs even where opt cannot read the input's file."""

import os
from pathlib import Path

import pytest
from support.programs import CLI, LLVM_VERSIONS, cli, run


def assert_command_does_the_same(*given):
    command = cli("steps", "--opt-command", *given).stdout
    pasted = run("env", f"PATH={CLI.parent}:{os.environ['PATH']}", "sh", "-c", command).stdout
    assert pasted.splitlines()[1:] == cli("emit", *given).stdout.splitlines()[1:]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark(encoding):
    Path("a.ll").write_text(Path("program.ll").read_text(), encoding=encoding)
    assert_command_does_the_same("a.ll", "-p", "sroa", "--llvm", LLVM_VERSIONS[-1])


def test_a_trace_whose_input_has_changed_or_gone():
    cli("record", "program.ll", "-p", "sroa", "-o", "a.phitrace")
    assert cli("steps", "--opt-command", "a.phitrace").stdout.endswith(" program.ll\n")
    Path("program.ll").write_text("declare void @other()\n")
    assert_command_does_the_same("a.phitrace")
    Path("program.ll").unlink()
    assert_command_does_the_same("a.phitrace")
