"""Pipelines run as people type them."""

import shlex
from pathlib import Path

import pytest
from support.ir_text import normalise
from support.programs import LLVM_VERSION, LLVM_VERSIONS, cli, llvm, run, steps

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
    assert shown == normalise(run(*command).stdout)
    assert f"version {LLVM_VERSION}." in run(command[0], "--version").stdout
    assert shown != normalise(cli("show", "program.ll").stdout)


def test_explained_passes_mix_with_llvms():
    arguments = ["program.ll", "-p", "globaldce,mem2reg,explain-gep-phi<before-fix>,licm"]
    assert {"globaldce", "mem2reg", "licm"} <= {step["pass"] for step in steps(*arguments)}
    assert "The same as" not in cli("steps", *arguments).stderr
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


@pytest.mark.parametrize("version", LLVM_VERSIONS)
@pytest.mark.parametrize(
    "pipeline", ["machine-sink", "phi-node-elimination", "greedy", "function(machine-cse)"]
)
def test_a_machine_pass_is_sent_to_llc(pipeline, version):
    given = ["-p", pipeline, "--triple=x86_64", "--llvm", version]
    error = cli("check", "program.ll", *given, status=2).stderr
    name = pipeline.strip(")").split("(")[-1]
    assert "is a machine pass" in error and f"-run-pass={name}" in error


@pytest.mark.parametrize(
    "options, cause",
    [
        ("-sve-tail-folding=some", "“-sve-tail-folding=some” is wrong"),
        ("-mtriple=aarch64", "--triple"),
        ("-pgo-kind=pgo-instr-use-pipeline -profile-file=gone", "-profile-file”: No such file"),
        ("-cspgo-kind=cspgo-instr-use-pipeline", "needs -pgo-kind"),
    ],
)
def test_a_wrong_option_blames_neither_the_input_nor_a_pass(options, cause):
    given = [f"--llvm-option={option}" for option in options.split()]
    assert cause in cli("check", "program.ll", "-p", "O2", *given, status=2).stderr


def test_an_ignored_feature_is_named():
    given = ["-p", "sroa", "--triple=x86_64", "--llvm-option=-mattr=+avx2,-sse9"]
    notes = cli("check", "program.ll", *given).stderr
    assert "ignores “-mattr=-sse9”" in notes and "avx2" not in notes


# Something for each of opt's own options to change.
FOR_OPT = """
target triple = "x86_64-unknown-linux-gnu"
module asm ".globl entry_point; entry_point: ret"
@word = constant [3 x i8] c"ab\\00"
@methods = constant [1 x ptr] [ptr @only], !type !0

define void @only() {
  ret void
}
define void @dispatch(ptr %table) {
  %fits = call i1 @llvm.type.test(ptr %table, metadata !"Base")
  call void @llvm.assume(i1 %fits)
  %method = load ptr, ptr %table
  call void %method()
  ret void
}
define i64 @measure(ptr noalias %first, ptr noalias %second) {
  %length = call i64 @strlen(ptr @word)
  store i64 %length, ptr %first
  store i64 0, ptr %second
  %again = load i64, ptr %first
  ret i64 %again
}
define void @cosines(ptr %values) {
start:
  br label %next
next:
  %index = phi i64 [ 0, %start ], [ %following, %next ]
  %place = getelementptr float, ptr %values, i64 %index
  %angle = load float, ptr %place
  %cosine = call float @llvm.cos.f32(float %angle)
  store float %cosine, ptr %place
  %following = add i64 %index, 1
  %is_last = icmp eq i64 %following, 16
  br i1 %is_last, label %end, label %next
end:
  ret void
}
declare i64 @strlen(ptr)
!0 = !{i64 0, !"Base"}
"""


@pytest.mark.parametrize(
    "pipeline, options",
    [
        ("inject-tli-mappings,loop-vectorize", "-vector-library=SVML"),
        ("wholeprogramdevirt", "-whole-program-visibility"),
        ("gvn", "-aa-pipeline="),
        ("sroa", "-data-layout=e-p:32:32"),
        ("default<O1>", "-disable-builtin=strlen"),
        ("default<O1>", "--disable-simplify-libcalls"),
        ("default<O2>", "-disable-loop-unrolling"),
        ("default<O0>", "-passes-ep-optimizer-last=function(gvn)"),
        ("default<O1>", "-pgo-kind=pgo-instr-gen-pipeline -profile-file=counts"),
    ],
)
def test_an_option_does_what_it_does_in_opt(pipeline, options):
    Path("a.ll").write_text(FOR_OPT)
    given = [f"--llvm-option={option}" for option in options.split()]
    expected = llvm("opt", "-S", f"-passes={pipeline}", *options.split(), "a.ll").stdout
    assert cli("emit", "a.ll", "-p", pipeline, *given).stdout == expected
    assert cli("emit", "a.ll", "-p", pipeline).stdout != expected


@pytest.mark.skipif(LLVM_VERSION < 20, reason="the second option is newer")
def test_options_keep_their_order():
    Path("a.ll").write_text(FOR_OPT.replace("%table) {", "%table) sanitize_hwaddress {"))
    options = ["-hwasan-mapping-offset=4096", "-hwasan-mapping-offset-dynamic=global"]
    given = [f"--llvm-option={option}" for option in options]
    expected = llvm("opt", "-S", "-passes=hwasan", *options, "a.ll").stdout
    assert cli("emit", "a.ll", "-p", "hwasan", *given).stdout == expected
    assert cli("emit", "a.ll", "-p", "hwasan", *reversed(given)).stdout != expected


def test_embedded_bitcode_has_the_symbols_of_module_asm():
    Path("a.ll").write_text(FOR_OPT)
    expected = llvm("opt", "-S", "-passes=embed-bitcode", "a.ll").stdout
    assert cli("emit", "a.ll", "-p", "embed-bitcode").stdout == expected


@pytest.mark.parametrize(
    "option, words",
    [
        ("-print-after-all", "“-print-after-all” only makes LLVM print"),
        ("-run-twice", "'-run-twice'"),
        ("-unroll-count=many", "unroll-count"),
        ("-codegen-opt-level=7", "“-codegen-opt-level=7” is wrong"),
        ("-data-layout=guess", "-data-layout:"),
        ("-aa-pipeline=guess", "“-aa-pipeline”"),
        ("-passes-ep-peephole=guess", "“-passes-ep-peephole”"),
        ("-disable-builtin=guess", "no built-in function “guess”"),
        ("-pgo-kind=pgo-instr-use-pipeline", "-profile-file"),
    ],
)
def test_an_option_without_effect_is_refused_by_name(option, words):
    error = cli("steps", "program.ll", "-p", "O1", f"--llvm-option={option}", status=2).stderr
    assert words in error


def test_a_processor_that_llvm_ignores_is_named():
    arguments = ["steps", "names.ll", "-p", "sroa", "--triple=aarch64"]
    assert "ignores “-mcpu=znver4”" in cli(*arguments, "--llvm-option=-mcpu=znver4").stderr
    assert "ignores" not in cli(*arguments, "--llvm-option=-mcpu=cortex-a53").stderr
