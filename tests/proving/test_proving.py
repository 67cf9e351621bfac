"""`prove`, the fault `miscompile`, and bisect's note."""

import json
import re

import pytest
from support.programs import CORPUS, LLVM_VERSIONS, ROOT, cli, plugin

DECLARATIONS = "declare void @show(i8)\ndeclare void @touch(ptr)\n"

# The parameters, and the bodies of @src and @tgt, which return i8.
RIGHT = {
    "strength": ("i8 %x", "%r = mul i8 %x, 4; ret i8 %r", "%r = shl i8 %x, 2; ret i8 %r"),
    "flag dropped": ("i8 %x", "%r = add nsw i8 %x, 1; ret i8 %r", "%r = add i8 %x, 1; ret i8 %r"),
    "defined operand twice": (
        "i8 noundef %x", "%r = mul i8 %x, 2; ret i8 %r", "%r = add i8 %x, %x; ret i8 %r"),
    "freeze added": ("i8 %x", "ret i8 %x", "%r = freeze i8 %x; ret i8 %r"),
    "undef chosen": ("i8 %x", "%r = or i8 %x, undef; ret i8 %r", "ret i8 -1"),
    "store forwarded": (
        "ptr %p, i8 %x", "store i8 %x, ptr %p; %r = load i8, ptr %p; ret i8 %r",
        "store i8 %x, ptr %p; ret i8 %x"),
    "dead store": (
        "ptr %p", "store i8 1, ptr %p; store i8 2, ptr %p; ret i8 0",
        "store i8 2, ptr %p; ret i8 0"),
    "branch to select": (
        "i1 %c, i8 %x", "br i1 %c, label %a, label %b; a:; ret i8 %x; b:; ret i8 3",
        "%r = select i1 %c, i8 %x, i8 3; ret i8 %r"),
}
WRONG = {
    "factor changed": (
        "i3 %x", "%m = mul i3 %x, 3; %r = zext i3 %m to i8; ret i8 %r",
        "%m = mul i3 %x, -4; %r = zext i3 %m to i8; ret i8 %r"),
    "flag added": ("i8 %x", "%r = add i8 %x, 1; ret i8 %r", "%r = add nsw i8 %x, 1; ret i8 %r"),
    "rare input": (
        "i64 %x", "%y = xor i64 %x, 81985529216486895; %c = icmp eq i64 %y, 1311768467463790320; "
        "%r = zext i1 %c to i8; ret i8 %r", "ret i8 0"),
    "freeze dropped": ("i8 %x", "%r = freeze i8 %x; ret i8 %r", "ret i8 %x"),
    "division added": ("i8 %x", "ret i8 0", "%r = udiv i8 1, %x; ret i8 0"),
    "select to branch": (
        "i1 %c", "%r = select i1 %c, i8 1, i8 3; ret i8 %r",
        "br i1 %c, label %a, label %b; a:; ret i8 1; b:; ret i8 3"),
    "aliasing store": (
        "ptr %p, ptr %q", "store i8 1, ptr %p; store i8 2, ptr %q; %r = load i8, ptr %p; ret i8 %r",
        "store i8 1, ptr %p; store i8 2, ptr %q; ret i8 1"),
    "store dropped": ("ptr %p", "store i8 1, ptr %p; ret i8 0", "ret i8 0"),
    "call dropped": ("i8 %x", "call void @show(i8 %x); ret i8 0", "ret i8 0"),
    "store after call": (
        "ptr %p", "store i8 1, ptr %p; call void @touch(ptr %p); ret i8 0",
        "call void @touch(ptr %p); store i8 1, ptr %p; ret i8 0"),
    "no undef explains it": ("i8 %x", "%r = shl i8 undef, 1; ret i8 %r", "ret i8 1"),
}
# Wrong, though no run need show it.
UNPROVABLE = {
    "undef operand twice": (
        "i8 %x", "%r = mul i8 %x, 2; ret i8 %r", "%r = add i8 %x, %x; ret i8 %r"),
    "freeze to undef": ("i8 %x", "%r = freeze i8 poison; ret i8 %r", "ret i8 undef"),
    "one freeze to two": (
        "i8 %x", "%f = freeze i8 %x; call void @show(i8 %f); ret i8 %f",
        "%f = freeze i8 %x; call void @show(i8 %f); %g = freeze i8 %x; ret i8 %g"),
    "noundef added": (
        "i8 %x", "call void @show(i8 %x); ret i8 0", "call void @show(i8 noundef %x); ret i8 0"),
    "load added": ("ptr nonnull noundef %p", "ret i8 0", "%r = load i8, ptr %p; ret i8 0"),
    "load against writeonly": (
        "ptr writeonly dereferenceable(1) %p", "ret i8 0", "%r = load i8, ptr %p; ret i8 0"),
    "load of a freed alloca": (
        "", "%s = call ptr @llvm.stacksave(); %a = alloca i8; "
        "call void @llvm.stackrestore(ptr %s); ret i8 0",
        "%s = call ptr @llvm.stacksave(); %a = alloca i8; "
        "call void @llvm.stackrestore(ptr %s); %r = load i8, ptr %a; ret i8 0"),
    "one choice for two bytes": (
        "ptr %p", "%f = freeze i8 poison; %q = getelementptr i8, ptr %p, i64 1; "
        "store i8 %f, ptr %p; store i8 %f, ptr %q; ret i8 0",
        "store i16 258, ptr %p, align 1; ret i8 0"),
    "attribute added": (
        "i8 %x", "call void @show(i8 %x); ret i8 0", "call void @show(i8 %x) nounwind; ret i8 0"),
    "provenance": (
        "ptr %p, ptr %q", "%c = icmp eq ptr %p, %q; %r = select i1 %c, ptr %p, ptr %q; "
        "call void @touch(ptr %r); ret i8 0", "call void @touch(ptr %q); ret i8 0"),
    "division before a call": (
        "i8 %x", "call void @show(i8 0); %r = udiv i8 1, %x; ret i8 %r",
        "%r = udiv i8 1, %x; call void @show(i8 0); ret i8 %r"),
}
# Right, though made-up callees and addresses would tell the two apart.
IRREFUTABLE = {
    "restriction dropped": (
        "ptr %p", "store i8 1, ptr %p; call void @touch(ptr %p) memory(read); "
        "%r = load i8, ptr %p; ret i8 %r",
        "store i8 1, ptr %p; call void @touch(ptr %p); br label %l; l:; "
        "br i1 true, label %e, label %l; e:; %r = load i8, ptr %p; ret i8 %r"),
    "promise broken": ("i8 returned %x", "ret i8 1", "ret i8 %x"),
    "block deleted": (
        "ptr %p", "store ptr blockaddress(@src, %b), ptr %p; br label %b; b:; ret i8 0",
        "store ptr inttoptr (i32 1 to ptr), ptr %p; ret i8 0"),
}

