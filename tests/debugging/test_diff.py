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
