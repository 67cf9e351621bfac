"""A step is one rewrite, its title is true, and it shows nothing that only served a deletion."""

import json
import re

import pytest
from support.ir_text import normalise
from support.programs import BUILD, LLVM_VERSION, ROOT, cli, install_alone, steps

PROGRAM = ROOT / "tests/core/inputs/program.ll"
X86 = 'target triple = "x86_64-unknown-linux-gnu"\n'

pytestmark = pytest.mark.skipif(
    not (BUILD / f"src/worker/hooks-{LLVM_VERSION}.inc").exists(), reason="LLVM is shared"
)

VARIABLES = """
define i32 @f(i32 %n, i32 %step) {
entry:
  %count = alloca i32
  %fixed = alloca i32
  %total = alloca i32
  store i32 0, ptr %count
  store i32 %step, ptr %fixed
  store i32 0, ptr %total
  br label %loop
loop:
  %c = load i32, ptr %count
  %s = load i32, ptr %fixed
  %t = load i32, ptr %total
  %c1 = add i32 %c, 1
  %t1 = add i32 %t, %s
  store i32 %c1, ptr %count
  store i32 %t1, ptr %total
  %more = icmp slt i32 %c1, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %t1
}"""


def record(source, pipeline, *options):
    return steps("-", "-p", pipeline, *options, stdin=source)


def titles(found):
    return [step["summary"] for step in found]


def edits(step):
    return [(edit["kind"], edit["text"]) for edit in step["edits"]]


def assert_every_step_is_emitted(source, pipeline):
    for step in record(source, pipeline):
        arguments = ["-", "-p", pipeline, "--step", step["step"]]
        emitted = cli("emit", *arguments, stdin=source).stdout
        assert normalise(emitted) == normalise(cli("show", *arguments, stdin=source).stdout), step


@pytest.mark.parametrize("pipeline", ["mem2reg", "sroa"])
def test_each_phi_is_placed_in_a_step_of_its_own(pipeline):
    found = record(VARIABLES, pipeline)
    placing = [s for s in found if any(" = phi" in t for k, t in edits(s) if k == "insert")]
    assert sorted(titles(placing)) == [
        "Place the PHI %count.0 in %loop",
        "Place the PHI %total.0 in %loop",
    ]
    assert [len(step["edits"]) for step in placing] == [1, 1]

    filling = [s for s in found if any(" = phi" in t for k, t in edits(s) if k == "change")]
    assert titles(filling) == [
        "Give 2 PHIs in %loop their inputs from %entry",
        "Give 2 PHIs in %loop their inputs from %loop",
    ]
    assert [len(step["edits"]) for step in filling] == [2, 2]


def test_a_rule_is_on_the_stack_or_marked_as_inferred():
    found = steps(PROGRAM, "-p", "O3")
    assert any(step.get("rule_inferred") for step in found)
    table = (ROOT / "src/worker/bridge/hooks/hooks.def").read_text()
    hooked = re.findall(r'^ACTION\("(.*?)["(]', table, re.M)
    for step in found:
        names = [*step.get("stack", []), *hooked, step["pass"]]
        assert step.get("rule_inferred") or any(name.endswith(step["rule"]) for name in names), step


def test_a_dead_store_goes_as_it_stood():
    source = """
    define void @f(ptr noalias %to, ptr noalias %from) {
      %old = load i16, ptr %from
      %second = getelementptr i16, ptr %to, i64 1
      store i16 %old, ptr %to
      store i16 %old, ptr %second
      store i16 7, ptr %second
      store i16 8, ptr %to
      ret void
    }"""
    found = record(source, "dse")
    assert sorted(titles(found)) == [
        "Delete %old",
        "Delete store i16 %old, ptr %second",
        "Delete store i16 %old, ptr %to",
    ]
    assert "poison" not in json.dumps(found)
    assert_every_step_is_emitted(source, "dse")


def test_vectorized_scalars_are_deleted_once():
    lanes = "".join(
        f"%p{i} = getelementptr i32, ptr %p, i64 {i}\n%q{i} = getelementptr i32, ptr %q, i64 {i}\n"
        f"%x{i} = load i32, ptr %p{i}\n%y{i} = add i32 %x{i}, 5\nstore i32 %y{i}, ptr %q{i}\n"
        for i in range(8)
    )
    source = f"{X86}define void @f(ptr noalias %p, ptr noalias %q) {{\n{lanes}ret void\n}}"
    found = record(source, "slp-vectorizer")
    assert titles(found) == ["Combine scalar operations into vector ones"] * 2
    assert "null operand" not in json.dumps(found) and "poison" not in json.dumps(found)
    assert_every_step_is_emitted(source, "slp-vectorizer")


