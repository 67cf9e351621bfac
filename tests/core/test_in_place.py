"""Changes that reach an instruction's text without touching the instruction."""

import os
import subprocess

import pytest
from support.ir_text import normalise
from support.programs import CLI, cli, llvm, steps

STRUCT = """
%point = type { i32, i32 }

define i32 @second(ptr %p) {
  %at = getelementptr %point, ptr %p, i32 0, i32 1
  %y = load i32, ptr %at
  ret i32 %y
}
"""

NARROW = """
target triple = "x86_64-unknown-linux-gnu"

define i64 @next(ptr %p) {
  %byte = load i8, ptr %p
  %more = add nuw i8 %byte, 1
  %wide = zext i8 %more to i64
  ret i64 %wide
}
"""


@pytest.mark.parametrize("pipeline", ["metarenamer", "strip"])
def test_a_renamed_type_shows_in_the_pass_that_renamed_it(pipeline):
    shown = cli("show", "-", "-p", pipeline, stdin=STRUCT).stdout
    assert "%point" not in shown and "phistep" not in shown
    assert {step["pass"] for step in steps("-", "-p", pipeline, stdin=STRUCT)} == {pipeline}


def test_a_widened_value_shows_in_its_debug_records():
    source = llvm("opt", "-S", "-passes=debugify", stdin=NARROW).stdout
    pipeline = "require<profile-summary>,function(codegenprepare)"
    expected = llvm("opt", "-S", f"-passes={pipeline}", stdin=source).stdout
    assert "#dbg_value(i64 %more" in expected
    assert normalise(cli("show", "-", "-p", pipeline, stdin=source).stdout) == normalise(expected)


def test_a_deletion_names_what_it_rewired():
    source = """
    define i32 @f(i32 %a) {
      %x = add i32 %a, 1
      %y = add i32 %a, 1
      %z = mul i32 %x, %y
      ret i32 %z
    }"""
    (step,) = steps("-", "-p", "newgvn", stdin=source)
    assert step["summary"] == "Replace %y with %x"


def test_output_through_a_link_to_a_pipe_keeps_the_link(tmp_path):
    link = tmp_path / "out"
    os.symlink("/proc/self/fd/1", link)
    command = [CLI, "record", "-", "-o", link]
    written = subprocess.run(command, input=STRUCT.encode(), capture_output=True, check=True).stdout
    assert written.startswith(b"PHITRACE") and link.is_symlink()
