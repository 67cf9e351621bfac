"""Editing in place: the graph follows, and no edit is lost without a question."""

import pytest
from samples import TWO_PASSES, VECTOR_LOOP
from support.display import PATIENCE
from support.programs import llvm, steps

ADDED = "; added\n"


@pytest.fixture
def edited(start, tmp_path):
    """A window with an unsaved edit, and its file."""
    source = tmp_path / "two.ll"
    source.write_text(TWO_PASSES)
    window = start("two.ll")
    window.edit("ctrl+End", text=ADDED)
    window.expect_title("two.ll • ")
    return window, source


def test_graph_follows_the_edited_function_and_errors_have_their_line(start, tmp_path):
    source = tmp_path / "two.ll"
    source.write_text(TWO_PASSES.replace("ret void", "ret"))
    window = start("two.ll", "-p", "instsimplify")
    window.click("Edit")
    window.expect("Line 6: ")
    window.press("Up", "End")
    window.type(" void")
    window.expect_title("@idle – No rewrites")
    window.expect_no("Line 6: ")
    window.press("ctrl+f")
    window.type("@idle")
    window.wait(lambda: window.caret("Source text") == TWO_PASSES.index("@idle"))
    window.press("Escape")
    window.type("@busy")
    window.expect_title("@busy – No rewrites")
    window.press("End")
    window.type("\n%nothing = add i1 0, 0")
    window.expect_title("@busy – Rewrite 0 of 1 ")
    window.press("ctrl+s")
    window.expect_title("two.ll – ")
    assert len(steps(source, "-f", "busy", "-p", "instsimplify")) == 1


def test_saving_keeps_encoding_line_ends_and_links(start, tmp_path):
    def encode(text):
        return b"\xff\xfe" + text.replace("\n", "\r\n").encode("utf-16-le")

    (tmp_path / "real.ll").write_bytes(encode("; café" + TWO_PASSES))
    (tmp_path / "link.ll").symlink_to("real.ll")
    window = start("link.ll")
    window.edit("ctrl+End", text=ADDED)
    window.press("ctrl+s")
    expected = encode("; café" + TWO_PASSES + ADDED)
    window.wait(lambda: (tmp_path / "real.ll").read_bytes() == expected)
    assert (tmp_path / "link.ll").is_symlink()


def test_every_way_out_asks_first(edited, tmp_path):
    window, source = edited
    uri = (tmp_path / "pick.ll").as_uri()
    for leave in (
        lambda: window.press("ctrl+q"),
        lambda: window.press("ctrl+w"),
        lambda: window.press("ctrl+r"),
        lambda: window.activate("open-example"),
        lambda: window.activate("open-uri", "(ss)", (uri, "")),  # a dialog, a drop or a lesson
        lambda: window.activate("open-text", "(says)", ("pasted.ll", b"", "")),
    ):
        leave()
        window.answer_question("^Save the Edits", "Escape")
    assert window.contents("Source text") == TWO_PASSES + ADDED
    window.activate("open-uri", "(ss)", (uri, ""))
    window.answer_question("^Save the Edits", "alt+d")
    window.expect_title("pick.ll – ")
    window.wait(lambda: window.contents("Source text") == (tmp_path / "pick.ll").read_text())
    assert source.read_text() == TWO_PASSES


def test_a_failed_save_keeps_the_window_and_a_good_one_lets_it_close(edited, tmp_path):
    window, source = edited
    source.unlink()
    source.mkdir()
    window.press("ctrl+q")
    window.answer_question("^Save the Edits", "Return")
    window.expect("Cannot write two.ll")
    window.answer_question("^Not Saved", "Return")
    source.rmdir()
    window.press("ctrl+q")
    window.focus("^Save the Edits")
    window.press("Return")
    window.process.wait(PATIENCE)
    assert source.read_text() == TWO_PASSES + ADDED


def test_a_file_that_changes_on_disk_takes_neither_side_unasked(edited):
    window, source = edited
    source.write_text(VECTOR_LOOP)
    window.expect("The file has changed on disk")
    window.press("ctrl+s")
    window.answer_question("^Overwrite", "Return")
    assert source.read_text() == VECTOR_LOOP
    assert window.contents("Source text") == TWO_PASSES + ADDED
    window.press("ctrl+s")
    window.answer_question("^Overwrite", "alt+o")
    window.expect_title("two.ll – ")
    assert source.read_text() == TWO_PASSES + ADDED
    source.write_text(VECTOR_LOOP)
    window.wait(lambda: window.contents("Source text") == VECTOR_LOOP)
    window.expect_title("@hold")


def test_bitcode_is_edited_as_a_copy(start, tmp_path):
    llvm("llvm-as", tmp_path / "pick.ll", "-o", tmp_path / "code.bc")
    window = start("code.bc")
    window.expect_title("@pick")
    window.press("ctrl+4")
    window.click("Edit a Copy of Its IR")
    window.expect_title("code.ll – @pick")
    window.wait(lambda: "define" in window.contents("Source text"))


def test_closing_straight_after_saving_waits_for_it(edited):
    window, source = edited
    window.press("ctrl+s", "ctrl+w")
    window.process.wait(PATIENCE)
    assert source.read_text() == TWO_PASSES + ADDED