LOOP = """
define i32 @sum(ptr %cells, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %more, %loop ]
  %at = getelementptr i32, ptr %cells, i32 %i
  %cell = load i32, ptr %at
  %again = load i32, ptr %at
  %scaled = mul i32 %again, 8
  %same = add i32 %scaled, 0
  %mixed = xor i32 %same, %cell
  %more = add i32 %total, %mixed
  %next = add i32 %i, 1
  %goes = icmp ne i32 %next, %n
  br i1 %goes, label %loop, label %done
done:
  ret i32 %more
}
"""
PLANT = ("-p", "plant", "--load-pass-plugin", plugin("plant"))
NEXT = "define i8 @next() {\n  ret i8 41\n}\n"


def prove(*arguments, status=None, **options):
    result = cli("prove", "--json", *arguments, status=status, **options)
    return [json.loads(line) for line in result.stdout.splitlines()]


def judge(pair, status=None):
    parameters, *bodies = pair
    text = DECLARATIONS
    for name, body in zip(("src", "tgt"), bodies):
        text += f"define i8 @{name}({parameters}) {{\n" + body.replace("; ", "\n") + "\n}\n"
    (line,) = prove("-", stdin=text, status=status)
    return line


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_pair_is_proved(name):
    assert judge(RIGHT[name], status=0)["verdict"] == "proved"


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_pair_is_refuted(name):
    line = judge(WRONG[name], status=1)
    assert line["verdict"] == "refuted" and line["witness"]["before"] != line["witness"]["after"]


