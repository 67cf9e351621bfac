"""Each kind of change that LLVM makes arrives as a step that says what happened."""

import pytest
from support.programs import cli, steps


def edits(step):
    return [(edit["kind"], edit["text"]) for edit in step["edits"]]


def step_that_says(summary, *arguments):
    (step,) = [step for step in steps(*arguments) if step["summary"] == summary]
    return step


def only_step(pipeline, body):
    text = f"define i32 @f(i32 %a, i32 %b) {{\nentry:\n{body}\n}}"
    (step,) = steps("-", "-p", pipeline, stdin=text)
    return step


def test_insert_rewire_and_erase_are_one_step():
    step = only_step("instcombine", "%x = xor i32 %a, %b\n %y = mul i32 %x, 8\n ret i32 %y")
    assert (step["pass"], step["function"], step["rule"]) == ("instcombine", "f", "visitMul")
    assert step["summary"] == "Multiply %x by 8 with a shift"
    assert edits(step) == [
        ("insert", "%y = shl i32 %x, 3"),
        ("change", "ret i32 %y"),
        ("erase", "%y = mul i32 %x, 8"),
    ]
    assert step["edits"][0]["after"] == "%x = xor i32 %a, %b"
    assert any("InstCombine" in frame for frame in step["stack"])


def test_the_top_of_a_block_is_after_nothing():
    insert = only_step("instcombine", "%y = mul i32 %a, 8\n ret i32 %y")["edits"][0]
    assert (insert["block"], insert["after"]) == ("entry", None)


def test_erase():
    step = only_step("dce", "%dead = add i32 %a, %b\n ret i32 %a")
    assert step["summary"] == "Delete %dead"
    assert edits(step) == [("erase", "%dead = add i32 %a, %b")]


@pytest.mark.parametrize("pipeline", ["early-cse", "gvn"])
def test_replace_with_an_existing_value(pipeline):
    body = "%x = add i32 %a, %b\n %y = add i32 %a, %b\n %z = mul i32 %x, %y\n ret i32 %z"
    step = only_step(pipeline, body)
    assert step["summary"] == "Reuse %x for %y"
    assert edits(step) == [("change", "%z = mul i32 %x, %x"), ("erase", "%y = add i32 %a, %b")]


@pytest.mark.parametrize(
    "before, old, new, rule",
    [
        ("", "%y = add i32 7, %a", "%y = add i32 %a, 7", "SimplifyAssociativeOrCommutative"),
        ("%x = and i32 %a, 255", "%y = add i32 %x, 1", "%y = add nuw nsw i32 %x, 1", "visitAdd"),
    ],
)
def test_change_in_place(before, old, new, rule):
    step = only_step("instcombine", f"{before}\n {old}\n ret i32 %y")
    assert step["rule"] == rule
    assert edits(step) == [("change", new)]
    assert step["edits"][0]["old_text"] == old


def test_rename_reaches_the_users():
    step = only_step("instnamer", "%0 = add i32 %a, %b\n ret i32 %0")
    assert sorted(edits(step)) == [("change", "%i = add i32 %a, %b"), ("change", "ret i32 %i")]


def test_move_with_its_remark():
    step = step_that_says("Hoist %offset into %entry", "program.ll", "-p", "mem2reg,licm")
    assert (step["pass"], step["rule"], step["remarks"]) == ("licm", "hoist", ["hoisting mul"])
    (move,) = step["edits"]
    assert (move["kind"], move["from_block"], move["block"]) == ("move", "body", "entry")


def test_a_new_block():
    body = "%c = icmp eq i32 %a, 0\n br i1 %c, label %x, label %y\n x: br label %y\n y: ret i32 0"
    step = only_step("break-crit-edges", body)
    assert step["summary"] == "Split a critical edge out of %entry"
    assert edits(step) == [
        ("insert-block", "%entry.y_crit_edge"),
        ("insert", "br label %y"),
        ("change", "br i1 %c, label %x, label %entry.y_crit_edge"),
    ]


def test_merged_blocks():
    step = only_step("simplifycfg", "%x = add i32 %a, %b\n br label %next\n next: ret i32 %x")
    assert step["summary"] == "Merge %next into its predecessor"
    assert edits(step) == [
        ("move", "ret i32 %x"),
        ("erase", "br label %next"),
        ("erase-block", "%next"),
    ]


def test_inlining_is_one_step():
    step = step_that_says("Inline @scaled", "program.ll", "-p", "inline")
    assert step["function"] == "total"
    assert [kind for kind, _ in edits(step)] == ["insert", "insert", "change", "erase"]
    assert "'scaled' inlined into 'total'" in step["remarks"][0]


def test_a_deleted_function_and_global():
    all_edits = [edit for step in steps("program.ll", "-p", "globaldce") for edit in edits(step)]
    assert sorted(all_edits) == [
        ("erase", "ret void"),
        ("erase-block", "%entry"),
        ("erase-function", "define internal void @forgotten()"),
        ("erase-global", "@unused = internal global i32 7"),
    ]


@pytest.mark.parametrize(
    "pipeline, kind, words",
    [
        ("mem2reg,loop-rotate,loop-extract", "insert-function", "@total.body("),
        ("function-attrs", "change-function", "ptr readonly"),
        ("metarenamer", "change-global", "@global"),
        ("pgo-instr-gen", "insert-global", "@__profn_total"),
    ],
)
def test_functions_and_globals(pipeline, kind, words):
    all_edits = [edit for step in steps("program.ll", "-p", pipeline) for edit in edits(step)]
    assert any(found == kind and words in text for found, text in all_edits)


def test_a_renamed_function_answers_to_both_names():
    shown = cli("show", "program.ll", "-p", "metarenamer", "-f", "total").stdout
    new_name = shown.split("@")[1].split("(")[0]
    assert new_name != "total"
    assert cli("show", "program.ll", "-p", "metarenamer", "-f", new_name).stdout == shown


def test_source_lines():
    arguments = ["debug-info.ll", "-p", "mem2reg,instcombine"]
    lines = {"Replace %result with %new": 4, "Multiply %n by 2 with a shift": 3}
    for summary, line in lines.items():
        assert step_that_says(summary, *arguments)["source"] == {"file": "twice.c", "line": line}


def test_debug_records_are_replayed():
    arguments = ["show", "debug-info.ll", "-p", "mem2reg"]
    before, after = cli(*arguments, "--step", 0).stdout, cli(*arguments).stdout
    assert "#dbg_declare(ptr %sum" in before and "#dbg_value" not in before
    assert "#dbg_value(i32 %n," in after and "#dbg_value(i32 %new," in after
    assert "#dbg_declare" not in after


def test_debug_records_are_edits():
    found = steps("debug-info.ll", "-p", "mem2reg")
    records = [edit["records"] or "" for step in found for edit in step.get("debug_edits", [])]
    assert any("#dbg_value(i32 %new," in text for text in records)


def test_the_same_steps_every_time(monkeypatch):
    expected = steps("program.ll", "-p", "O3")
    for length in (0, 100, 10000):
        monkeypatch.setenv("PADDING", "x" * length)  # moves the worker's stack and heap
        assert steps("program.ll", "-p", "O3") == expected
