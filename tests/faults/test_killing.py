"""A worker that is killed while it proves, runs or compiles leaves no made-up answer."""

import contextlib
import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from support.programs import CLI, cli

SIGNALS = pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGSEGV, signal.SIGABRT])
ENDLESS = "define void @f() {\nbr label %loop\nloop:\nbr label %loop\n}\n"


def quotients(n_functions):
    """Each is another query, and a slow one."""
    body = "(i64 %x) {{\n%a = udiv i64 %x, {0}\n%b = udiv i64 %a, 7\nret i64 %b\n}}\n"
    return "".join(f"define i64 @f{i}" + body.format(2 * i + 3) for i in range(n_functions))


def workers(caller):
    """Its copies are no children of the caller, but stay in its session."""
    for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
        with contextlib.suppress(OSError):
            if pid != caller and os.getsid(pid) == caller:
                yield pid


def has_solver(pid):
    return "libz3" in Path(f"/proc/{pid}/maps").read_text()


def has_worked(pid):
    """For a tenth of a second, which is more than it takes to start."""
    ticks = int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11])
    return ticks >= os.sysconf("SC_CLK_TCK") / 10


def is_in_passes(pid):
    """The input and its rows take three times the file's size."""
    written = int(Path(f"/proc/{pid}/io").read_text().split()[3])
    return written > 5 * Path("input.ll").stat().st_size


def write(text):
    Path("input.ll").write_text(text)
    return "input.ll"


def hit(file, arguments, is_due, number):
    with open("out", "w") as out, open("err", "w") as err:
        command = [CLI, *arguments, file]
        process = subprocess.Popen(command, stdout=out, stderr=err, start_new_session=True)
    victim = None
    while not victim:
        assert process.poll() is None, "it ended before it was hit"
        with contextlib.suppress(OSError):
            victim = next(filter(is_due, workers(process.pid)), None)
    os.kill(victim, number)
    return process.wait(), Path("out").read_text(), Path("err").read_text()


@SIGNALS
def test_prove_leaves_the_rest_unknown(number):
    arguments = ["prove", "-p", "instcombine", "--json"]
    _, out, _ = hit(write(quotients(200)), arguments, has_solver, number)
    verdicts = [json.loads(line) for line in out.splitlines()]
    assert [verdict["step"] for verdict in verdicts] == list(range(1, len(verdicts) + 1))
    assert verdicts[-1]["function"] == "f199" and verdicts[-1]["verdict"] == "unknown"
    assert "crashed or was killed" in verdicts[-1]["reason"]


@SIGNALS
def test_check_blames_no_pass_and_claims_nothing(number):
    arguments = ["check", "-p", "instcombine", "--effort", "100"]
    status, out, _ = hit(write(quotients(200)), arguments, has_solver, number)
    assert status == 0 and "Not checked" in out and "crashed or was killed" in out


@SIGNALS
def test_run_gives_no_outcome(number):
    status, out, err = hit(write(ENDLESS), ["run", "-f", "f"], has_worked, number)
    assert (status, out) == (2, "") and "crashed or was killed" in err


def test_a_second_run_that_is_killed_is_not_called_different():
    cli("record", write(quotients(3000)), "-p", "O2", "-o", "input.phitrace")
    status, out, err = hit("input.phitrace", ["steps", "--missed"], is_in_passes, signal.SIGKILL)
    assert (status, out) == (2, "") and "again failed. The process that runs LLVM ended" in err


@SIGNALS
def test_no_assembly_is_written(number):
    arguments = ["emit", "-p", "llc", "--triple", "x86_64", "-o", "out.s"]
    status, _, err = hit(write(quotients(3000)), arguments, is_in_passes, number)
    assert status == 1 and "crash" in err and not Path("out.s").exists()
