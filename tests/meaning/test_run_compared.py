"""Which differences between two runs refute a rewrite, and which a choice or a claim explains."""

import json

import pytest
from support.programs import cli

PRELUDE = """
@g = global i32 0
declare void @show(ptr)
declare void @work()
declare void @easy() speculatable
declare i32 @personality(...)
declare i32 @toascii(i32)
!0 = !{!"root"}
!1 = !{!"int", !0}
!2 = !{!"float", !0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
"""
SHOWN = "%a = alloca i32; store i32 {}, ptr %a; call void @show(ptr %a); ret i32 0"
PUNNED = "store i32 1, ptr %p, !tbaa !3; store float 0.0, ptr %p, !tbaa !4;"
ROUNDED = (
    "call float @llvm.experimental.constrained.fadd.f32(float %f, float %f,"
    'metadata !"round.{}ward", metadata !"fpexcept.ignore");'
)
NAN = "%n = fsub float %f, %f; %c = fcmp uno float %n, 0.0; %r = zext i1 %c to i32; ret i32 %r"
AROUND = "store i32 1, ptr {0}; call void @{1}; %r = load i32, ptr {0}; ret i32 {2}"
KEPT = "%a = alloca i32; call void @show(ptr {} %a);"
DIVIDES = "%i = bitcast float %f to i32; %r = udiv i32 1, %i;"
CATCHES = ("invoke void @work() {} to label %ok unwind label %pad; ok:; ret i32 0; pad:;"
           "%l = landingpad {{ptr, i32}} cleanup; {}")
RESUMES = "resume {ptr, i32} %l"
SWAPS = "%r = cmpxchg {} ptr %p, i32 0, i32 {} seq_cst seq_cst; ret i32 0"
ROOT = "%r = call {} float @llvm.{}; %i = bitcast float %r to i32; ret i32 %i"

WRONG = {
    "what a call can write": tuple(AROUND.format("@g", "work()", result) for result in ("%r", 1)),
    "a global that a call can read": (
        "store i32 1, ptr @g; call void @work(); store i32 2, ptr @g; ret i32 0",
        "call void @work(); store i32 2, ptr @g; ret i32 0"),
    "an escaped allocation": tuple(
        KEPT.format("") + AROUND.format("%a", "work()", result) for result in ("%r", 1)),
    "a call that never returns": (
        "call void @work() nounwind;" + DIVIDES + "ret i32 %r",
        DIVIDES + "call void @work() nounwind; ret i32 %r"),
    "a handler": (CATCHES.format("", "store i32 1, ptr @g;" + RESUMES),
                  "call void @work(); ret i32 0"),
    "nounwind added": ("call void @work(); ret i32 0", "call void @work() nounwind; ret i32 0"),
    "a strong exchange": (SWAPS.format("", 1), SWAPS.format("", 2)),
    "the root of minus zero": (ROOT.format("", "pow.f32(float %f, float 0.5)"),
                               ROOT.format("", "sqrt.f32(float %f)")),
    "a store to an argument": ("store i8 1, ptr %p; ret i32 0", "ret i32 0"),
    "a store to a global": ("store i32 1, ptr @g; ret i32 0", "store i32 2, ptr @g; ret i32 0"),
    "a call": ("call void @show(ptr null); ret i32 0", "ret i32 0"),
    "what a call can read": (SHOWN.format(1), SHOWN.format(2)),
    "an alignment": ("load i32, ptr %p, align 1; ret i32 0", "load i32, ptr %p; ret i32 0"),
    "undef made poison": ("ret i32 undef", "ret i32 poison"),
    "a NaN": (NAN, "ret i32 0"),
}
RIGHT = {
    "an allocation that is not kept": tuple(
        KEPT.format("nocapture") + AROUND.format("%a", "work()", result) for result in ("%r", 1)),
    "a call that only reads": tuple(
        AROUND.format("@g", "work() memory(read)", result) for result in ("%r", 1)),
    "a call that returns": (
        "call void @work() nounwind willreturn;" + DIVIDES + "ret i32 %r",
        DIVIDES + "call void @work() nounwind willreturn; ret i32 %r"),
    "a speculatable call": ("ret i32 0", "call void @easy(); ret i32 0"),
    "an empty handler": (CATCHES.format("", RESUMES), "call void @work(); ret i32 0"),
    "a handler that is never needed": (CATCHES.format("nounwind", "ret i32 1"),
                                       "call void @work(); ret i32 0"),
    "a root without signed zeros": (ROOT.format("nsz ninf", "pow.f32(float %f, float 0.5)"),
                                    ROOT.format("nsz ninf", "sqrt.f32(float %f)")),
    "a frozen poison": ("%r = freeze i32 poison; ret i32 %r", "ret i32 5"),
    "uninitialised memory": ("%a = alloca i32; %r = load i32, ptr %a; ret i32 %r", "ret i32 5"),
    "an address": ("%a = alloca i8; %r = ptrtoint ptr %a to i32; ret i32 %r", "ret i32 64"),
    "a NaN's sign": ("%n = fdiv float 0.0, 0.0; %r = bitcast float %n to i32; ret i32 %r",
                     "ret i32 -4194304"),
    "a library function": ("ret i32 65", "%r = call i32 @toascii(i32 193); ret i32 %r"),
    "two rounding modes": (ROUNDED.format("up") + ROUNDED.format("down") + "ret i32 0",
                           "ret i32 1"),
    "broken type rules": (PUNNED + "%r = load i32, ptr %p, !tbaa !3; ret i32 %r",
                          PUNNED + "ret i32 1"),
}


def judge(pair):
    text = PRELUDE
    for name, rows in zip(["src", "tgt"], pair):
        text += f"define i32 @{name}(ptr %p, float %f) personality ptr @personality {{\n"
        text += rows.replace(";", "\n") + "\n}\n"
    return json.loads(cli("prove", "-", "--json", stdin=text, status=None).stdout)["verdict"]


@pytest.mark.parametrize("name", WRONG)
def test_refuted(name):
    assert judge(WRONG[name]) == "refuted"


@pytest.mark.parametrize("name", RIGHT)
def test_not_refuted(name):
    assert judge(RIGHT[name]) != "refuted"
