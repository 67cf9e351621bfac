"""The rule behind a step, what analyses told it, and what passes declined."""

import json
from pathlib import Path
from typing import Any

import pytest
from support.programs import BUILD, LLVM_VERSION, cli, steps

RULES = Path(__file__).with_name("rules.ll")
FACTS = Path(__file__).with_name("facts.ll")
SUM = """float total(const float *terms, int count)
{
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += terms[i];
    return sum;
}
"""

needs_hooks = pytest.mark.skipif(
    not (BUILD / f"src/worker/hooks-{LLVM_VERSION}.inc").exists(), reason="LLVM is shared"
)


def facts_of(pipeline: str, function: str, source: Path | str = FACTS) -> list[str]:
    found = steps(source, "-p", pipeline, "-f", function)
    return [fact for step in found for fact in step.get("facts", [])]


def missed(*arguments: Path | str) -> list[dict[str, Any]]:
    printed = cli("steps", "--missed", "--json", *arguments).stdout
    return [json.loads(line) for line in printed.splitlines()]


@needs_hooks
def test_a_rewrite_in_place_has_its_rule_on_a_stack():
    (step,) = steps(RULES, "-p", "instcombine", "-f", "unread_bits")
    assert step["rule"] == "SimplifyDemandedUseBits" and "rule_inferred" not in step
    assert "InstCombinerImpl::visitAnd" in step["stack"]


@needs_hooks
def test_an_inlined_rule_is_named_and_not_passed_off_as_seen():
    step = steps(RULES, "-p", "correlated-propagation", "-f", "small_case")[0]
    assert step["rule"] == "processSwitch"
    assert step.get("rule_inferred", False) == ("processSwitch" not in step["stack"])


@needs_hooks
@pytest.mark.parametrize(
    "pipeline, function, fact",
    [
        ("instcombine", "known_bits", "%wide + 1 does not overflow as a signed number."),
        ("correlated-propagation", "in_range", "Value ranges: %n is from 10 to 99 here."),
        ("gvn", "apart", "the accesses at %kept and %other do not overlap."),
        ("indvars", "counted", "icmp ult {0,+,1}<%loop>, -36 is always true here."),
        ("jump-threading", "on_edge", "icmp sgt %n, 5 is true on the edge from %large."),
        ("loop-unroll", "three_trips", "would leave from %loop on trip 3."),
    ],
)
def test_a_step_has_the_answer_that_it_rests_on(pipeline, function, fact):
    assert any(said.endswith(fact) for said in facts_of(pipeline, function))


@needs_hooks
def test_facts_are_of_their_own_function_and_are_saved(tmp_path):
    assert facts_of("gvn", "maybe_same") == []
    trace = tmp_path / "saved.phitrace"
    cli("record", FACTS, "-p", "gvn", "-o", trace)
    assert facts_of("gvn", "apart", trace) == facts_of("gvn", "apart") != []
    assert facts_of("gvn", "apart")[0] in cli("steps", trace).stdout


def test_a_load_that_stays_is_listed_with_its_cause():
    (entry,) = missed(FACTS, "-p", "gvn")
    assert (entry["pass"], entry["function"], entry["source"]) == ("gvn", "maybe_same", None)
    assert "clobbered by store" in entry["summary"]
    assert missed(FACTS, "-p", "gvn", "-f", "apart") == []
    assert "--match" in cli("steps", "--missed", FACTS, "-p", "gvn", "-m", "load", status=2).stderr


def test_a_float_sum_says_that_it_cannot_be_reordered(tmp_path):
    source, trace = tmp_path / "sum.c", tmp_path / "sum.phitrace"
    source.write_text(SUM)
    cli("record", source, "-p", "O2", "--triple", "x86_64-linux-gnu", "-o", trace)
    source.unlink()
    (entry,) = [entry for entry in missed(trace) if entry["pass"] == "loop-vectorize"]
    assert "additions" in entry["summary"] and "cannot be reordered" in entry["summary"]
    assert entry["source"] == {"file": str(source), "line": 5} and " = fadd " in entry["text"]


@needs_hooks
def test_a_remark_stands_with_its_own_rewrite(tmp_path):
    source = tmp_path / "calls.c"
    source.write_text(
        """static int first(int x) { return x * x; }
        static int second(int x) { return x + 7; }
        void both(int *to, int *from, int n)
        {
            for (int i = 0; i < n; i++)
                to[i] = second(first(from[i]));
        }"""
    )
    found = steps(source, "-p", "O2", "--triple", "x86_64-linux-gnu")
    remarks = [(step, remark) for step in found for remark in step.get("remarks", [])]
    for step, remark in remarks:
        if step["pass"] == "inline":
            assert step["summary"].startswith("Inline @" + remark.split("'")[1])
    assert [s["rule"] for s, remark in remarks if "vectorized loop" in remark] == ["executePlan"]