@pytest.mark.parametrize("name", UNPROVABLE)
def test_a_subtly_wrong_pair_is_not_proved(name):
    assert judge(UNPROVABLE[name])["verdict"] != "proved"


@pytest.mark.parametrize("name", IRREFUTABLE)
def test_a_subtly_right_pair_is_not_refuted(name):
    assert judge(IRREFUTABLE[name], status=0)["verdict"] != "refuted"


def test_a_witness_names_the_input_and_both_sides():
    line = judge(WRONG["flag added"])
    assert line["witness"] == {"arguments": ["i8 127"], "before": "i8 -128", "after": "i8 poison"}
    assert line["message"] == "%x = i8 127 gives i8 -128 before and i8 poison after."


def test_steps_in_a_loop_are_proved_and_verdicts_repeat(tmp_path):
    lines = prove("-", "-p", "instcombine", stdin=LOOP, status=0)
    assert [line["step"] for line in lines] == list(range(1, len(lines) + 1)) and len(lines) > 3
    assert {(line["verdict"], line["pass"], line["function"]) for line in lines} == {
        ("proved", "instcombine", "sum")}
    cli("record", "-", "-p", "instcombine", "-o", tmp_path / "sum.phitrace", stdin=LOOP)
    assert prove(tmp_path / "sum.phitrace", status=0) == lines


def test_steps_that_are_tested_name_their_range():
    lines = prove("-", "-p", "loop-unroll<runtime;O3>", "--llvm-option=-unroll-count=2",
                  stdin=LOOP, status=0)
    tested = [line for line in lines if line["verdict"] == "tested"]
    assert tested and all(line["inputs"] > 0 for line in tested)
    assert all(line["first_step"] <= line["step"] <= line["last_step"] for line in tested)


def test_a_changed_contract_is_unknown():
    (line,) = prove("-", "-p", "function-attrs", stdin=NEXT, status=0)[-1:]
    assert line["verdict"] == "unknown" and "callers" in line["reason"]


def test_there_must_be_something_to_prove():
    assert "@src and @tgt" in cli("prove", "-", stdin=LOOP, status=2).stderr


def test_check_names_a_miscompile():
    fault = json.loads(cli("check", "-", *PLANT, "--json", stdin=NEXT, status=1).stdout)
    assert (fault["fault"], fault["step"], fault["function"]) == ("miscompile", 1, "next")
    assert fault["witness"]["before"] == "i8 41" and fault["witness"]["after"] in ("i8 40", "i8 42")
    assert "0 of 1 steps" in cli("check", "-", *PLANT, "--effort", 0, stdin=NEXT).stdout


def test_instrumenting_is_no_miscompile():
    text = 'target triple = "x86_64-unknown-linux-gnu"\n'
    text += LOOP.replace("%n) {", "%n) sanitize_address {")
    assert "0 refuted" in cli("check", "-", "-p", "asan", stdin=text).stdout


def test_bisect_notes_a_proved_step():
    found = cli("bisect", "-", "-p", "instcombine", "--test", "grep -q 'mul i32'", stdin=LOOP)
    assert "This step is proved right" in found.stdout


def explained_inputs():
    for path in sorted((ROOT / "data/lessons").glob("*.ll")):
        for pipeline in re.findall(r"^; PASSES:? *(.*explain-.*)", path.read_text(), re.M):
            yield pytest.param(path, pipeline.replace("<before-fix>", ""), id=path.stem)


@pytest.mark.parametrize("path, pipeline", explained_inputs())
def test_no_explained_pass_is_refuted(path, pipeline):
    assert prove(path, "-p", pipeline, status=0)


@pytest.mark.skipif(not CORPUS or not (CORPUS.parent / "pairs").is_dir(), reason="needs the pairs")
@pytest.mark.parametrize("folder, wanted, barred, share", [
    ("right", "proved", "refuted", 0.8), ("wrong", "refuted", "proved", 0.85)])
def test_pairs(folder, wanted, barred, share):
    paths = (CORPUS.parent / "pairs" / folder).glob("*.ll")
    found = [{line["verdict"] for line in prove(path)} for path in paths]
    assert not any(barred in verdicts for verdicts in found)
    assert found.count({wanted}) >= share * len(found) > 0


