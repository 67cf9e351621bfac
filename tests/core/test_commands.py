"""Each command of phistep-cli: what it prints, and how it refuses."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from support.ir_text import bodies, normalise
from support.programs import CLI, ROOT, cli, llvm, steps

COMMANDS = ["steps", "show", "emit", "check", "record -o out.phitrace", "export -o out.svg"]
KINDS = "(insert|erase|change|move)(-block|-function|-global)?"


def refusal(*arguments):
    result = cli(*arguments, status=2)
    assert result.stdout == ""
    return result.stderr


def test_help_lists_commands_and_each_gives_an_example():
    names = re.findall(r"^  (\w+) ", cli("--help").stdout, re.M)
    assert {"steps", "show", "emit", "record", "export", "check", "passes"} <= set(names)
    for name in names:
        assert f"phistep-cli {name}" in cli(name, "--help").stdout.split("Example:")[1]


def test_version():
    assert re.fullmatch(r"phistep-cli [\d.]+ \(LLVM .*\)\n", cli("--version").stdout)


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("", "Usage:"),
        ("stpes program.ll", "Unknown command “stpes”"),
        ("steps", "takes one input"),
        ("steps program.ll names.ll", "takes one input"),
        ("passes program.ll", "takes no input"),
        ("steps program.ll --colour", "--colour"),
        ("steps program.ll --timeout 0", "--timeout"),
        ("steps program.ll --llvm 7", "LLVM 7"),
        ("steps program.ll --llvm-option=-nonsense", "-nonsense"),
        ("steps program.ll --llvm-option=@names.ll", "starts with “-”"),
        ("steps program.ll --load-pass-plugin missing.so", "missing.so"),
        ("show program.ll --step two", "“two”"),
        ("record program.ll -p O2", "-o FILE"),
        ("record program.ll -p O2 -o missing/out", "Cannot write missing/out: No such file"),
        ("record program.ll -p O2 -o ./program.ll", "over its own input"),
        ("emit program.ll -o missing/out", "Cannot write missing/out: No such file"),
    ],
)
def test_bad_usage(arguments, message):
    assert message in refusal(*arguments.split())


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_refuses_alike(command):
    words = command.split()
    assert refusal(*words, "missing.ll") == "missing.ll: No such file or directory\n"
    assert "Did you mean “licm”?" in refusal(*words, "program.ll", "-p", "licn")
    assert "scaled, forgotten, total, classify" in refusal(*words, "program.ll", "-f", "totl")


@pytest.mark.parametrize("command", ["show", "emit"])
@pytest.mark.parametrize("step", [-1, 2])
def test_no_such_step(command, step):
    message = refusal(command, "names.ll", "-p", "instcombine", "-f", "perimeter", "--step", step)
    assert message == f"There is no step {step}: the steps go from 0, the input, to 1.\n"


@pytest.mark.parametrize("command", ["show", "steps", "emit", "check"])
def test_a_full_disk_is_reported(command):
    with open("/dev/full", "w") as full:
        arguments = [CLI, command, "program.ll", "-p", "O2"]
        result = subprocess.run(arguments, stdout=full, stderr=subprocess.PIPE)
    assert result.returncode == 2
    assert result.stderr.endswith(b"Cannot write the output: No space left on device\n")


def test_steps_as_text():
    result = cli("steps", "names.ll", "-p", "instcombine", "-f", "perimeter")
    heading, pattern, reason, *edits = result.stdout.splitlines()
    assert re.fullmatch(r" +1  instcombine @\S+ \[visitMul\] Multiply %side by 4 .*", heading)
    assert pattern.strip() == "x * 4 → x << 2"
    assert reason.strip().startswith("4 is 2 to the power of 2")
    assert [edit.split(";")[0].strip() for edit in edits] == [
        "+ %perimeter = shl i32 %side, 2",
        "~ ret i32 %perimeter",
        "- %perimeter = mul i32 %side, 4",
    ]
    assert " -S -passes=" in result.stderr


def test_steps_without_a_pipeline_asks_for_one():
    assert "-p O2" in cli("steps", "program.ll").stderr


def test_steps_as_json():
    found = steps("program.ll", "-p", "O2")
    assert [step["step"] for step in found] == list(range(1, len(found) + 1))
    for step in found:
        assert all(isinstance(step[key], str) and step[key] for key in ("pass", "rule", "summary"))
        assert step["function"] in (None, "scaled", "forgotten", "total", "classify")
        assert not re.search(r"<badref>|<null|0x[0-9a-f]{8}|\{\d\}|\n", step["summary"])
        for edit in step["edits"]:
            assert re.fullmatch(KINDS, edit["kind"])
            assert edit["text"]
            assert "block" in edit or "-" in edit["kind"]
            assert "after" in edit or edit["kind"] not in ("insert", "move")


def test_steps_are_numbered_within_the_function():
    whole = steps("program.ll", "-p", "mem2reg,instcombine,simplifycfg")
    alone = steps("program.ll", "-p", "mem2reg,instcombine,simplifycfg", "-f", "classify")
    own = [step for step in whole if step["function"] == "classify"]
    assert own[0]["step"] > 1
    numbers = {step["step"]: number for number, step in enumerate(own, 1)}
    for step in own:
        step.update({key: numbers[step[key]] for key in ("step", "serves") if key in step})
    assert alone == own


@pytest.mark.parametrize(
    "name",
    [
        "_ZN5shape9perimeterEi",
        "@_ZN5shape9perimeterEi",
        "shape::perimeter(int)",
        "shape::perimeter",
        "perimeter",
    ],
)
def test_function_by_mangled_or_source_name(name):
    (body,) = bodies(cli("show", "names.ll", "-f", name).stdout)
    assert "@_ZN5shape9perimeterEi(" in body


def test_overloads_need_their_parameters():
    assert "_ZN5shape4areaEi, _ZN5shape4areaEl" in refusal("show", "names.ll", "-f", "shape::area")
    assert "@_ZN5shape4areaEl(" in cli("show", "names.ll", "-f", "shape::area(long)").stdout


@pytest.mark.parametrize("name", ["", "perim", "meter", "shape", "int"])
def test_a_part_of_a_name_is_no_match(name):
    assert "No function" in refusal("show", "names.ll", "-f", name)


def test_function_that_a_pass_makes_or_deletes():
    arguments = ["show", "program.ll", "-p", "mem2reg,loop-rotate,loop-extract", "-f", "total.body"]
    assert "@total.body(" in cli(*arguments).stdout
    assert "no body at step 0" in cli(*arguments, "--step", 0).stderr
    arguments = ["show", "program.ll", "-p", "globaldce", "-f", "forgotten"]
    assert cli(*arguments).stdout == ""
    assert "@forgotten(" in cli(*arguments, "--step", 0).stdout


def test_show_goes_from_the_input_to_the_result():
    arguments = ["show", "program.ll", "-p", "O2"]
    before = llvm("opt", "-S", "program.ll").stdout
    after = llvm("opt", "-S", "-O2", "program.ll").stdout
    assert normalise(cli(*arguments, "--step", 0).stdout) == normalise(before)
    assert normalise(cli(*arguments).stdout) == normalise(after) != normalise(before)


@pytest.mark.parametrize("file", ["program.ll", "debug-info.ll", "names.ll"])
def test_emit_prints_what_opt_prints(file):
    cli("emit", file, "-p", "O2", "-o", "out.ll")
    assert Path("out.ll").read_text() == llvm("opt", "-S", "-O2", file).stdout
    assert cli("emit", file, "-p", "O2", "--step", 0).stdout == llvm("opt", "-S", file).stdout


@pytest.mark.parametrize(
    "file, pipeline, function",
    [
        ("program.ll", "O1", None),
        ("program.ll", "mem2reg,instcombine,simplifycfg", "classify"),
        ("debug-info.ll", "mem2reg,instcombine", None),
        (ROOT / "tests/passes/scalarizer/accumulate.ll", "scalarizer", None),
    ],
    ids=["O1", "one function", "debug records", "dropped operands"],
)
def test_emit_gives_what_show_gives_or_refuses(file, pipeline, function):
    cli("record", file, "-p", pipeline, "-o", "saved.phitrace")
    arguments = ["saved.phitrace", *(["-f", function] if function else [])]
    n_steps = len(steps(*arguments))
    n_refused = 0
    for step in range(n_steps + 1):
        emitted = cli("emit", *arguments, "--step", step, status=None)
        if emitted.returncode != 0:
            assert (emitted.returncode, emitted.stdout) == (2, "")
            assert "Try a neighbouring step" in emitted.stderr
            n_refused += 1
            continue
        selected = [body for body in bodies(emitted.stdout) if not function or function in body]
        shown = cli("show", *arguments, "--step", step).stdout
        assert normalise("\n".join(selected)) == normalise(shown), step
        reread = llvm("opt", "-disable-output", stdin=emitted.stdout, status=None)
        assert ("not valid IR" in emitted.stderr) == (reread.returncode != 0), step
    assert n_refused <= n_steps / 10


def test_emit_says_when_a_step_is_mid_rewrite():
    emitted = cli("emit", "program.ll", "-p", "mem2reg", "--step", 1)
    assert "Step 1 is mid-rewrite" in emitted.stderr
    assert "= phi i32" in emitted.stdout


def test_check_without_a_fault():
    n_steps = len(steps("program.ll", "-p", "O2"))
    verdict, checked, examined = cli("check", "program.ll", "-p", "O2").stdout.splitlines()[:3]
    assert verdict == f"No fault in {n_steps} steps."
    assert checked.startswith("Checked: LLVM's verifier") and "Examined for wrong code" in examined
    assert "No pass ran" in cli("check", "program.ll").stdout
    assert json.loads(cli("check", "program.ll", "-p", "O2", "--json").stdout) == {"fault": None}


def test_the_pipeline_has_two_spellings():
    assert steps("program.ll", "--pipeline", "sroa") == steps("program.ll", "--passes", "sroa")


@pytest.mark.parametrize("spelling", ["--step 010", "--step=010"])
def test_a_step_with_leading_zeros_is_decimal(spelling):
    show = "show program.ll -p mem2reg "
    shown = [cli(*(show + step).split()).stdout for step in (spelling, "--step 10", "--step 8")]
    assert shown[0] == shown[1] != shown[2]


def test_a_fault_of_the_rival_pipeline_is_reported():
    arguments = "export program.ll -p sroa --against trigger-crash-module -o out.svg"
    assert "With --against trigger-crash-module:\ncrash" in cli(*arguments.split(), status=1).stderr


def test_a_source_name_means_the_function_and_not_its_parts():
    names = ["_Z3fibv.resume", "_Z3fibv", "_Z3fibv.cold.1", "_Z4halfi", "_Z4halfd.part"]
    module = "".join(f"define void @{name}() {{ ret void }}\n" for name in names)
    assert cli("show", "-", "-f", "fib", stdin=module).stdout.startswith("define void @_Z3fibv()")
    assert "several" in cli("show", "-", "-f", "half", stdin=module, status=2).stderr


def test_passes():
    lines = cli("passes").stdout.splitlines()
    units = dict(line.split()[:2] for line in lines)
    assert lines[0].startswith("explain-")
    assert [units[name] for name in ("globalopt", "argpromotion", "sroa", "licm")] == [
        "module",
        "cgscc",
        "function",
        "loop",
    ]
    assert all("<before-fix>" in line for line in lines if line.startswith("explain-"))
