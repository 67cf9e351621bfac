"""Two runs side by side, and reproducers of a step."""

import os
import shutil
from pathlib import Path
from typing import Any

import pytest
from support.programs import LLVM_VERSIONS, ROOT, cli
from test_window_stepping import choose_comparison

OTHER_LLVM, OTHER_PIPELINE, OTHER_FILE, BEFORE_EDIT = range(5, 9)


@pytest.fixture
def order(tmp_path: Path) -> Path:
    return Path(shutil.copy(ROOT / "tests/debugging/inputs/order.ll", tmp_path))


@pytest.mark.skipif(LLVM_VERSIONS != [22, 19], reason="it compares LLVM 22 and 19")
def test_a_key_goes_to_where_versions_and_pipelines_part(start: Any, order: Path) -> None:
    window = start(order.name, "-p", "instcombine")
    window.expect("Graph of")
    window.press("ctrl+2")
    choose_comparison(window, OTHER_LLVM)
    window.expect("1 lasting difference")
    window.press("bracketright")
    window.expect("1 of 1: instcombine · ")
    window.expect("LLVM 19: no rewrite here")
    window.press("ctrl+e")
    window.answer_dialog("^Export a Figure", "parting.svg")
    window.wait((order.parent / "parting.svg").exists, window.texts)
    figure = (order.parent / "parting.svg").read_text()
    assert "LLVM 19: no rewrite here" in figure and "llvm.scmp" in figure

    choose_comparison(window, OTHER_PIPELINE)
    window.click("Pipeline to compare with")
    window.type("instcombine,dce\n")
    window.expect("the rows of each function end alike")


def test_the_text_before_an_edit_outlasts_its_file(start: Any, order: Path) -> None:
    window = start(order.name, "-p", "instcombine", "-f", "share")
    window.expect_step(0, 1)
    order.write_text(order.read_text().replace("%total, 8", "%total, 7"))
    window.expect_title("No rewrites")
    window.press("ctrl+2")
    choose_comparison(window, BEFORE_EDIT)
    window.press("bracketright")
    window.expect("Before the edit: rewrite 1 of 1")
    window.expect("After the edit: no rewrite here")


def test_a_reduction_is_cancelled_and_leaves_nothing(start: Any, tmp_path: Path) -> None:
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    source = ROOT / "tests/debugging/inputs/till.ll"
    window = start(source, "-p", "sroa", "-f", "bill", env={"TMPDIR": str(scratch)})
    window.expect("Graph of")
    window.press("Right")
    window.expect_title(" Rewrite 1 of ")
    window.activate("reduce-step")
    window.answer_dialog("^Save the Reproducer", str(tmp_path / "small.ll"))
    window.wait(lambda: os.listdir(scratch))
    window.answer_question("^Reducing", "Escape")
    window.wait(lambda: not os.listdir(scratch))
    assert not (tmp_path / "small.ll").exists()


def test_another_file_and_those_that_have_no_result(start: Any, order: Path) -> None:
    other = order.with_name("other.ll")
    other.write_text(order.read_text().replace("%total, 8", "%total, 7"))
    order.with_name("junk.ll").write_text("define junk")
    window = start(order.name, "-p", "instcombine")
    window.expect("Graph of")
    window.press("ctrl+2")
    choose_comparison(window, OTHER_FILE)
    window.expect("choose a file")
    window.activate("compare-with-file")
    window.answer_dialog("^Open", str(other))
    window.expect("1 lasting difference")
    window.press("bracketright")
    window.expect("other.ll: no rewrite here")
    window.activate("compare-with-file")
    window.answer_dialog("^Open", str(order.with_name("junk.ll")))
    window.expect("junk.ll:1:")

    trace = order.with_name("cut.phitrace")
    cli("record", ROOT / "tests/debugging/inputs/till.ll", "-p", "O2", "-o", trace)
    trace.write_bytes(trace.read_bytes()[:-20])
    window.activate("compare-with-file")
    window.answer_dialog("^Open", str(trace))
    window.expect("cut short, so there is no result")
