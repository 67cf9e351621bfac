"""Inputs and probes that the window's tests share."""

import sys
from pathlib import Path

PHI_TYPES = ("-p", "explain-phi-types")
OTHER_APP = (sys.executable, Path(__file__).with_name("other_app.py"))
GRAPH = "Graph of .*"

TWO_PASSES = """
declare void @sink(i32)

define void @idle() {
  ret void
}

define i32 @twice(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %read = load i32, ptr %slot
  %same = add i32 %read, 0
  %double = mul i32 %same, 2
  ret i32 %double
}
"""

VECTOR_LOOP = """
define <2 x float> @hold(<2 x float> %start, i32 %n) {
entry:
  br label %loop
loop:
  %v = phi <2 x float> [ %start, %entry ], [ %v, %loop ]
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  %j = add i32 %i, 1
  %more = icmp ult i32 %j, %n
  br i1 %more, label %loop, label %done
done:
  ret <2 x float> %v
}
"""


def chain(blocks):
    """A function too tall for the window, in which each block has one rewrite."""
    body = "".join(
        f"b{i}:\n  %v{i} = add i32 %x, 0\n  call void @sink(i32 %v{i})\n  br label %b{i + 1}\n"
        for i in range(blocks)
    )
    return f"declare void @sink(i32)\ndefine void @f(i32 %x) {{\n{body}b{blocks}:\n  ret void\n}}\n"


def endless_work():
    """A file and a pipeline that take far longer than any test waits."""
    values = range(1000)
    text = (
        "declare void @sink(i32)\ndefine void @f(i32 %x) {\n"
        + "".join(f"  %v{i} = add i32 %x, {i}\n" for i in values)
        + "  br label %next\nnext:\n"
        + "".join(f"  call void @sink(i32 %v{i})\n" for i in values)
        + "  ret void\n}\n"
    )
    return text, ",".join(["reg2mem,mem2reg"] * 1000)


def has_deleted_row(window):
    """Whether the graph has a long run of the colour behind a deleted row."""
    return bytes.fromhex("fde3e3") * 100 in window.pixels(GRAPH)
