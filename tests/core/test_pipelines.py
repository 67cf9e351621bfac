"""Pipelines run as people type them."""

import shlex

import pytest
from support.ir_text import normalise
from support.programs import cli, llvm, steps

OPTNONE = "define i32 @f(i32 %a) noinline optnone {\n %b = add i32 %a, 0\n ret i32 %b\n}"


@pytest.mark.parametrize(
    "options",
    [
        "-p O1",
        "-p O3",
        "-p Os",
        "-p -O2",
        "-p default<O2>",
        "-p mem2reg,coro-early",
        "-p licm",
        "-p loop(licm)",
        "-p function(mem2reg,licm)",
        "-p mem2reg,atomic-expand,select-optimize",
        "-p '-sroa -instcombine'",
        "-p loop-rotate,licm",
        "-p mem2reg,licm,inline,indvars,globaldce",
        "-p mem2reg,codegenprepare",
        "-p structurizecfg",
        "-p ' sroa, instcombine '",
        "-p '-passes=\"sroa,instcombine<max-iterations=1>\"'",
        "-p O2 --triple aarch64-linux-gnu",
        "-p mem2reg,loop-rotate,loop-unroll --llvm-option=-unroll-count=2",
    ],
)
def test_it_runs_and_names_the_opt_command_that_does_the_same(options):
    arguments = ["program.ll", *shlex.split(options)]
    command = shlex.split(cli("steps", "--opt-command", *arguments).stdout)
    shown = normalise(cli("show", *arguments).stdout)
    assert shown == normalise(llvm(*command).stdout)
    assert shown != normalise(cli("show", "program.ll").stdout)


def test_explained_passes_mix_with_llvms():
    arguments = ["program.ll", "-p", "globaldce,mem2reg,explain-gep-phi<before-fix>,licm"]
    assert {"globaldce", "mem2reg", "licm"} <= {step["pass"] for step in steps(*arguments)}
    assert "opt -S" not in cli("steps", *arguments).stderr
    assert "which opt lacks" in cli("steps", "--opt-command", *arguments, status=2).stderr


@pytest.mark.parametrize(
    "pipeline, message",
    [
        ("instcombin", "Unknown pass “instcombin”. Did you mean “instcombine”?"),
        ("sroa,simplify-cfg", "Did you mean “simplifycfg”?"),
        ("function(mem2regs)", "Did you mean “mem2reg”?"),
        ("explain-scalariser", "Did you mean “explain-scalarizer”?"),
        ("qqqqqqqq", "“phistep-cli passes” lists them all"),
        ("function(sroa", "cannot read the pipeline “function(sroa”"),
        ("sroa<x>", "parameter 'x'"),
        ("explain-phi-types<x>", "does not take these parameters"),
        ("loop(sroa)", "cannot be nested here"),
    ],
)
def test_a_bad_pipeline_is_explained(pipeline, message):
    assert message in cli("steps", "program.ll", "-p", pipeline, status=2).stderr


def test_optnone_is_named_and_can_be_ignored():
    result = cli("steps", "-", "-p", "instcombine", stdin=OPTNONE)
    assert result.stdout == ""
    assert all(words in result.stderr for words in ("Nothing changed", "@f", "--ignore-optnone"))
    result = cli("show", "-", "-p", "instcombine", "--ignore-optnone", stdin=OPTNONE)
    assert "ret i32 %a" in result.stdout and result.stderr == ""


def test_a_missing_triple_is_named():
    arguments = ["steps", "names.ll", "-p", "slp-vectorizer"]
    assert "no target triple" in cli(*arguments).stderr
    assert "no target triple" not in cli(*arguments, "--triple", "x86_64-linux-gnu").stderr


def test_what_llvm_prints_stays_out_of_the_steps():
    plain = steps("program.ll", "-p", "mem2reg")
    assert plain == steps("program.ll", "-p", "print<domtree>,mem2reg,print")
