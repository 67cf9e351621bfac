"""Long work shows a line of progress on a terminal, and takes it away again."""

import contextlib
import os
import subprocess

import pytest
from support.programs import CLI, ROOT, cli

PROGRAM = ROOT / "tests/core/inputs/program.ll"
ERASE = "\r\033[K"


def watch(path, *arguments):
    """What a terminal gets on standard error, while the results go to a file."""
    screen, terminal = os.openpty()
    shown = b""
    with open(path, "w") as out:
        process = subprocess.Popen([CLI, *map(str, arguments)], stdout=out, stderr=terminal)
    os.close(terminal)
    with contextlib.suppress(OSError):
        while piece := os.read(screen, 4096):
            shown += piece
    os.close(screen)
    process.wait()
    return shown.decode()


@pytest.mark.parametrize(
    "command, line", [("check", "Examining for wrong code"), ("steps --missed", "declined")]
)
def test_work_that_cannot_report_is_announced(tmp_path, command, line):
    arguments = (*command.split(), PROGRAM, "-p", "mem2reg")
    before, _, after = watch(tmp_path / "out", *arguments).rpartition(ERASE)
    plain = cli(*arguments)
    assert line in before and after.replace("\r", "") == plain.stderr
    assert (tmp_path / "out").read_text() == plain.stdout
