"""Split coroutines must behave as they did before. The golden files beside this check the steps."""

import functools
import json
import re
import shutil
from pathlib import Path

import pytest
from random_coroutine import write_program
from support.older import respell, respelled
from support.programs import CORPUS, cli, llvm, run, steps

FOLDER = Path(__file__).parent
EXPLAINED = "coro-early,function(sroa),explain-coro-split,coro-cleanup"
INLINING = "coro-early,function(sroa),cgscc(inline)"
LLVMS_OWN = "coro-early,function(sroa),cgscc(coro-split),coro-cleanup"
PROGRAMS = [
    "generator",
    "awaiter",
    "local-array",
    "exception",
    "destroyed-early",
    "symmetric-transfer",
    "over-aligned",
    "endings",
    "elision",
]
OLD_COROUTINE = """
@text = constant [17 x i8] c"i1 @llvm.coro.end"

define i8* @old(i8* %memory, i32 %kept) "coroutine.presplit"="1" personality i8* null {
entry:
  %id = call token @llvm.coro.id(i32 0, i8* null, i8* null, i8* null)
  %frame = call i8* @llvm.coro.begin(token %id, i8* %memory)
  %way = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %way, label %pause [ i8 0, label %resume  i8 1, label %pause ]
resume:
  invoke void @use(i32 %kept) to label %pause unwind label %pad
pad:
  %exception = landingpad i32 cleanup
  %resumed = call i1 @llvm.coro.end(i8* null, i1 true TOKEN_VALUE)
  br i1 %resumed, label %rethrow, label %ramp.only
ramp.only:
  call void @use(i32 -1)
  br label %rethrow
rethrow:
  resume i32 %exception
pause:
  %0 = call i1 @llvm.coro.end(i8* %frame, i1 false TOKEN_VALUE)
  %1 = getelementptr i8, i8* %frame, i32 0
  ret i8* %1
}

declare void @use(i32)
declare i1 @llvm.coro.end(i8*, i1 TOKEN_TYPE)
"""


@functools.cache
def compile_program(name, flags):
    options = ["-std=c++20", *flags.split(), "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm"]
    return llvm("clang", *options, "-o", "-", FOLDER / "programs" / f"{name}.cpp").stdout


def emit(module, pipeline):
    return cli("emit", "-", "-p", pipeline, stdin=module).stdout


def output_of(module):
    return llvm("lli", "-O0", stdin=module).stdout


def without_frames(output):
    """LLVM keeps some frames off the heap. Those that are on it must be freed."""
    assert output.count("allocate frame") == output.count("free frame")
    return re.sub("(allocate|free) frame\n", "", output)


def numbers_in(output):
    return [int(number) for number in re.findall(r"^-?\d+$", output, re.M)]


def body_of(module, function):
    return re.search(rf"^define [^\n]*@{re.escape(function)}\(.*?^}}", module, re.M | re.S)[0]


@pytest.mark.parametrize("flags", ["-O0", "-O2 -g"])
@pytest.mark.parametrize("name", PROGRAMS)
def test_prints_the_same_as_with_llvms_pass(name, flags):
    module = compile_program(name, flags)
    expected = output_of(llvm("opt", "-S", f"-passes={LLVMS_OWN}", stdin=module).stdout)

    assert expected
    assert without_frames(output_of(emit(module, EXPLAINED))) == without_frames(expected)


@functools.cache
def early_passes_of_o2():
    """All that O2 does up to coro-cleanup, but for the split."""
    printed = llvm("opt", "-O2", "-print-pipeline-passes", "-disable-output").stdout
    return re.sub(",coro-(split|annotation-elide)[^,)]*", "", printed.partition(",coro-cleanup")[0])


def optimise(module, pipeline):
    return llvm("opt", "-S", f"-passes={pipeline}", stdin=module).stdout


@pytest.mark.parametrize("before, after", [(INLINING, "coro-cleanup"), ("O2", "default<O2>")])
@pytest.mark.parametrize("name", PROGRAMS)
def test_prints_the_same_among_other_passes(name, before, after):
    before = early_passes_of_o2() if before == "O2" else before
    module = optimise(compile_program(name, "-O2 -g"), before)
    expected = output_of(optimise(module, "cgscc(coro-split),coro-cleanup"))
    split = emit(module, "explain-coro-split")

    assert "presplitcoroutine" in module and "presplitcoroutine" not in split
    assert without_frames(output_of(optimise(split, after))) == without_frames(expected)


def test_llvm_can_elide_the_frame_afterwards():
    split = emit(optimise(compile_program("elision", "-O2 -g"), INLINING), "explain-coro-split")
    on_heap = output_of(optimise(split, "coro-cleanup"))
    elided = output_of(optimise(split, "default<O2>"))

    assert without_frames(elided) == without_frames(on_heap)
    assert elided.count("allocate frame") < on_heap.count("allocate frame")


def test_an_exception_marks_a_coroutine_without_a_final_suspend_as_done():
    module = optimise(compile_program("endings", "-O2 -g"), early_passes_of_o2())
    output = output_of(emit(module, "explain-coro-split,coro-cleanup"))

    assert not re.search(r"coro.suspend\(.*i1 true", body_of(module, "_Z13always_throwsv"))
    assert re.findall(r"^(\w+): done (\d)", output, re.M) == [
        ("always_throws", "1"),
        ("throws_out_of_a_loop", "1"),
        ("throws_from_an_awaiter", "1"),
        ("never_ends", "0"),
        ("has_dead_suspends", "1"),
    ]


@pytest.mark.parametrize("flags", ["-O0 -g", "-O2"])
def test_return_object_outlives_the_frame(flags):
    output = output_of(emit(compile_program("return-object", flags), EXPLAINED))

    assert numbers_in(output) == [42, -1]


