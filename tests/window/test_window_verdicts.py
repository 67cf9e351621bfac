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


def test_verdicts_and_walks_do_not_run_the_passes_again(start, tmp_path):
    """The loader writes a file for each program that starts."""
    (tmp_path / "a.ll").write_text(SOURCE)
    logging = {"LD_DEBUG": "files", "LD_DEBUG_OUTPUT": "loader"}
    window = start("a.ll", "-p", "commute", "--load-pass-plugin", CULPRITS, "-f", "sound",
                   env=logging)
    window.expect("Commute miscompiles @spoilt at rewrite 1")
    started = sorted(tmp_path.glob("loader.*"))
    window.press("x")
    window.type("2, 3\n")
    window.press(*["Right", "Left"] * 5, "Right")  # each cancels the call before it
    window.expect("Graph of @sound after rewrite 1")
    window.expect("Returns i32 5")
    assert sorted(tmp_path.glob("loader.*")) == started and len(started) > 1
