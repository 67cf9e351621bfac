"""`bisect`, with a plugin that miscompiles once in the middle of O2."""

import json
import math
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support.programs import CLI, cli, llvm, llvm_tool, steps

LLI = llvm_tool("lli")


def bisect(*arguments, **options):
    return json.loads(cli("bisect", "--json", *arguments, **options).stdout)


def test_the_one_wrong_rewrite_among_right_ones_is_found(culprits):
    arguments = ("till.ll", "-p", "O2", *culprits)
    all_steps = steps(*arguments)
    swaps = [step for step in all_steps if step["rule"] == "swapOperands"]
    (wrong,) = [step for step in swaps if "sub i32" in step["edits"][0]["text"]]
    assert swaps[0]["step"] < wrong["step"] < swaps[-1]["step"] < len(all_steps)

    found = bisect(*arguments, "--test", f'echo >>runs; {LLI}')
    assert (found["step"], found["last_passing_step"]) == (wrong["step"], wrong["step"] - 1)
    assert (found["function"], found["rule"]) == ("settle", "swapOperands")
    assert "Commute" in found["pass"]
    assert found["runs"] == len(Path("runs").read_text()) <= 4 + math.log2(len(all_steps))


def test_with_a_function_steps_count_within_the_one_to_blame(culprits):
    arguments = ("till.ll", "-p", "O2", *culprits)
    found = bisect(*arguments, "--test", LLI, "-f", "main")
    blamed = steps(*arguments, "-f", found["function"])[found["step"] - 1]
    assert "sub i32" in blamed["edits"][0]["text"]


def test_a_right_pass_is_not_blamed_for_being_halfway(culprits):
    """Within sroa the IR is now and then valid, and computes something else."""
    wrong_halfway = [
        step["step"]
        for step in steps("till.ll", "-p", "sroa", "-f", "bill")
        if (result := cli("emit", "till.ll", "-p", "sroa", "--step", step["step"], status=None))
        and not result.stderr
        and llvm("lli", stdin=result.stdout, status=None).returncode != 0
    ]
    assert wrong_halfway
    found = bisect("till.ll", "-p", "sroa,commute", *culprits, "--test", LLI, "--timeout", 5)
    assert found["rule"] == "swapOperands"


def test_only_valid_ir_is_tested():
    verify = f'{llvm_tool("opt")} -disable-output "$1" || touch invalid'
    found = bisect("till.ll", "-p", "mem2reg", "--test", f"{verify}; ! grep -q phi")
    assert not Path("invalid").exists()
    assert found["last_passing_step"] + 1 < found["step"]
    assert not cli("emit", "till.ll", "-p", "mem2reg", "--step", found["step"]).stderr


def test_the_text_shows_the_rewrite(culprits):
    text = cli("bisect", "till.ll", "-p", "commute", *culprits, "--test", LLI).stdout
    assert "(exit status 1)" in text and "+ %change = sub i32 %due, %paid" in text


def test_a_test_that_always_passes():
    assert bisect("till.ll", "-p", "O2", "--test", LLI) == {"step": None, "runs": 2}


@pytest.mark.parametrize(
    "command, cause",
    [
        ("no-such-program", "not found"),
        ("echo why; false", "why"),
        ("sleep 600; true", "time limit"),
    ],
)
def test_a_test_that_fails_on_the_input_is_bad_usage(command, cause):
    result = cli("bisect", "till.ll", "-p", "O2", "--test", command, "--timeout", 1, status=2)
    assert "fails on the input already" in result.stderr and cause in result.stderr


@pytest.mark.parametrize("arguments", [("-p", "O2"), ("--test", "true")])
def test_it_needs_a_test_and_a_pipeline(arguments):
    assert "such as" in cli("bisect", "till.ll", *arguments, status=2).stderr


def test_a_saved_trace_can_be_bisected():
    cli("record", "till.ll", "-p", "O2", "-o", "till.phitrace")
    assert bisect("till.phitrace", "--test", "grep -q @taxed")["function"] == "taxed"


def test_an_interruption_ends_the_test_and_leaves_no_file(tmp_path, monkeypatch):
    folder = tmp_path / "a folder; $HOME"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    command = 'test -f "$1" && echo $$ >new && mv new pid && exec sleep 600; true'
    with subprocess.Popen([CLI, "bisect", "till.ll", "-p", "O2", "--test", command]) as process:
        while not Path("pid").exists() and process.poll() is None:
            time.sleep(0.01)
        process.terminate()
        assert process.wait() == -signal.SIGTERM
    assert not Path("/proc", Path("pid").read_text().strip()).exists()
    assert not list(folder.iterdir())
