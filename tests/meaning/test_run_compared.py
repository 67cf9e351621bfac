"""Which differences between two runs refute a rewrite, and which a choice or a claim explains."""

import json

import pytest
from support.programs import cli

PRELUDE = """
@g = global i32 0
declare void @show(ptr)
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

WRONG = {
    "a store to an argument": ("store i8 1, ptr %p; ret i32 0", "ret i32 0"),
    "a store to a global": ("store i32 1, ptr @g; ret i32 0", "store i32 2, ptr @g; ret i32 0"),
    "a call": ("call void @show(ptr null); ret i32 0", "ret i32 0"),
    "what a call can read": (SHOWN.format(1), SHOWN.format(2)),
    "an alignment": ("load i32, ptr %p, align 1; ret i32 0", "load i32, ptr %p; ret i32 0"),
    "undef made poison": ("ret i32 undef", "ret i32 poison"),
    "a NaN": (NAN, "ret i32 0"),
}
RIGHT = {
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
        text += f"define i32 @{name}(ptr %p, float %f) {{\n" + rows.replace(";", "\n") + "\n}\n"
    return json.loads(cli("prove", "-", "--json", stdin=text, status=None).stdout)["verdict"]


@pytest.mark.parametrize("name", WRONG)
def test_refuted(name):
    assert judge(WRONG[name]) == "refuted"


@pytest.mark.parametrize("name", RIGHT)
def test_not_refuted(name):
    assert judge(RIGHT[name]) != "refuted"
