"""`reproduce`: each file's RUN line is run, with the real opt."""

import shlex
import signal
from pathlib import Path

from support.programs import CLI, LLVM_VERSION, ROOT, cli, run, steps

TWO_USES = (Path(__file__).parent / "inputs/two-uses.ll").read_text()


def reproduce(*arguments, **options):
    cli("reproduce", *arguments, "-o", "bug.ll", status=1, **options)
    return Path("bug.ll").read_text()


def run_test_line(text):
    program, *words = shlex.split(text.splitlines()[0].removeprefix("; RUN: "))
    words = ["bug.ll" if word == "%s" else word for word in words]
    return run(CLI if program == "phistep-cli" else program, *words, status=None)


def test_the_module_is_the_one_that_the_pass_met():
    text = reproduce("till.ll", "-p", "O1,function(trigger-crash-function),O2")
    program, arguments = text.splitlines()[0].removeprefix("; RUN: ").split(" ", 1)
    assert arguments == "-S -passes='function(trigger-crash-function)' %s"
    assert f"version {LLVM_VERSION}." in run(program, "--version").stdout
    assert text.endswith(cli("emit", "till.ll", "-p", "O1").stdout.split("\n", 1)[1])
    assert run_test_line(text).returncode < 0


def test_malformed_ir():
    text = reproduce("till.ll", "-p", "function(sroa),trigger-verifier-error,gvn")
    assert "alloca" not in text and "gvn" not in text and "leaves invalid IR" in text
    assert "Broken module found" in run_test_line(text).stderr


def test_a_plugins_pass_and_the_order_of_uses(culprits):
    text = reproduce("-", "-p", "reverse-uses,trust-use-order", *culprits, stdin=TWO_USES)
    assert "-passes=trust-use-order %s" in text and "uselistorder i32 %reversed" in text
    assert run_test_line(text).returncode == -signal.SIGABRT


def test_a_fault_that_needs_the_passes_before_it(culprits):
    pipeline = "run-only-once,reverse-uses,run-only-once"
    text = reproduce("-", "-p", pipeline, *culprits, stdin=TWO_USES)
    assert pipeline in text and "only after the passes before it" in text
    assert "%reversed" not in text
    assert run_test_line(text).returncode == -signal.SIGABRT


def test_an_explained_pass_is_run_by_phistep():
    source = ROOT / "tests/passes/scalarizer/between-phis.ll"
    text = reproduce(source, "-p", "instnamer,explain-scalarizer<before-fix>")
    result = run_test_line(text)
    assert result.returncode == 1 and result.stdout.startswith("malformed")


def test_without_a_fault_nothing_is_written():
    result = cli("reproduce", "till.ll", "-p", "O2", "-o", "bug.ll", status=2)
    assert "nothing to reproduce" in result.stderr and not Path("bug.ll").exists()


def test_a_trace_of_c_gives_a_test_for_opt():
    """At Oz, clang does what opt has no option for."""
    Path("a.c").write_text("int half(int number) { return number / 2; }")
    cli("record", "a.c", "-p", "Oz,function(trigger-crash-function)", "-o", "a.phitrace", status=1)
    text = reproduce("a.phitrace")
    assert "minsize" in text and "-relocation-model=pic" in text and "-clang-" not in text
    assert run_test_line(text).returncode < 0


def test_a_step_is_reproduced_by_its_pass_alone():
    (step,) = steps("till.ll", "-p", "O2", "-m", "pass:inline edit:erase op:call")
    cli("reproduce", "till.ll", "-p", "O2", "--step", step["step"], "-o", "bug.ll")
    text = Path("bug.ll").read_text()
    assert "%item = " in text and "default<O2>" not in text.splitlines()[0] and step["rule"] in text
    assert "%item = " not in run_test_line(text).stdout


def test_a_machine_pass_is_run_alone_by_llc():
    arguments = "till.ll", "-p", "llc", "--triple", "x86_64-linux-gnu"
    step = steps(*arguments, "-m", "pass:twoaddressinstruction")[0]
    cli("reproduce", *arguments, "--step", step["step"], "-o", "bug.ll")
    line = Path("bug.ll").read_text().splitlines()[0]
    assert line.startswith("# RUN: ") and "-run-pass=twoaddressinstruction" in line
    assert run_test_line(line.replace("#", ";")).returncode == 0


def test_lit_takes_no_command_from_the_module():
    module = '@text = constant [10 x i8] c"RUN: false"\ndefine void @f() { ret void }'
    text = reproduce("-", "-p", "function(trigger-crash-function)", stdin=module)
    assert text.splitlines()[1] == "; END." and "RUN: false" in text
    assert run_test_line(text).returncode < 0
