"""Lessons in the window."""

import json

from samples import TWO_PASSES
from support.programs import APP, BUILD, cli, run

OWN = """; LESSON: Mine <&>
; PASSES: mem2reg,instcombine
; INTRO:
;   Look <b>here</b>.
; STEP: pass:instcombine
;   Adding zero does nothing.
; STEP: pass:never-run
;   Lost.
"""


def test_start_page_lists_every_lesson_and_notes_lead_through_one(start):
    lessons = [json.loads(line) for line in cli("lessons", "--json").stdout.splitlines()]
    window = start()
    window.wait(lambda: {lesson["title"] for lesson in lessons} <= set(window.texts()))
    window.click(lessons[1]["title"])
    window.expect_title(f"{lessons[1]['name']}.ll")
    window.expect(lessons[1]["introduction"])
    window.press("F1")
    window.expect(lessons[2]["title"])
    window.press("Return")
    window.expect(lessons[0]["introduction"])
    window.expect("The lesson has a note on this rewrite")
    window.click("Next Note")
    window.expect_no(lessons[0]["introduction"])
    window.press("shift+n")
    window.expect(lessons[0]["introduction"])


def test_own_lesson_shows_its_notes_in_a_presentation(start, tmp_path):
    (tmp_path / "mine.ll").write_text(OWN + TWO_PASSES)
    window = start("mine.ll")
    window.expect("Look <b>here</b>.")
    window.expect("mine.ll:7:1: no step fits this note")
    window.press("F5", "n")
    window.expect("Adding zero does nothing.")
    assert not {"Edits", "Checks", "Timeline", "Filter"} & set(window.texts())
    window.press("Left")
    window.expect_no("Adding zero does nothing.")


def test_an_installed_lesson_is_saved_as_a_copy_that_is_listed(start, tmp_path):
    installed = BUILD / "data/lessons/mem2reg.ll"
    text = installed.read_text()
    window = start("--lesson", "mem2reg")
    window.edit("ctrl+Home", "End", text=" again")
    title = text.splitlines()[0].removeprefix("; LESSON: ") + " again"
    window.expect(title)
    window.press("ctrl+s")
    window.answer_dialog("^Save As", "mine.ll")
    window.expect_title("mine.ll – ")
    assert installed.read_text() == text
    assert title in (tmp_path / ".data/phistep/lessons/mine.ll").read_text()


def test_an_unknown_lesson_is_refused():
    assert "no lesson “absent”" in run(APP, "--lesson", "absent", status=2).stderr
