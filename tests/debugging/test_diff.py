"""`diff`: the rewrite that it names, and what must not hide that."""

import json
import re
from pathlib import Path
from typing import Any

import pytest
from support.programs import LLVM_VERSIONS, cli, llvm

both_llvms = pytest.mark.skipif(LLVM_VERSIONS != [22, 19], reason="it compares LLVM 22 and 19")


def diff(*arguments: Any, status: int = 1) -> dict[str, dict[str, Any]]:
    lines = cli("diff", *arguments, "--json", status=status).stdout.splitlines()
    return {line["function"]: line for line in map(json.loads, lines)}


def diff_bodies(left: str, right: str, *arguments: str) -> dict[str, dict[str, Any]]:
    for name, body in ("left.ll", left), ("right.ll", right):
        rows = body.replace("; ", "\n")
        Path(name).write_text(f"define i32 @f(i32 %a, i32 %b, ptr %p) {{\n{rows}\n}}\n")
    return diff("left.ll", "right.ll", *arguments, status=None)


@both_llvms
def test_the_fold_that_one_version_makes() -> None:
    found = diff("order.ll", "-p", "instcombine", "--llvm", 19, "--against-llvm", 22)
    assert list(found) == ["order"] and found["order"]["left"] is None
    assert found["order"]["right"]["step"] == 1 and "scmp" in found["order"]["right"]["summary"]
    assert found["order"]["right"]["rule"] in found["order"]["right_only_rules"]


@both_llvms
def test_what_versions_spell_differently_is_no_difference() -> None:
    Path("spelt.ll").write_text("""
        declare void @llvm.lifetime.start.p0(i64, ptr)
        declare void @keep(ptr)
        define <2 x i32> @f(ptr %p, <2 x i32> %v) {
          %slot = alloca i32
          call void @llvm.lifetime.start.p0(i64 4, ptr %slot)
          call void @keep(ptr %slot)
          %field = getelementptr inbounds i8, ptr %p, i64 4
          store i32 1, ptr %field
          %sum = add <2 x i32> %v, <i32 3, i32 3>
          ret <2 x i32> %sum
        }""")
    assert diff("spelt.ll", "-p", "O2", "--llvm", 19, "--against-llvm", 22, status=0) == {}


def test_a_renamed_input_and_a_trace_have_no_difference() -> None:
    text = llvm("opt", "-S", "-passes=strip", "till.ll").stdout
    Path("renamed.ll").write_text(text.replace("@bill", "@sum").replace("@paid", "@given"))
    assert diff("till.ll", "renamed.ll", "-p", "O2", status=0) == {}
    cli("record", "till.ll", "-p", "O2", "-o", "till.phitrace")
    assert "No function ends differently" in cli("diff", "till.phitrace", "till.phitrace").stdout


def test_a_personality_counts_but_not_its_name_or_a_comdats() -> None:
    module = """
        $f = comdat any
        declare i32 @one(...)
        declare i32 @two(...)
        define void @f() comdat personality ptr @one { ret void }
        define i32 @g() { ret i32 1 }"""
    Path("left.ll").write_text(module)
    llvm("opt", "-S", "-passes=metarenamer", "left.ll", "-o", "renamed.ll")
    assert diff("left.ll", "renamed.ll", "-p", "dce", status=0) == {}
    Path("right.ll").write_text(module.replace("ptr @one", "ptr @two"))
    assert list(diff("left.ll", "right.ll", "-p", "dce")) == ["f"]


SUM = "%x = mul i32 %a, 3; %y = xor i32 %b, 5; %s = sub i32 %x, %y; ret i32 %s"
SLOTS = "%m = alloca i32; %n = alloca i32; store i32 1, ptr %m; store i32 2, ptr %n; "
LOAD = "%v = load i32, ptr %p; "
END = "ret i32 %v"


