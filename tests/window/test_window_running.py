"""Running the function in the window."""

from samples import OTHER_APP
from support.programs import ROOT, cli

CALLS = ROOT / "tests/picture/examples/calls.ll"


def test_walking_stepping_and_copying(start, tmp_path):
    swap = (CALLS, "-f", "swap", "-p", "instsimplify")
    window = start(*swap)
    window.expect("Graph of @swap")
    window.press("x")
    window.expect("Give values for %n")
    window.type("2\n")
    window.expect("Returns i32 2")
    window.press(*["period"] * 7)
    window.expect("at once: %a = 2, %b = 1, %i = 2")
    window.expect("[ %b, %loop ], with the value 2")

    window.press("ctrl+shift+c")
    window.expect("Figure copied")
    cli("export", *swap, "--step", 0, "--arg", 2, "--moment", 6, "-o", tmp_path / "a.svg")
    pasted = window.display.run(*OTHER_APP, "paste", "image/svg+xml")
    assert pasted == (tmp_path / "a.svg").read_bytes()

    window.press("Right", "ctrl+2")
    window.expect("Before: Returns i32 2.\nAfter: Returns i32 2.")
    window.click("Stop Running")
    window.expect_no("with the value")


def test_poison_and_a_mistyped_argument(start):
    window = start(CALLS, "-f", "overflow")
    window.expect("Graph of @overflow")
    window.press("x")
    window.type("127\n")
    window.expect("poison is born: %sum = add nsw")
    window.expect("undefined behaviour: br i1 %negative")
    window.press("x")
    window.type("<b>\n")
    window.expect("<b>")
    window.expect_no("with the value")


def test_a_lesson_opens_running_and_the_next_file_does_not(start):
    window = start("--lesson", "phi-runs")
    window.expect("Returns i32 6")
    window.press(*["period"] * 7)
    window.expect("at once: %b = 6, %a = 12")
    window.activate("open-example")
    window.expect("Graph of @pick")
    window.expect_no("Stop Running")
