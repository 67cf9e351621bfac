"""A question about one step runs the pipeline no further, and only once."""

import contextlib
import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support.programs import CLI, cli, steps

CRASH = "function(trigger-crash-function)"
SEEK_SWAP = ("--json", "--test", "! grep -q 'sub i32 1'")
ASKING = ["show", "emit", "reproduce", "export -o out.svg", "run -f main"]


def ask(command, *arguments, **options):
    result = cli(*command.split(), *arguments, **options)
    return result.stdout + (Path("out.svg").read_text() if "-o" in command else "")


@pytest.fixture
def count_workers(monkeypatch):
    """The loader writes a file for each program that starts. Only with a plugin is it told so."""
    monkeypatch.setenv("LD_DEBUG", "files")
    monkeypatch.setenv("LD_DEBUG_OUTPUT", "loader")
    return lambda: sum("phistep-worker" in log.read_text() for log in Path().glob("loader.*"))


@pytest.fixture
def long_run(culprits):
    """`commute` makes 10,000 steps, and gets only the one in @f700 wrong."""
    body = "".join(f"%v{i + 1} = add i32 %v{i}, {i}\n" for i in range(9))
    Path("long.ll").write_text(
        "".join(
            f"define i32 @f{i}(i32 %v0) {{\n{body}"
            f"%change = {'sub' if i == 700 else 'xor'} i32 %v9, 1\nret i32 %change\n}}\n"
            for i in range(1000)
        )
    )
    return "long.ll", "-p", "commute", *culprits


@pytest.mark.parametrize("command", ASKING)
def test_the_answer_is_that_of_the_whole_trace(command):
    cli("record", "till.ll", "-p", "O2", "-o", "till.phitrace")
    only = () if "-f" in command else ("-f", "bill")
    for where in (("--step", 1), ("--step", 2 if "-f" in command else 25, *only)):
        assert ask(command, "till.ll", "-p", "O2", *where) == ask(command, "till.phitrace", *where)


@pytest.mark.parametrize("command", ASKING[:4])
def test_later_passes_do_not_run(command):
    pipeline = ("till.ll", "-p", f"function(sroa),function(instcombine,simplifycfg),{CRASH}")
    last = len(steps(*pipeline, status=1))
    assert "crash" not in cli(*command.split(), *pipeline, "--step", 1).stderr
    assert "crash" in cli(*command.split(), *pipeline, "--step", last, status=1).stderr


def test_a_fault_of_the_steps_own_pass_is_told(culprits):
    result = cli("emit", "till.ll", "-p", "drop-used", *culprits, "--step", 1, status=1)
    assert "step 1 broke the IR" in result.stderr and "mid-rewrite" not in result.stderr


def test_a_step_past_the_end_is_counted():
    last = len(steps("till.ll", "-p", "O2", "-f", "bill"))
    result = cli("show", "till.ll", "-p", "O2", "-f", "bill", "--step", 999, status=2)
    assert f"to {last}." in result.stderr


def test_a_step_past_a_fault_is_put_down_to_that():
    result = cli("show", "till.ll", "-p", f"function(sroa),{CRASH}", "--step", 999, status=2)
    assert "no step 999" in result.stderr and "ends there with a fault: The pass" in result.stderr


@pytest.mark.parametrize("where", [("--step", 0), ("--step", 2049), ("-f", "f300", "--step", 3)])
def test_emit_reads_the_input_once(long_run, count_workers, where):
    emitted = cli("emit", *long_run, *where).stdout
    n_swapped = {0: 0, 2049: 2049, 3: 3003}[where[-1]]
    assert len(re.findall(r"i32 \d, %v", emitted)) == n_swapped
    assert count_workers() == 1


@pytest.mark.parametrize(
    "command, status, said",
    [
        ("check -f f700", 1, "miscompile: step 10 "),
        ("prove -f f700", 1, "step 10: refuted"),
        ("run -f f700 --arg 0", 0, "returned i32 -35"),
        ("run -f f700 --arg 0 --step 9", 0, "returned i32 35"),
    ],
)
def test_examining_runs_the_passes_once(long_run, count_workers, command, status, said):
    assert said in ask(command, *long_run, status=status)
    assert count_workers() == 1


def test_a_copy_that_makes_other_steps_is_refused(culprits):
    result = cli("emit", "till.ll", "-p", "name-after-process", *culprits, "--step", 1, status=2)
    assert "other steps" in result.stderr


def test_bisect_runs_no_further_than_it_must(long_run, count_workers):
    arguments = (long_run[0], "-p", f"function(commute),{CRASH}", *long_run[3:])
    found = json.loads(cli("bisect", *arguments, *SEEK_SWAP).stdout)
    assert (found["step"], found["last_passing_step"], found["function"]) == (7010, 7009, "f700")
    assert count_workers() == 1


def test_bisect_of_a_long_trace_that_was_saved(long_run):
    cli("record", *long_run, "-o", "long.phitrace")
    found = json.loads(cli("bisect", "long.phitrace", *long_run[3:], *SEEK_SWAP).stdout)
    assert found["step"] == 7010


def list_living(session):
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError):
            state, _, _, own = Path("/proc", pid, "stat").read_text().rpartition(")")[2].split()[:4]
            if int(own) == session and state != "Z":
                yield pid


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_no_copy_outlives_the_caller(long_run, number, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    test = "echo >>runs; test $(wc -l <runs) -lt 3 || { touch waiting; exec sleep 600; }; true"
    command = [CLI, "bisect", *long_run, "--test", test]
    with subprocess.Popen(command, start_new_session=True) as process:
        while not Path("waiting").exists():
            assert process.poll() is None
            time.sleep(0.01)
        assert len(list(list_living(process.pid))) > 2
        process.send_signal(number)
    deadline = time.monotonic() + 60
    while any(list_living(process.pid)):
        assert time.monotonic() < deadline
        time.sleep(0.01)
