"""What the semantics leave out, such as !tbaa, reassoc or other threads, lets no wrong rewrite be
proved, and does not stand in the way of plain right ones."""

import json

import pytest
from support.programs import cli, plugin

PRELUDE = """
@renamed = external global i32
@local = global i32 0
declare void @show(i32)
declare void @meet() convergent
!0 = !{!"root"}
!1 = !{!"int", !0}
!2 = !{!1, !1, i64 0}
!3 = distinct !{!3}
!4 = distinct !{!4, !3}
!5 = !{!4}
"""
HEADER = "(ptr align 8 noundef dereferenceable(8) %p, ptr %q, i1 noundef %c, float noundef %x)"
BRANCH = "br i1 %c, label %yes, label %no; yes:;"
BITS = "%b = bitcast float {} to i32; ret i32 %b"
APART = 'call void @llvm.assume(i1 true) ["separate_storage"(ptr %p, ptr %q)];'
BYTES = "%n = getelementptr i8, ptr %p, i64 1; store i8 1, ptr %p; store i8 2, ptr %n; ret i32 0"

# The bodies of @src and @tgt.
WRONG_PAIRS = {
    "type taken from another load": (
        "%a = load i32, ptr %q, !tbaa !2; %b = load i32, ptr %p; ret i32 %b",
        "%b = load i32, ptr %p, !tbaa !2; ret i32 %b"),
    "scope taken from another store": (
        "store i32 1, ptr %p; store i32 2, ptr %q, !noalias !5; store i32 2, ptr %q; ret i32 0",
        "store i32 1, ptr %p, !noalias !5; store i32 2, ptr %q; ret i32 0"),
    "typed load widened": (
        "%a = load i32, ptr %p, !tbaa !2; ret i32 0", "%a = load i64, ptr %p, !tbaa !2; ret i32 0"),
    "reassoc taken from another sum": (
        "%u = fmul reassoc float %x, 3.0; %s = fmul float %x, %x;" + BITS.format("%s"),
        "%s = fmul reassoc float %x, %x;" + BITS.format("%s")),
    "bundle moved above a call": (
        "call void @show(i32 0);" + APART + "ret i32 0",
        APART + "call void @show(i32 0); ret i32 0"),
    "store that another thread could see": (
        "store i8 1, ptr %p; call void @show(i32 0) memory(read); ret i32 0",
        "store i8 1, ptr %p; call void @show(i32 0) memory(read); store i8 1, ptr %p; ret i32 0"),
    "convergent call put under a branch": (
        "call void @meet(); ret i32 0",
        BRANCH + "call void @meet(); ret i32 0; no:; call void @meet(); ret i32 0"),
    "volatile access taken for undefined": (
        "call void @llvm.memset.p0.i64(ptr null, i8 0, i64 4, i1 true); ret i32 0",
        "call void @show(i32 0); ret i32 0"),
}
RIGHT_PAIRS = {
    "typed load of another type": (
        "%a = load float, ptr %p, !tbaa !2;" + BITS.format("%a"),
        "%a = load i32, ptr %p, !tbaa !2; ret i32 %a"),
    "stores merged": (BYTES, "store i16 513, ptr %p, align 1; ret i32 0"),
    "reassoc kept": ("%s = fneg reassoc float %x;" + BITS.format("%s"),) * 2,
    "reassoc dropped": ("%s = fneg reassoc float %x;" + BITS.format("%s"),
                        "%s = fneg float %x;" + BITS.format("%s")),
}

# Bodies for the pass `obey`.
SUMS = "%a = fadd {} float %x, 1.0{}; %as.a = fadd float %x, 1.0;" + BITS.format("%as.a")
LOAD = "%{} = load i32, ptr %p{};"
LOOP = ("%down = freeze i32 {}; br label %lap; lap:; call void @show(i32 %down);"
        "br i1 %c, label %lap, label %end; end:; ret i32 0")
WRONG_STEPS = {
    "typed load hoisted": BRANCH + LOAD.format("up", ", !tbaa !2") + "ret i32 %up; no:; ret i32 0",
    "reassoc not intersected": SUMS.format("reassoc", ""),
    "precision not intersected": SUMS.format("", ", !fpmath !{float 2.5}"),
    "same value at another address":
        "store i32 1, ptr %p; %n = getelementptr i8, ptr %p, i64 4; store i32 1, ptr %n;"
        "%as.n = getelementptr i8, ptr %p, i64 0; %a = load i32, ptr %as.n, !tbaa !2; ret i32 %a",
    "frozen undef sunk into a loop": LOOP.format("undef"),
    "frozen poison sunk into a loop": LOOP.format("poison"),
    "symbol renamed": "%a = load i32, ptr @renamed; ret i32 %a",
    "variable made local to a thread": "%a = load i32, ptr @local; ret i32 %a",
}
RIGHT_STEPS = {
    "plain load hoisted": BRANCH + LOAD.format("up", "") + "ret i32 %up; no:; ret i32 0",
    "typed load sunk":
        LOAD.format("down", ", !tbaa !2") + BRANCH + "ret i32 %down; no:; ret i32 0",
    "sums merged": SUMS.format("", ""),
}


def define(name, body):
    return f"define i32 @{name}{HEADER} {{\n" + body.replace(";", "\n") + "\n}\n"


def verdicts(text, *options):
    result = cli("prove", "-", "--json", *options, stdin=PRELUDE + text, status=None)
    assert result.stdout, result.stderr
    return {json.loads(line)["verdict"] for line in result.stdout.splitlines()}


@pytest.mark.parametrize("name", WRONG_PAIRS | RIGHT_PAIRS)
def test_pair(name):
    found = verdicts("".join(map(define, ["src", "tgt"], (WRONG_PAIRS | RIGHT_PAIRS)[name])))
    assert (found == {"proved"}) == (name in RIGHT_PAIRS)


@pytest.mark.parametrize("name", WRONG_STEPS | RIGHT_STEPS)
def test_step(name):
    found = verdicts(define("f", (WRONG_STEPS | RIGHT_STEPS)[name]), "-p", "obey",
                     "--load-pass-plugin", plugin("plant"))
    assert (found == {"proved"}) == (name in RIGHT_STEPS)