@pytest.mark.skipif(not CORPUS or 19 not in LLVM_VERSIONS, reason="needs the reports and LLVM 19")
def test_reports_of_wrong_code():
    for path in (CORPUS.parent / "reports/wrong-code").glob("*.ll"):
        pipeline = re.search(r"; passes: (.*)", path.read_text())[1]
        found = cli("check", path, "-p", pipeline, "--llvm", 19, "--json", status=1)
        assert json.loads(found.stdout)["fault"] == "miscompile"


def test_inlining_a_restricted_pointer_is_no_miscompile():
    text = DECLARATIONS + """
    define internal void @set(ptr noalias %p, ptr %q) {
      call void @touch(ptr %q)
      store i8 1, ptr %p
      ret void
    }
    define i8 @get(ptr %p, ptr %q) {
      call void @set(ptr %p, ptr %q)
      %r = load i8, ptr %q
      ret i8 %r
    }"""
    assert "0 refuted" in cli("check", "-", "-p", "inline", stdin=text).stdout


def test_inlining_a_pointer_that_is_only_read_is_no_miscompile():
    text = DECLARATIONS + """
    define internal void @pass(ptr readonly %p, ptr %q) {
      call void @touch(ptr %q)
      ret void
    }
    define void @both(ptr %p) {
      call void @pass(ptr %p, ptr %p)
      ret void
    }"""
    assert "0 refuted" in cli("check", "-", "-p", "inline", stdin=text).stdout


@pytest.mark.parametrize("promise", ["none", "read"])
def test_merging_calls_that_promise_no_writes_is_no_miscompile(promise):
    text = f"""
    declare i8 @lookup(i8)
    define i8 @cached(i8 %key) nounwind willreturn memory({promise}) {{
      %found = call i8 @lookup(i8 %key)
      ret i8 %found
    }}
    define i8 @twice(i8 %key) {{
      %first = call i8 @cached(i8 %key)
      %second = call i8 @cached(i8 %key)
      %both = add i8 %first, %second
      ret i8 %both
    }}"""
    assert "0 refuted" in cli("check", "-", "-p", "early-cse", stdin=text).stdout


def test_an_absolute_symbol_may_be_null():
    text = """
    @shift = external global i8, !absolute_symbol !{i64 0, i64 64}
    define i1 @src() {
      %set = icmp ne ptr @shift, null
      ret i1 %set
    }
    define i1 @tgt() {
      ret i1 true
    }"""
    verdict = json.loads(cli("prove", "-", "--json", stdin=text, status=None).stdout)["verdict"]
    assert verdict != "proved"


def test_check_finds_a_late_miscompile_among_many_steps():
    text = "".join(LOOP.replace("@sum", f"@sum{i}") for i in range(150)) + """
    define i8 @last(i8 %x) {
      %a = add i8 %x, 1
      call void @show(i8 %a)
      %as.a = add i8 %x, 2
      ret i8 %as.a
    }"""
    options = ("-p", "function(instcombine),function(obey)", "--load-pass-plugin", plugin("plant"))
    found = cli("check", "-", *options, "--json", stdin=DECLARATIONS + text, status=1)
    fault = json.loads(found.stdout)
    assert (fault["fault"], fault["function"]) == ("miscompile", "last") and fault["step"] > 600


def test_expanding_an_atomic_into_a_cmpxchg_loop_is_not_refuted():
    text = """
    define i8 @src(ptr %p) {
      %old = atomicrmw add ptr %p, i8 1 seq_cst
      ret i8 0
    }
    define i8 @tgt(ptr %p) {
    entry:
      %first = load i8, ptr %p
      br label %retry
    retry:
      %old = phi i8 [ %first, %entry ], [ %seen, %retry ]
      %new = add i8 %old, 1
      %pair = cmpxchg ptr %p, i8 %old, i8 %new seq_cst seq_cst
      %seen = extractvalue { i8, i1 } %pair, 0
      %done = extractvalue { i8, i1 } %pair, 1
      br i1 %done, label %exit, label %retry
    exit:
      ret i8 0
    }"""
    assert json.loads(cli("prove", "-", "--json", stdin=text).stdout)["verdict"] == "tested"
