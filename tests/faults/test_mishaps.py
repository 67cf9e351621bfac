"""However a pass ends, the steps up to there are given, with what happened and where."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support.programs import BUILD, CLI, ROOT, cli, steps

PLUGIN = ("--load-pass-plugin", BUILD / "tests/faults/libmishaps.so")
SOURCE = """
define i32 @f(i32 %x) {
  %unused = add i32 %x, 1
  %slot = alloca i32
  store i32 %x, ptr %slot
  %y = load i32, ptr %slot
  ret i32 %y
}
"""


@pytest.fixture(autouse=True)
def source(in_empty_folder):
    Path("f.ll").write_text(SOURCE)


def fault_of(mishap, *options):
    arguments = ("f.ll", "-p", f"mem2reg,{mishap}", *PLUGIN, *options)
    cli("record", *arguments, "-o", "saved.phitrace", status=1)
    fault = json.loads(cli("check", "--json", "saved.phitrace", status=1).stdout)
    *before, last = steps("saved.phitrace", status=1)
    assert before == steps("f.ll", "-p", "mem2reg") != []
    assert [edit["text"] for edit in last["edits"]] == ["%unused = add i32 %x, 1"]
    assert (fault["step"], fault["function"]) == (last["step"], "f")
    return fault


@pytest.mark.parametrize(
    "mishap, message, details",
    [
        ("fail_assertion", "Aborted", "the worklist is empty"),
        ("call_abort", "Aborted", ""),
        ("call_exit", "called exit(3)", "giving up on this function"),
        ("raise_fatal_error", "no register is left", ""),
        ("throw_exception", "Aborted", "nobody catches this"),
        ("overflow_stack", "Segmentation fault", ""),
        ("free_twice", "Aborted", "double free"),
        ("ask_too_much", "Aborted", "bad_alloc"),
    ],
)
def test_crash(mishap, message, details):
    fault = fault_of(mishap)
    assert fault["fault"] == "crash" and message in fault["message"]
    assert details in fault.get("details", "")
    assert mishap in fault["stack"]


def test_a_jump_to_nowhere():
    assert "Mishap::run" in fault_of("call_null")["stack"]


def test_runaway_memory():
    fault = fault_of("eat_memory", "--memory-limit", 200)
    assert fault["fault"] == "timeout" and "eat_memory" in fault["stack"]
    assert "200 MiB" in fault["message"] and "--memory-limit" in fault["message"]


def test_threads_leave_no_memory_behind():
    assert len(steps("f.ll", "-p", "start_threads", *PLUGIN, "--memory-limit", 200)) == 1


def test_time_limit():
    fault = fault_of("print_forever", "--timeout", 1)
    assert fault["fault"] == "timeout" and "print_forever" in fault["stack"]
    assert "1 s" in fault["message"] and "--timeout" in fault["message"]


def test_the_limits_do_not_change_the_steps():
    arguments = (ROOT / "tests/core/inputs/program.ll", "-p", "O2")
    assert steps(*arguments, "--memory-limit", 123456, "--timeout", 7654) == steps(*arguments)


def test_an_input_that_needs_more_memory():
    Path("large.ll").write_text("".join(f"declare void @f{i}()\n" for i in range(400000)))
    result = cli("check", "large.ll", "--memory-limit", 1, status=2)
    assert result.stderr.startswith("large.ll: reading it was stopped at the memory limit of 1 MiB")


def test_a_caller_that_blocks_signals_still_gets_its_time_limit():
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGALRM])
    try:
        assert "time limit" in fault_of("print_forever", "--timeout", 1)["message"]
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def test_what_a_pass_prints_does_not_pile_up():
    with subprocess.Popen([CLI, "check", "f.ll", "-p", "print_forever", *PLUGIN]) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        try:
            while not children.read_text():
                time.sleep(0.01)
            output = f"/proc/{int(children.read_text())}/fd/1"
            while (info := os.stat(output)).st_size - 512 * info.st_blocks < 1000000:
                time.sleep(0.01)
        finally:
            process.kill()