def test_a_set_of_dead_rows_goes_in_one_step():
    source = """
    define i32 @f(i32 %n) {
    entry:
      br label %loop
    loop:
      %idle = phi i32 [ 0, %entry ], [ %next, %loop ]
      %next = add i32 %idle, 1
      %again = call i1 @ask()
      br i1 %again, label %loop, label %done
    done:
      ret i32 %n
    }
    declare i1 @ask()"""
    for pipeline in "adce", "bdce":
        (step,) = record(source, pipeline)
        assert [kind for kind, _ in edits(step)] == ["erase", "erase"]
        assert_every_step_is_emitted(source, pipeline)


def test_a_bypassed_block_leaves_no_shell():
    source = """
    define void @f(i1 %c, i1 %d) {
    entry:
      br i1 %c, label %empty, label %work
    work:
      call void @g()
      br i1 %d, label %empty, label %done
    empty:
      br label %done
    done:
      ret void
    }
    declare void @g()"""
    found = record(source, "jump-threading")
    assert "unreachable" not in json.dumps([step["edits"] for step in found])
    (bypass,) = [step for step in found if step["summary"] == "Bypass the empty block %empty"]
    assert ("erase-block", "%empty") in edits(bypass)
    assert_every_step_is_emitted(source, "jump-threading")


def test_an_inlined_function_is_deleted_in_one_step():
    source = """
    define internal i32 @once(i32 %x) {
      ret i32 %x
    }
    define i32 @f(i32 %a) {
      %r = call i32 @once(i32 %a)
      ret i32 %r
    }"""
    assert titles(record(source, "inline")) == ["Inline @once", "Delete @once"]
    assert_every_step_is_emitted(source, "inline")


def test_a_removed_case_is_named():
    source = """
    define i32 @f(i8 %raw) {
    entry:
      %low = and i8 %raw, 3
      switch i8 %low, label %other [ i8 1, label %one
                                     i8 2, label %join
                                     i8 40, label %join ]
    one:
      br label %join
    other:
      br label %join
    join:
      %r = phi i32 [ 1, %one ], [ 2, %entry ], [ 2, %entry ], [ 0, %other ]
      ret i32 %r
    }"""
    step = record(source, "correlated-propagation")[0]
    assert step["summary"] == "Remove the case 40 from the switch in %entry"
    assert sorted(text.split()[0] for _, text in edits(step)) == ["%r", "switch"]


def test_new_flags_on_another_row_are_another_step():
    source = """
    define i64 @f(i8 %a) {
      %small = and i8 %a, 15
      %bumped = add i8 %small, 1
      %wide = sext i8 %small to i64
      %other = zext i8 %bumped to i64
      %sum = xor i64 %wide, %other
      ret i64 %sum
    }"""
    assert titles(record(source, "sccp"))[:3] == [
        "Add nuw nsw to %bumped",
        "Replace %wide with zext %small",
        "Add nneg to %other",
    ]


def test_an_attribute_is_named_and_not_its_group():
    source = "define i32 @f(ptr %p) {\n%x = load i32, ptr %p\nret i32 %x\n}"
    found = record(source, "function-attrs")
    assert not any("#" in title for title in titles(found))
    assert any("memory(argmem: read)" in title for title in titles(found))
    assert any("readonly" in title and "parameters of @f" in title for title in titles(found))


def test_an_inverted_branch_takes_its_compare_along():
    source = """
    define void @f(i32 %a, i32 %b) {
    entry:
      %first = icmp slt i32 %a, 0
      br i1 %first, label %second, label %work
    second:
      %then = icmp sgt i32 %b, 9
      br i1 %then, label %work, label %done
    work:
      call void @g()
      br label %done
    done:
      ret void
    }
    declare void @g()"""
    step = record(source, "simplifycfg")[0]
    assert ("change", "%first = icmp sge i32 %a, 0") in edits(step)
    assert not step["summary"].startswith("Delete")


