"""Figures and text from the window."""

import pytest
from samples import GRAPH, OTHER_APP, PHI_TYPES, VECTOR_LOOP
from support.programs import cli


def test_export_writes_the_figure_of_the_cli(pick, tmp_path):
    window, expected = pick
    window.press("End", "ctrl+e")
    window.answer_dialog("^Export", "a&b.svg")
    window.expect("Exported a&b.svg")
    reference = tmp_path / "cli.svg"
    arguments = ["-f", "pick", *PHI_TYPES, "--step", len(expected), "-o", reference]
    cli("export", tmp_path / "pick.ll", *arguments)
    assert (tmp_path / "a&b.svg").read_text() == reference.read_text()
    window.press("ctrl+shift+c")
    window.expect("Figure copied")
    assert window.display.run(*OTHER_APP, "paste", "image/svg+xml") == reference.read_bytes()


def test_double_click_folds_a_loop_in_exports_too(start, tmp_path):
    (tmp_path / "hold.ll").write_text(VECTOR_LOOP)
    window = start("hold.ll")
    window.expect("Graph of @hold")
    window.point_at(GRAPH)
    window.display.xdotool("click", "--repeat", 2, "--delay", 30, 1)
    window.press("ctrl+shift+c")
    window.expect("Figure copied")
    figure = window.display.run(*OTHER_APP, "paste", "image/svg+xml")
    assert b"ret" in figure and b"icmp" not in figure


def test_export_a_series_near_the_change(pick, tmp_path):
    window, expected = pick
    window.press("ctrl+e")
    window.focus("^Export")
    for choice in ("Series", "Near the change", "Export"):
        window.click(choice)
    window.expect("Exported pick.svg as a series")
    assert len(list(tmp_path.glob("pick-*.svg"))) == len(expected) + 1


def test_a_series_replaces_no_file_that_the_dialog_did_not_ask_about(pick, tmp_path):
    window, _ = pick
    (tmp_path / "pick-03.svg").write_text("mine")
    window.press("ctrl+e")
    window.focus("^Export")
    for choice in ("Series", "Export"):
        window.click(choice)
    window.wait(lambda: any("replace pick-03.svg" in text for text in window.texts()), window.texts)
    assert [path.read_text() for path in tmp_path.glob("pick-*.svg")] == ["mine"]


@pytest.mark.parametrize("keys, dialog", [("ctrl+shift+t", "^Save the"), ("ctrl+e", "^Export")])
def test_nothing_is_written_over_the_input(pick, tmp_path, keys, dialog):
    window, _ = pick
    text = (tmp_path / "pick.ll").read_text()
    (tmp_path / "link.svg").symlink_to("pick.ll")
    window.press(keys)
    window.focus(dialog)
    window.press("ctrl+a")
    window.type("link.svg\n")
    window.wait(lambda: window.find("Replace"), window.texts)
    window.press("alt+r")
    window.wait(lambda: not window.find_window(dialog), window.texts)
    window.expect("written over its own input")
    assert (tmp_path / "pick.ll").read_text() == text


def test_the_next_export_starts_from_the_last_format(pick):
    window, _ = pick
    window.press("Right", "ctrl+e")
    window.answer_dialog("^Export", "first.pdf")
    window.expect("Exported first.pdf")
    window.press("Right", "ctrl+e")
    window.focus("^Export")
    window.press("Return")
    window.expect("Exported pick-2.pdf")


def test_text_and_compare_views(pick, tmp_path):
    window, expected = pick
    shown = cli("show", tmp_path / "pick.ll", "-f", "pick", *PHI_TYPES).stdout
    deleted = "  " + expected[-1]["edits"][-1]["text"]
    window.press("ctrl+3", "End")
    window.wait(lambda: {*shown.strip().splitlines(), deleted} <= set(window.texts()), window.texts)
    window.press("ctrl+c")
    copied = window.display.run(*OTHER_APP, "paste", "text/plain;charset=utf-8")
    assert copied.decode().strip() == shown.strip()
    window.press("ctrl+2")
    window.expect(f"against rewrite {len(expected)}")
