"""A pass that breaks the IR, loops, crashes or hangs."""

import json
import os
import re
import select
import signal
import subprocess
from pathlib import Path

import pytest
from support.ir_text import normalise
from support.programs import CLI, ROOT, cli, steps

BETWEEN_PHIS = [ROOT / "tests/passes/scalarizer/between-phis.ll", "-p"]
NO_ANCHOR = [ROOT / "tests/passes/phi-types/no-anchor.ll", "-p"]

# Its pass, which reads a profile, waits for as long as nobody writes to the pipe.
HANGS = [
    "program.ll",
    "-p",
    "function(mem2reg),pgo-instr-use",
    "--llvm-option=-pgo-test-profile-file=pipe",
]


def fault_of(*arguments):
    return json.loads(cli("check", "--json", *arguments, status=1).stdout)


def test_malformed_names_the_step_that_broke_the_ir():
    arguments = [*BETWEEN_PHIS, "explain-scalarizer<before-fix>"]
    fault = fault_of(*arguments)
    blamed = steps(*arguments, status=1)[fault["step"] - 1]
    assert fault["fault"] == "malformed" and "PHIs must be grouped" in fault["message"]
    assert all(fault[key] == blamed[key] for key in ("pass", "function", "rule"))
    assert ("insert", fault["id"]) in [(edit["kind"], edit["id"]) for edit in blamed["edits"]]
    assert f"step {fault['step']} broke the IR" in cli("check", *arguments, status=1).stdout
    cli("check", *BETWEEN_PHIS, "explain-scalarizer")


def test_malformed_ir_is_still_given_and_no_pass_runs_on_it():
    arguments = ["program.ll", "-p", "function(trigger-verifier-error),globaldce"]
    for command in "show", "emit":
        result = cli(command, *arguments, status=1)
        assert "unreachable\n  ret i32 %product" in result.stdout and "@forgotten" in result.stdout
        assert "malformed: step 1" in result.stderr


def test_a_fault_in_another_function_keeps_its_own_number():
    fault = fault_of("program.ll", "-p", "function(trigger-verifier-error)", "-f", "total")
    assert (fault["function"], fault["step"]) == ("scaled", 1)


def test_steps_of_one_function_end_at_a_fault_in_another():
    pipeline = "function(trigger-verifier-error),function(mem2reg)"
    result = cli("steps", "program.ll", "-p", pipeline, "-f", "total", status=1)
    cli("record", "program.ll", "-p", pipeline, "-o", "all.phitrace", status=1)
    assert result.stdout == cli("steps", "all.phitrace", "-f", "total", status=1).stdout == ""
    assert "malformed" in result.stderr and "trigger-verifier-error" in result.stderr


def test_steps_of_one_function_are_those_of_a_whole_recording():
    cli("record", "program.ll", "-p", "O3", "-o", "all.phitrace")
    alone = steps("program.ll", "-p", "O3", "-f", "total")
    assert alone == steps("all.phitrace", "-f", "total") != []


@pytest.mark.parametrize("renames", [False, True])
def test_one_function_of_a_large_module_has_the_same_steps(renames):
    """The others go unobserved, and so does one that gets its name only in the end."""
    sums = "".join(f"%v{i + 1} = add i32 %v{i}, 0\n" for i in range(100))
    filler = (f"define i32 @pad{i}(i32 %v0) {{\n{sums} ret i32 %v100 }}\n" for i in range(100))
    Path("large.ll").write_text(Path("program.ll").read_text() + "".join(filler))
    arguments = ["large.ll", "-p", "default<O3>,metarenamer" if renames else "O3"]
    cli("record", *arguments, "-o", "all.phitrace")
    name = re.search(r"define .*@(\S+)\(ptr", cli("show", "all.phitrace").stdout)[1]
    alone, whole = (
        re.sub(r"[!#]\d+", "", cli("steps", *source, "-f", name).stdout)
        for source in (arguments, ["all.phitrace"])
    )
    assert alone == whole and "scaled" in whole and (name != "total") == renames
    assert steps(*arguments, "-f", name) == steps("all.phitrace", "-f", name)  # with their ids


def test_what_only_llvms_verifier_sees():
    fault = fault_of("program.ll", "-p", "trigger-verifier-error")
    assert (fault["fault"], fault["step"]) == ("malformed", 1)
    assert "Aliasee" in fault["message"]


def test_cycle_names_one_lap():
    arguments = [*NO_ANCHOR, "explain-phi-types<before-fix>"]
    fault = fault_of(*arguments)
    rules = [step["rule"] for step in steps(*arguments, status=1)]
    first, last = fault["step"], fault["last_step"]
    lap = rules[first - 1 : last]
    assert fault["fault"] == "cycle" and len(lap) > 1
    assert rules[last : last + len(lap)] == lap
    assert f"steps {first} to {last} repeat" in cli("check", *arguments, status=1).stdout
    cli("check", *NO_ANCHOR, "explain-phi-types")


def test_a_saved_cycle_is_still_a_cycle():
    arguments = [*NO_ANCHOR, "explain-phi-types<before-fix>"]
    cli("record", *arguments, "-o", "saved.phitrace", status=1)
    assert fault_of("saved.phitrace") == fault_of(*arguments)
    assert steps("saved.phitrace", status=1) == steps(*arguments, status=1)
    emitted, shown = (cli(name, "saved.phitrace", status=1).stdout for name in ("emit", "show"))
    assert normalise(emitted) == normalise(shown) != []


def test_crash_keeps_the_steps_before_it():
    arguments = ["program.ll", "-p", "globaldce,function(trigger-crash-function)"]
    before = steps("program.ll", "-p", "globaldce")
    fault = fault_of(*arguments)
    assert steps(*arguments, status=1) == before
    assert [fault[key] for key in ("fault", "step", "pass", "function")] == [
        "crash",
        len(before),
        "trigger-crash-function",
        "scaled",
    ]


def test_timeout_keeps_the_steps_before_it():
    os.mkfifo("pipe")
    cli("record", *HANGS, "--timeout", 1, "-o", "saved.phitrace", status=1)
    fault = fault_of("saved.phitrace")
    assert (fault["fault"], fault["pass"]) == ("timeout", "pgo-instr-use")
    assert "1 s" in fault["message"]
    assert steps("saved.phitrace", status=1) == steps("program.ll", "-p", "mem2reg")


@pytest.fixture
def hanging():
    """A `check` whose worker is inside a pass, and a descriptor for that worker."""
    os.mkfifo("pipe")
    with subprocess.Popen([CLI, "check", "--json", *HANGS], stdout=subprocess.PIPE) as process:
        with open("pipe", "w"):
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
            worker = os.pidfd_open(int(children.read_text()))
            yield process, worker
            process.kill()
            os.close(worker)


@pytest.mark.parametrize(
    "number, kind, message",
    [
        (signal.SIGKILL, "crash", "Killed"),
        (signal.SIGSEGV, "crash", "Segmentation fault"),
        (signal.SIGSTOP, "timeout", "stopped responding"),
    ],
)
def test_the_worker_never_takes_its_caller_along(hanging, number, kind, message):
    process, worker = hanging
    signal.pidfd_send_signal(worker, number)
    fault = json.loads(process.communicate(timeout=120)[0])
    assert process.returncode == 1
    assert fault["fault"] == kind and message in fault["message"]
    assert select.select([worker], [], [], 0)[0], "the worker is left behind"


def test_the_worker_ends_with_its_caller(hanging):
    process, worker = hanging
    process.kill()
    assert select.select([worker], [], [], 30)[0]