def test_one_run_visits_the_module_at_every_step(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LD_LIBRARY_PATH", install_alone(f"{LLVM_VERSION}-listing", tmp_path))
    (tmp_path / "visit-every").write_text("9999")
    expected = steps(PROGRAM, "-p", "O2")
    (tmp_path / "visit-every").write_text("1")
    cli("record", PROGRAM, "-p", "O2", "-o", "run.phitrace")

    assert [edits(step) for step in steps("run.phitrace")] == [edits(step) for step in expected]
    assert list(tmp_path.glob("*.refused")) == []
    for number in range(0, len(expected) + 1, 3):
        shown = cli("show", "run.phitrace", "--step", number).stdout
        assert normalise((tmp_path / f"{number}.ll").read_text()) == normalise(shown), number


def test_what_really_uses_poison_stays():
    source = """
    define void @f(ptr %port) {
      %slot = alloca i8
      store i8 poison, ptr %slot
      %x = load i8, ptr %slot
      call void @g(i8 %x)
      store volatile i8 %x, ptr %port
      ret void
    }
    declare void @g(i8)"""
    erased = [t for step in record(source, "sroa") for kind, t in edits(step) if kind == "erase"]
    assert erased and not any("@g" in text or "volatile" in text for text in erased)


def test_a_value_is_never_deleted_before_its_uses_even_in_a_large_function():
    pairs = "".join(
        f"%a{i} = add i32 %s{i}, {i}\n%b{i} = add i32 %s{i}, {i}\n%gap{i} = call i32 @g()\n"
        f"%s{i + 1} = call i32 @h(i32 %a{i}, i32 %b{i})\n"
        for i in range(1, 700)
    )
    source = "declare i32 @g()\ndeclare i32 @h(i32, i32)\n"
    source += f"define void @f(i32 %s1) {{\n{pairs}ret void\n}}"
    used = {f"%b{i}" for i in range(1, 700)}
    for step in record(source, "newgvn"):
        used -= {n for e in step["edits"] for n in re.findall(r"%b\d+", e.get("old_text", ""))}
        assert not used & {text.split()[0] for kind, text in edits(step) if kind == "erase"}, step
    assert not used


@pytest.mark.parametrize(
    "body, pipeline, title",
    [
        ("%c = icmp slt i32 4, %a\nret i1 %c", "instcombine", "Rewrite %c as icmp sgt %a, 4"),
        (
            "%c = icmp ne i32 %a, 4\nbr i1 %c, label %x, label %y\nx: ret i1 0\ny: ret i1 1",
            "instcombine",
            "Invert %c.not, and swap the choices that depend on it",
        ),
        (
            "%low = and i32 %a, 255\n%q = udiv i32 %low, 7\n%c = call i1 @g(i32 %q)\nret i1 %c",
            "correlated-propagation",
            "Replace %q with zext (udiv %q.lhs.trunc, 7)",
        ),
    ],
)
def test_a_title_tells_the_main_effect(body, pipeline, title):
    source = f"declare i1 @g(i32)\ndefine i1 @f(i32 %a) {{\n{body}\n}}"
    assert titles(record(source, pipeline))[0] == title


def test_a_replacement_with_poison_does_not_hide_the_real_one():
    first = steps(ROOT / "data/examples/pick.ll", "-p", "instcombine")[0]
    assert first["summary"] == "Replace %value with phi %raw1, %square"


def test_a_compare_is_widened_in_one_step():
    source = """
    target datalayout = "n32:64"
    define void @f(ptr %p, i32 %n) {
    entry:
      br label %test
    test:
      %i = phi i32 [ 0, %entry ], [ %next, %body ]
      %more = icmp slt i32 %i, %n
      br i1 %more, label %body, label %done
    body:
      %wide = sext i32 %i to i64
      %at = getelementptr i8, ptr %p, i64 %wide
      store i8 0, ptr %at
      %next = add nsw i32 %i, 1
      br label %test
    done:
      ret void
    }"""
    found = record(source, "indvars")
    compares = [text for step in found for _, text in edits(step) if text.startswith("%more")]
    assert "i64" in compares[0] and not compares[0].endswith("%n")


def test_rows_that_die_one_by_one_go_one_by_one():
    source = "define void @f(i8 %x) {\n%a = add i8 %x, 1\n%b = add i8 %x, 2\nret void\n}"
    assert titles(record(source, "dce")) == ["Delete %a", "Delete %b"]