def test_result_survives_llvms_optimiser():
    module = compile_program("generator", "-O2")
    split = emit(module, "coro-early,function(sroa),explain-coro-split")
    optimised = llvm("opt", "-S", "-O2", stdin=split).stdout

    assert numbers_in(output_of(optimised)) == [2, 2, 7, 12, 32, 52, 137, 222]


@pytest.mark.parametrize("seed", range(24))
def test_random_coroutine_behaves_like_a_plain_function(seed):
    preparation = ["", "function(sroa),", "function(sroa,simplifycfg),"][seed % 3]
    module = respell(write_program(seed))
    split = emit(module, f"coro-early,{preparation}explain-coro-split,coro-cleanup")

    assert output_of(split) == output_of(respell(write_program(seed, plain=True)))


def many_suspends(count):
    source = f"""#include "{FOLDER}/programs/support.h"
        Generator<long> count_up(long n) {{ {"co_yield n++;" * count} }}
        int main() {{ print_all(count_up(0)); }}"""
    options = ["-std=c++20", "-O2", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm"]
    return llvm("clang", *options, "-xc++", "-", "-o", "-", stdin=source).stdout


def test_many_suspend_points_share_steps():
    def size(module):
        found = steps("-", "-p", EXPLAINED, stdin=module)
        return sum(len(e["text"]) for s in found if s["rule"] in repeating for e in s["edits"])

    repeating = "dispatch-case", "fold-branch"
    small, large = many_suspends(100), many_suspends(300)

    assert numbers_in(output_of(emit(small, EXPLAINED))) == list(range(100))
    assert size(large) < 4 * size(small)


def test_the_old_nesting_of_coro_early_is_accepted():
    module = respell(write_program(0))

    assert emit(module, "function(coro-early),cgscc(coro-split)") == emit(
        module, "coro-early,cgscc(coro-split)"
    )


def test_check_blames_the_spill_between_the_phis():
    arguments = (respelled(FOLDER / "phis.ll"), "-p", "explain-coro-split<before-fix>")
    fault = json.loads(cli("check", "--json", *arguments, status=1).stdout)
    blamed = steps(*arguments, status=1)[fault["step"] - 1]

    assert (fault["fault"], fault["rule"]) == ("malformed", "spill-phi")
    assert blamed["edits"][0]["after"].startswith("%n = phi")


@pytest.mark.parametrize("pipeline", ["explain-coro-split", "cgscc(coro-split)"])
def test_spills_and_reloads_have_their_roles(pipeline):
    found = steps(respelled(FOLDER / "phis.ll"), "-p", pipeline)
    edits = [edit for step in found for edit in step["edits"]]
    marked = [(edit["role"], edit["text"]) for edit in edits if edit.get("role")]

    stored = {text.split()[2] for role, text in marked if role == "spill" and "store " in text}
    assert stored == {"%n,", "%sum,"}
    assert sum(role == "reload" and "= load " in text for role, text in marked) >= 2


def test_declined_coroutines_are_untouched():
    declined = steps(respelled(FOLDER / "declined.ll"), "-p", "explain-coro-split")

    assert len(declined) == 6
    assert all(step["rule"].startswith("decline-") and not step["edits"] for step in declined)
    assert "LLVM's coro-split" in declined[0]["why"]


def old_coroutine(has_token):
    module = OLD_COROUTINE.replace("TOKEN_VALUE", ", token none" * has_token)
    return module.replace("TOKEN_TYPE", ", token" * has_token)


def assert_upgraded(split):
    llvm("opt", "-passes=verify", "-disable-output", stdin=split)
    assert 'c"i1 @llvm.coro.end"' in split
    assert "@use(i32 %kept.reload)" in body_of(split, "old.resume")
    assert "ramp.only" not in body_of(split, "old.resume")


@pytest.mark.parametrize("has_token", [False, True])
def test_old_text_is_upgraded(has_token):
    assert_upgraded(emit(old_coroutine(has_token), "explain-coro-split"))


def test_old_text_needs_no_declaration():
    module = old_coroutine(True).partition("declare i1 @llvm.coro.end")[0]

    assert_upgraded(emit(module, "explain-coro-split"))


@pytest.mark.skipif(not shutil.which("llvm-as-14"), reason="needs LLVM 14 to write the bitcode")
def test_old_bitcode_is_upgraded(tmp_path):
    declarations = """
        declare token @llvm.coro.id(i32, i8*, i8*, i8*)
        declare i8* @llvm.coro.begin(token, i8*)
        declare i8 @llvm.coro.suspend(token, i1)
    """
    run("llvm-as-14", "-o", tmp_path / "old.bc", stdin=old_coroutine(False) + declarations)

    assert_upgraded(cli("emit", tmp_path / "old.bc", "-p", "explain-coro-split").stdout)


def test_every_step_leaves_valid_ir():
    arguments = (respelled(FOLDER / "spill-points.ll"), "-p", "explain-coro-split")
    edited = [step["step"] for step in steps(*arguments) if step["edits"]]

    assert len(edited) > 30
    for step in edited:
        assert "not valid" not in cli("emit", "--step", step, *arguments, status=None).stderr


@pytest.mark.skipif(not CORPUS, reason="needs PHISTEP_CORPUS")
def test_before_fix_never_crashes():
    paths = sorted(CORPUS.glob("*/Coroutines/*.ll"))
    results = [
        cli("check", "--json", path, "-p", "explain-coro-split<before-fix>", status=None)
        for path in paths
    ]
    faults = [json.loads(result.stdout) for result in results if result.returncode == 1]

    assert sum(result.returncode != 2 for result in results) > 0.9 * len(paths)
    assert {(fault["fault"], fault["rule"]) for fault in faults} == {("malformed", "spill-phi")}
