"""`history`: the life of a value."""

import json

import pytest
from support.programs import ROOT, cli, steps


def history(*arguments, **options):
    lines = cli("history", "--json", *arguments, **options).stdout.splitlines()
    return [json.loads(line) for line in lines]


def told(*arguments, **options):
    return [
        (step["function"], event["value"], event["text"])
        for step in history(*arguments, **options)
        for event in step["events"]
    ]


def test_what_replaced_it_and_who_deleted_it():
    assert told("till.ll", "%old", "-p", "mem2reg") == [
        ("bill", "%old", "replaced by %sum.0"),
        ("bill", "%old", "deleted by mem2reg"),
    ]


def test_who_created_it():
    first = history("till.ll", "sum.0", "-p", "mem2reg")[0]
    assert (first["events"][0]["kind"], first["edits"][0]["kind"]) == ("created", "insert")


def test_a_constant_replaces_it():
    source = "define i32 @f() {\n%two = add i32 1, 1\nret i32 %two\n}"
    assert ("f", "%two", "replaced by 2") in told("-", "two", "-p", "sccp", stdin=source)


def test_a_name_that_passes_to_a_new_value():
    source = "define i32 @f(i32 %x) {\n%y = mul i32 %x, 2\nret i32 %y\n}"
    assert [text for _, _, text in told("-", "y", "-p", "instcombine", stdin=source)] == [
        "created by instcombine",
        "replaced by a new %y",
        "deleted by instcombine",
    ]


def test_forwards_through_inlining():
    events = told("till.ll", "tax", "-p", "inline", "-f", "taxed")
    assert events[0] == ("bill", "%tax.i", "copied from %tax in @taxed")
    assert events[-1][:2] == ("taxed", "%tax") and "deleted" in events[-1][2]


def test_backwards_through_inlining_twice():
    source = """
    define internal i32 @inner(i32 %x) {
      %zero = sub i32 %x, %x
      %sum = add i32 %zero, 7
      %deep = udiv i32 %x, %sum
      ret i32 %deep
    }
    define i32 @middle(i32 %x) {
      %r = call i32 @inner(i32 %x)
      ret i32 %r
    }
    define i32 @outer(i32 %x) {
      %r = call i32 @middle(i32 %x)
      ret i32 %r
    }
    """
    pipeline = "function(instsimplify),cgscc(inline)"
    assert told("-", "deep.i.i", "-p", pipeline, "-f", "outer", stdin=source) == [
        ("inner", "%deep", "changed by instsimplify"),
        ("middle", "%deep.i", "copied from %deep in @inner"),
        ("outer", "%deep.i.i", "copied from %deep.i in @middle"),
    ]


def test_a_move():
    events = told(ROOT / "tests/core/inputs/program.ll", "offset", "-p", "licm")
    assert events == [("total", "%offset", "moved from %body to %entry")]


def test_an_argument_and_a_block():
    source = """
    define internal i32 @f(i32 %"an argument") {
      br label %next
    next:
      ret i32 %"an argument"
    }
    define i32 @g() {
      %r = call i32 @f(i32 4)
      ret i32 %r
    }
    """
    assert told("-", "an argument", "-p", "ipsccp", stdin=source)[0][2] == "replaced by 4"
    assert "delete" in str(told("-", "%next", "-p", "simplifycfg", stdin=source))


def test_steps_are_those_of_the_steps_command():
    listed = steps("till.ll", "-p", "O2", "-f", "bill")
    found = history("till.ll", "new", "-p", "O2", "-f", "bill")
    assert len(found) > 1
    for step in found:
        del step["events"]
        assert step == listed[step["step"] - 1]


def test_the_text_starts_with_the_input():
    text = cli("history", "till.ll", "old", "-p", "mem2reg").stdout
    assert text.splitlines()[:3] == [
        "   0  @bill",
        "      %old: in the input",
        "        %old = load i32, ptr %sum, align 4",
    ]


@pytest.mark.parametrize(
    "arguments, fate",
    [
        ("old -p mem2reg", "%old does not survive mem2reg."),
        ("sum.0 -p mem2reg", "%sum.0 survives to the end."),
        ("tax -p inline", "%tax does not survive inline, but 1 copy of it reaches the end."),
    ],
)
def test_the_text_ends_with_whether_it_survives(arguments, fate):
    assert cli("history", "till.ll", *arguments.split()).stdout.splitlines()[-1] == fate


def test_a_trace_of_version_1_has_history_without_links():
    trace = ROOT / "tests/core/inputs/version-1.phitrace"
    texts = [text for _, _, text in told(trace, "n", "-f", "countdown")]
    assert "Spill %n to field 2" in texts and any("no longer used by" in text for text in texts)


@pytest.mark.parametrize(
    "arguments, message",
    [(["nothing"], "ever named %nothing"), (["tax", "-f", "bill"], "this function"), ([], "VALUE")],
)
def test_no_such_value(arguments, message):
    assert message in cli("history", "till.ll", *arguments, "-p", "dce", status=2).stderr