@pytest.mark.parametrize(
    "left, right, differs",
    [
        (SUM, "%y = xor i32 %b, 5; %x = mul i32 %a, 3; %s = sub i32 %x, %y; ret i32 %s", False),
        (SUM, SUM.replace("%x, %y", "%y, %x"), True),
        (SUM, SUM.replace("%a", "%t").replace("%b", "%a").replace("%t", "%b"), True),
        (SUM, SUM.replace("mul", "mul nsw"), True),
        (SLOTS + LOAD.replace("%p", "%m") + END, SLOTS + LOAD.replace("%p", "%n") + END, True),
        (LOAD + "store i32 0, ptr %p; ret i32 %v", f"store i32 0, ptr %p; {LOAD}ret i32 %v", True),
    ],
)
def test_structure_counts_and_the_order_of_independent_rows_does_not(
    left: str, right: str, differs: bool
) -> None:
    found = diff_bodies(left, right)
    assert [(line["left"], line["right"]) for line in found.values()] == [(None, None)] * differs


MODULE = """
    %pair = type { i32, i32 }
    @count = global i32 5
    @low = private constant i8 11
    @high = private constant i8 12
    @table = internal constant [2 x ptr] [ptr @low, ptr @high]
    declare i64 @llvm.readcyclecounter()
    define i32 @f(ptr %p, i64 %i) #0 {
      %field = getelementptr %pair, ptr %p, i64 %i
      %v = load i32, ptr %field, !range !0
      ret i32 %v
    }
    define ptr @entry(i64 %i) {
      %place = getelementptr ptr, ptr @table, i64 %i
      ret ptr %place
    }
    define i64 @lap() {
      %start = call i64 @llvm.readcyclecounter()
      %end = call i64 @llvm.readcyclecounter()
      %time = sub i64 %end, %start
      ret i64 %time
    }
    attributes #0 = { cold }
    !0 = !{i32 0, i32 7}"""


@pytest.mark.parametrize(
    "old, new, names",
    [
        ("{ i32, i32 }", "{ i32, i64 }", ["f"]),
        ("cold", "noinline", ["f"]),
        ("i32 7", "i32 9", ["f"]),
        ("i32 5", "i32 6", ["count"]),
        ("i8 12", "i8 13", ["entry"]),
        ("[ptr @low, ptr @high]", "[ptr @high, ptr @low]", ["entry"]),
        ("%end, %start", "%start, %end", ["lap"]),
        ("%pair", "%i", []),
        ("@count", "@tally", []),
        ("@table", "@list", []),
        ("@low", "@first", []),
        ("!0", "!4", []),
    ],
)
def test_what_rows_only_name_counts_by_its_content(old: str, new: str, names: list[str]) -> None:
    Path("left.ll").write_text(MODULE)
    Path("right.ll").write_text(MODULE.replace(old, new))
    output = cli("diff", "left.ll", "right.ll", "-p", "dce", "--json", status=len(names)).stdout
    lines = map(json.loads, output.splitlines())
    assert [line["function"] or line["global"] for line in lines] == names


def test_debug_info_is_no_difference() -> None:
    source = "int f(int *p) { int n = 0; for (; *p; p++) n++; return n; }"
    flags = "-g -std=c99 -O1 -S -emit-llvm -x c - -o full.ll".split()
    llvm("clang", *flags, stdin=source)
    llvm("opt", "-S", "-passes=strip", "full.ll", "-o", "bare.ll")
    assert diff("full.ll", "bare.ll", "-p", "dce", status=0) == {}


@pytest.mark.parametrize(
    "triple, old, new, differs",
    [
        ("x86_64", "%a, %b", "%b, %a", True),
        ("aarch64", ", 3", ", 4", True),
        ("x86_64", "%x", "%other", False),
    ],
)
def test_registers_and_immediates_count(triple: str, old: str, new: str, differs: bool) -> None:
    body = "%x = sdiv i32 %a, %b; %y = add i32 %x, 3; ret i32 %y"
    found = diff_bodies(body, body.replace(old, new), "-p", "llc", "--triple", triple)
    assert bool(found) == differs


def test_it_says_what_it_could_not_compare() -> None:
    assert "Only the rows" in cli("diff", "order.ll", "order.ll", "-p", "llc").stderr
    assert "Only the rows" not in cli("diff", "order.ll", "order.ll", "-p", "dce").stderr


