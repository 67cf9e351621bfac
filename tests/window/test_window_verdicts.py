"""Verdicts that the window finds by itself, and the witness of a refutation."""

from support.programs import BUILD, LLVM_VERSION

CULPRITS = BUILD / f"tests/debugging/libculprits-{LLVM_VERSION}.so"
SOURCE = """
define i32 @sound(i32 %x, i32 %y) {
  %sum = add i32 %x, %y
  ret i32 %sum
}

define i32 @spoilt(ptr %p, i32 %y) {
  %x = load i32, ptr %p
  %change = sub i32 %x, %y
  ret i32 %change
}
"""


def test_a_miscompile_in_another_function_runs_on_both_sides(start, tmp_path):
    (tmp_path / "a.ll").write_text(SOURCE)
    window = start("a.ll", "-p", "commute", "--load-pass-plugin", CULPRITS, "--step", 1)
    window.expect("Proved for every input")
    window.expect("Commute miscompiles @spoilt at rewrite 1")
    window.press("alt+w")
    window.expect("Graph of @spoilt after rewrite 1")
    caption = window.wait(lambda: window.find("Before: Ret.*\nAfter: Ret.*"), window.texts)
    before, after = (line.partition("Returns ")[2].rstrip(".") for line in caption.name.split("\n"))
    assert before != after
    assert window.find(f".*gives {before} before and {after} after.*"), window.texts()

    window.run_pipeline("reassociate")
    window.expect_no("miscompiles")


def test_passes_that_write_files_run_again_only_on_request(start, tmp_path):
    window = start("pick.ll", "-p", "explain-phi-types,function(dot-cfg)", "--step", 1)
    window.expect("Not examined")
    window.click("Examine from Here")
    window.wait(lambda: window.find("Proved|Tested"), window.texts)
