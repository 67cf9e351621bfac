"""Lessons in the window."""

import json

import pytest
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
    closing = lessons[0]["introduction"].split("\n")[-1]
    window = start()
    window.wait(lambda: {lesson["title"] for lesson in lessons} <= set(window.texts()))
    window.click(lessons[1]["title"])
    window.expect_title(f"{lessons[1]['name']}.ll")
    window.expect(lessons[1]["introduction"])
    window.press("F1")
    window.expect(lessons[2]["title"])
    window.press("Return")
    window.expect(closing)
    window.expect("The lesson has a note on this rewrite")
    window.click("Next Note")
    window.expect_no(closing)
    window.press("shift+n")
    window.expect(closing)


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


def write_note(window, text, title=None):
    window.press("ctrl+shift+n")
    window.focus("^Write a Note")
    window.press("ctrl+a", "BackSpace")
    window.type(text)
    if title:
        window.press("alt+t", "ctrl+a")
        window.type(title)
    window.answer_question("^Write a Note", "ctrl+Return")


def read_notes(path):
    printed = cli("lessons", "--run", path, "--json").stdout.splitlines()
    return {step["step"]: step["note"] for step in map(json.loads, printed) if "note" in step}


@pytest.mark.parametrize(
    "name, code",
    [("mine.ll", TWO_PASSES), ("mine.c", "int same(int x) { int y = x; return y + 0; }")],
    ids=["ir", "c"],
)
def test_notes_make_a_file_a_lesson_and_stay_comments(start, tmp_path, name, code):
    path = tmp_path / name
    path.write_text(code)
    note = "RUN: opt -O2 END. */\n\n```\nSTEP: #last\n  RUN\\: x\n```\n\nLast \\"
    window = start(name, "-p", "mem2reg,instcombine", "--step", "2")
    window.expect_title(" Rewrite 2 of ")
    window.expect_no("Cancel")
    write_note(window, note, title="My title")
    window.expect("STEP: #last\n  RUN\\: x\n\nLast")
    window.expect_title(f"{name} • ")
    assert " Rewrite 2 of " in window.title() and path.read_text() == code
    window.press("Left")
    write_note(window, "Gone soon.")
    write_note(window, "")
    window.expect_no("Gone soon.")
    write_note(window, "A draft.")
    write_note(window, "First.")
    window.press("Home")
    write_note(window, "Welcome.", title="A better title")
    window.expect("A better title")
    window.press("n")
    window.expect("First.")
    window.press("ctrl+s")
    window.expect_title(f"{name} – ")
    saved = path.read_text()
    assert saved.startswith(code) and "RUN:" not in saved and "END." not in saved
    assert read_notes(path) == {1: "First.", 2: note}
    assert cli("lessons", "--run", path).stdout.startswith("A better title\n\nWelcome.\n")


def test_a_note_stays_with_its_function(start, tmp_path):
    path = tmp_path / "mine.c"
    path.write_text("int same(int x) { return x; }\n")
    window = start("mine.c", "-p", "mem2reg", "--step", "1")
    window.expect_title(" Rewrite 1 of ")
    window.expect_no("Cancel")
    write_note(window, "Mine.")
    window.press("ctrl+s")
    window.expect_title("mine.c – ")
    path.write_text("int twin(int x) { return x; }\n" + path.read_text())
    printed = map(json.loads, cli("lessons", "--run", path, "--json").stdout.splitlines())
    assert [step["function"] for step in printed if "note" in step] == ["same"]


@pytest.mark.parametrize(
    "encoding, line_end", [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("latin-1", "\n")]
)
def test_a_note_is_saved_as_the_file_was(start, tmp_path, encoding, line_end):
    path = tmp_path / "mine.c"
    code = f"// HACK: für später{line_end}int same(int x) {{ return x; }}{line_end}"
    path.write_bytes(code.encode(encoding))
    window = start("mine.c", "-p", "mem2reg", "--step", "1")
    window.expect_title(" Rewrite 1 of ")
    window.expect_no("Cancel")
    window.press("ctrl+shift+n")
    window.focus("^Write a Note")
    window.set_contents("The note’s text", "Größe.")
    window.answer_question("^Write a Note", "ctrl+Return")
    window.press("ctrl+s")
    window.expect_title("mine.c – ")
    saved = path.read_bytes()
    assert saved.startswith(code.encode(encoding))
    assert saved.decode(encoding).endswith(f"//   Größe.{line_end}")
    assert read_notes(path) == {1: "Größe."}


def test_a_note_outlasts_a_change_on_disk(start, tmp_path):
    path = tmp_path / "mine.ll"
    path.write_text(TWO_PASSES)
    window = start("mine.ll", "-p", "mem2reg", "--step", "1")
    window.expect_title(" Rewrite 1 of ")
    window.expect_no("Cancel")
    window.press("ctrl+shift+n")
    window.focus("^Write a Note")
    window.type("Mine.")
    changed = "; LESSON: Theirs\n; PASSES: mem2reg\n; STEP: #last\n;   Last.\n" + TWO_PASSES
    path.write_text(changed)
    window.expect("The lesson has a note on this rewrite")
    window.answer_question("^Write a Note", "ctrl+Return")
    window.press("ctrl+s")
    window.expect_title("mine.ll – ")
    assert path.read_text().startswith(changed)
    assert list(read_notes(path).values()) == ["Mine.", "Last."]


def test_a_note_on_another_pipeline_is_refused_before_it_is_typed(start):
    window = start("--lesson", "mem2reg", "-p", "sroa")
    window.expect("Press → for the first rewrite")
    window.expect_no("Cancel")
    window.press("ctrl+shift+n")
    window.expect("Notes belong to the lesson’s own pipeline")