def test_a_difference_that_heals_does_not_hide_one_that_lasts() -> None:
    """GVN deletes the dead row before it forwards the store. The left deletes it a pass later."""
    body = "%dead = add i32 %b, 0; store i32 %a, ptr %p; " + LOAD
    pipelines = "-p", "dce", "--against", "gvn,dce"
    line = diff_bodies(body + END, body + END, *pipelines)["f"]
    assert line["left"] is None and line["right"]["pass"] == "gvn" and line["partings"] == 1
    assert "%v" in line["right"]["summary"] and line["right"]["step"] > 1


def test_an_edit_leads_to_the_rewrite_that_it_prevents() -> None:
    left = "%q = udiv i32 %a, 8; ret i32 %q"
    right = "%idle = add i32 %b, 0; store i32 %idle, ptr %p; %q = udiv i32 %a, 7; ret i32 %q"
    line = diff_bodies(left, right, "-p", "instcombine")["f"]
    assert line["right"] is None and "visitUDiv" in line["left"]["rule"]


def test_an_edit_that_loses_the_vectorizer_names_it() -> None:
    loop = """int total(int *a, int n, int most) {
        int s = 0;
        for (int i = 0; i < n; i++) { int t = a[i] * 3; EDIT s += t; }
        return s;
    }"""
    Path("old.c").write_text(loop.replace("EDIT", ""))
    Path("new.c").write_text(loop.replace("EDIT", "if (s > most) break;"))
    line = diff("old.c", "new.c", "-p", "O2")["total"]
    assert line["left"]["pass"] == "loop-vectorize" and "not vectorized" in line["declined"][0]


def test_a_caller_leads_to_the_rewrite_in_what_it_inlined(culprits: tuple[str, Path]) -> None:
    pipelines = "-p", "cgscc(inline)", "--against", "function(commute),cgscc(inline)"
    Path("calls.ll").write_text("""
        define internal i32 @mix(i32 %a, i32 %b) {
          %m = xor i32 %a, %b
          ret i32 %m
        }
        define i32 @outer(i32 %a, i32 %b) {
          %r = call i32 @mix(i32 %a, i32 %b)
          ret i32 %r
        }""")
    found = diff("calls.ll", *pipelines, *culprits)
    assert list(found) == ["outer"] and found["outer"]["left"] is None
    assert (found["outer"]["right"]["function"], found["outer"]["right"]["step"]) == ("mix", 1)
    assert "They part in @mix" in cli("diff", "calls.ll", *pipelines, *culprits, status=1).stdout


def test_a_function_keeps_its_course_when_its_signature_changes() -> None:
    Path("spare.ll").write_text("""
        define internal i32 @part(i32 %a, i32 %spare) {
          %same = add i32 %a, 0
          ret i32 %same
        }
        define i32 @whole(i32 %a) {
          %r = call i32 @part(i32 %a, i32 1)
          ret i32 %r
        }""")
    found = diff("spare.ll", "-p", "deadargelim", "--against", "function(instsimplify),deadargelim")
    assert list(found) == ["part"] and found["part"]["right"]["pass"] == "instsimplify"


def test_options_and_the_order_of_functions() -> None:
    unroll = "--against-llvm-option=-unroll-count=2", "--against-llvm-option=-unroll-runtime"
    line = diff("till.ll", "-p", "O2", "-f", "bill", "--llvm-option=-vectorize-loops=0", *unroll)
    assert line["bill"]["differing_rows"] > 0
    sizes = [line["differing_rows"] for line in diff("till.ll", "--against", "O1").values()]
    assert len(sizes) > 2 and sizes == sorted(sizes, reverse=True)


def test_bad_requests_and_faults() -> None:
    assert "Say what to compare with" in cli("diff", "till.ll", "-p", "O2", status=2).stderr
    assert "In the right run" in cli("diff", "till.ll", "--against", "no-such", status=2).stderr
    assert "absent" in cli("diff", "till.ll", "--against", "O1", "-f", "absent", status=2).stderr
    crashed = cli("diff", "till.ll", "--against", "function(sroa),trigger-crash-module", status=1)
    assert re.search("In the right run:\ncrash", crashed.stderr) and "@bill" in crashed.stdout
