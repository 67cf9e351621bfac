"""`steps --match`, against the same choice made from the JSON of all steps."""

import re

import pytest
from support.programs import ROOT, cli, steps

RUN = ("till.ll", "-p", "O2")


def any_edit(wanted):
    return lambda step: any(wanted(edit) for edit in step["edits"])


def defines(edit, name):
    return any(edit.get(key, "").startswith(f"{name} = ") for key in ("text", "old_text"))


@pytest.mark.parametrize(
    "words, wanted",
    [
        ("pass:loop-", lambda step: step["pass"].startswith("loop-")),
        ("rule:promotemem", lambda step: "PromoteMem" in step["rule"]),
        ("edit:move", any_edit(lambda edit: edit["kind"].startswith("move"))),
        ("edit:erase-block", any_edit(lambda edit: edit["kind"] == "erase-block")),
        ("op:call", any_edit(lambda edit: re.match(r"\S+ = (tail )?call ", edit["text"]))),
        ("op:store", any_edit(lambda edit: edit["text"].startswith("store "))),
        ("value:%new", any_edit(lambda edit: defines(edit, "%new"))),
        ("value:new", any_edit(lambda edit: defines(edit, "%new"))),
        ("block:done", any_edit(lambda it: "done" in (it.get("block"), it.get("from_block")))),
        (
            " op:load\tedit:delete ",
            any_edit(lambda edit: edit["kind"] == "erase" and " = load " in edit["text"]),
        ),
        ("pass:sroa %i", lambda step: step["pass"] == "sroa" and re.search(r"%i\b[^.]", str(step))),
    ],
)
def test_a_query(words, wanted):
    all_steps = steps(*RUN)
    expected = [step for step in all_steps if wanted(step)]
    assert 0 < len(expected) < len(all_steps)
    assert steps(*RUN, "--match", words) == expected


@pytest.mark.parametrize(
    "words, matches",
    [("line:3", True), ("line:twice.c:3", True), ("line:ice.c:3", False), ("line:33", False)],
)
def test_a_source_line(words, matches):
    found = steps(ROOT / "tests/core/inputs/version-1.phitrace", "-f", "twice", "-m", words)
    assert bool(found) == matches
    assert all(step["source"]["line"] == 3 for step in found)


def test_no_match_is_said():
    result = cli("steps", *RUN, "-m", "op:fence")
    assert result.stdout == "" and "No step matches" in result.stderr


def test_a_step_with_leading_zeros_is_decimal():
    tenth = cli("show", *RUN, "--step", "10").stdout
    assert cli("show", *RUN, "--step", "010").stdout == tenth
    assert cli("show", *RUN, "--step=010").stdout == tenth
    assert tenth != cli("show", *RUN, "--step", "8").stdout
