"""What steps say of themselves."""

import functools
from pathlib import Path
from typing import Any

import pytest
from support.programs import cli, plugin, steps

Step = dict[str, Any]
LOOPS = Path(__file__).with_name("loops.c")
CAUSES = Path(__file__).with_name("causes.ll")


@functools.cache
def optimized() -> list[Step]:
    return steps(LOOPS, "-p", "O2")


def run_on(body: str, pipeline: str, *options: object) -> list[Step]:
    text = f"define i32 @f(i32 %a, i32 %b, i1 %c) {{\nentry:\n{body}\n}}"
    return steps("-", "-p", pipeline, *options, stdin=text)


def test_nearly_every_step_of_O2_has_a_reason() -> None:
    missing = [step["summary"] for step in optimized() if "entry" not in step]
    assert len(missing) <= 0.05 * len(optimized()), missing
    assert not [step for step in optimized() if "{" in step.get("why", "")]


@pytest.mark.parametrize(
    "title",
    [
        r"Widen %at",
        "Replace the loop's exit test",
        "Compute the final %add in closed form",
        "Multiply %conv by 16 with a shift",
    ],
)
def test_titles_use_the_words_of_the_field(title: str) -> None:
    assert [step for step in optimized() if step["summary"].startswith(title)]


def test_a_phi_names_the_definitions_that_meet() -> None:
    found = {step["summary"]: step.get("why", "") for step in optimized()}
    assert found["Place the PHI %at.0 in %for.cond"].startswith(
        "Definitions of %at meet in %for.cond: 0 stored in %entry and %inc stored in %if.end."
    )


def test_only_the_stores_that_reach_a_phi_are_named() -> None:
    body = """%v = alloca i32
        br i1 %c, label %set, label %join
      set: store i32 1, ptr %v
        store i32 %a, ptr %v
        br label %join
      join: %r = load i32, ptr %v
        store i32 %b, ptr %v
        ret i32 %r"""
    assert run_on(body, "mem2reg")[0]["why"].startswith(
        "Definitions of %v meet in %join: %a stored in %set and the undefined value"
    )


def test_inlining_gives_its_cost() -> None:
    (step,) = [step for step in optimized() if step["summary"] == "Inline @twice"]
    cost = step["remarks"][0].partition("cost=")[2].partition(",")[0]
    assert f"copying @twice here at {cost}, within" in step["why"]


def test_a_huge_step_is_summed_up_by_block() -> None:
    step = next(step for step in optimized() if step["pass"] == "loop-rotate")
    assert "%for.cond (deleted block): 2 deleted" in step["overview"].splitlines()


@pytest.mark.parametrize(
    "body, pattern",
    [
        ("%r = mul i32 %a, 8", "x * 8 → x << 3"),
        ("%s = add i32 %a, %b\n %r = sub i32 %s, %b", "(x + y) - y → x"),
        ("%s = add i32 %a, 1\n %r = add i32 %s, 2", "(x + 1) + 2 → x + 3"),
        ("%r = xor i32 %a, %a", "x ^ x → 0"),
        (
            "%t = icmp sgt i32 %a, %b\n %r = select i1 %t, i32 %a, i32 %b",
            "(x >s y) ? x : y → smax(x, y)",
        ),
        # This holds only for what is known of the operand, so it would mislead.
        ("%s = shl i32 %a, 4\n %r = and i32 %s, 3", None),
    ],
)
def test_patterns(body: str, pattern: str | None) -> None:
    assert run_on(body + "\n ret i32 %r", "instcombine")[0].get("pattern") == pattern


def test_each_side_of_a_change_is_told_as_it_was() -> None:
    body = "%t = icmp slt i32 0, %a\n %r = select i1 %t, i32 %b, i32 9\n ret i32 %r"
    assert run_on(body, "instcombine")[0]["why"].startswith("%a >s 0 says the same as 0 <s %a.")


def test_bookkeeping_serves_the_rewrite_before_it() -> None:
    body = "%s = add i32 %a, %b\n %r = sub i32 %s, %b\n ret i32 %r"
    rewrite, clean_up = run_on(body, "instcombine")
    assert "bookkeeping" not in rewrite
    assert (clean_up["bookkeeping"], clean_up["serves"]) == (True, rewrite["step"])


def test_a_plugin_is_not_given_llvms_reasons() -> None:
    body = "%r = mul i32 %a, 2\n ret i32 %r"
    found = run_on(body, "double-by-adding", "--load-pass-plugin", plugin("plugin"))
    assert found and not [step for step in found if "why" in step]


def test_one_function_of_a_saved_trace_has_the_same_reasons(tmp_path: Path) -> None:
    cli("record", LOOPS, "-p", "O2", "-o", tmp_path / "saved.phitrace")
    alone = steps(tmp_path / "saved.phitrace", "-f", "largest")
    own = [step for step in optimized() if step["function"] == "largest"]
    assert [step["why"] for step in alone if "why" in step] == [
        step["why"] for step in own if "why" in step
    ]


def test_a_long_mangled_name_is_readable_in_title_and_reason() -> None:
    space = "a_namespace_whose_name_is_longer_than_any_word_that_a_title_would_keep"
    name = f"_ZN{len(space)}{space}4leafEv"
    text = f"""define internal void @{name}() {{ ret void }}
        define void @f() {{ call void @{name}()  ret void }}"""
    step = steps("-", "-p", "inline", stdin=text)[0]
    assert step["summary"] == f"Inline @{space}::leaf"
    assert f"@{space}::leaf" in step["why"]


@pytest.mark.parametrize(
    "function, pipeline, right, wrong",
    [
        ("shift_count", "instcombine", "shift-count-not-negative", "operand-not-negative"),
        ("equal_after_test", "gvn", "equal-on-this-path", "load-of-known-content"),
        ("dead_edge", "gvn", "edge-never-taken", "edge-for-missing-path"),
        ("address_used_in_loop", "loop-mssa(licm)", "address-sunk-out-of-loop", "sunk-out-of-loop"),
        ("store_of_tested_value", "dse", "store-without-effect", "overwritten-store"),
        ("product", "tailcallelim", "recursion-with-accumulator", "recursion-to-jump"),
        ("shared_edge", "jump-threading", "shared-threading-edge", "threaded-jump-with-phi"),
    ],
)
def test_like_edits_get_the_reason_of_their_own_cause(
    function: str, pipeline: str, right: str, wrong: str
) -> None:
    entries = [step.get("entry") for step in steps(CAUSES, "-p", pipeline, "-f", function)]
    assert right in entries and wrong not in entries


def test_a_branch_that_only_moves_with_its_block_is_not_unswitched() -> None:
    found = steps(CAUSES, "-p", "loop-mssa(simple-loop-unswitch)", "-f", "early_exit")
    titles = [step["summary"] for step in found if step.get("entry") == "exit-unswitched"]
    assert titles == ["Test %stop once, before the loop"]
