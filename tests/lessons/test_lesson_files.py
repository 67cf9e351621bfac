"""Writing a lesson of one's own: the format, its mistakes, the user's folder and translation."""

import json
import shlex

import pytest
from support.programs import ROOT, cli, run, steps

HEAD = "; LESSON: Dead code\n; PASSES: dce\n"
IR = """
define i32 @f(i32 %x) {
  %a = add i32 %x, 1
  %b = mul i32 %x, 3
  %c = or i32 %x, 4
  ret i32 %x
}
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my lesson é.ll"


def notes_of(path, *flags):
    lines = cli("lessons", "--run", path, "--json", *flags).stdout.splitlines()
    return {step["step"]: step["note"] for step in map(json.loads, lines) if "note" in step}


def listing(**options):
    return [json.loads(line) for line in cli("lessons", "--json", **options).stdout.splitlines()]


@pytest.mark.parametrize(
    "anchor, step",
    [
        ("edit:erase", 1),
        ("edit:erase #2", 2),
        ("edit:erase #last", 3),
        ("edit:erase op:mul", 2),
        ("edit:erase value:%c", 3),
        ("#last", 3),
    ],
)
def test_a_note_finds_its_step(path, anchor, step):
    path.write_text(f"{HEAD}{IR}; STEP: {anchor}\n;   Here.\n")
    assert notes_of(path) == {step: "Here."}


def test_a_note_follows_its_step_when_the_input_changes(path):
    longer = IR.replace("  %a = ", "  %first = sub i32 %x, 0\n  %a = ")
    path.write_text(f"{HEAD}{longer}; STEP: edit:erase op:mul\n;   Here.\n")
    assert notes_of(path) == {3: "Here."}


def test_paragraphs_and_what_ends_a_note(path):
    path.write_text(
        f'{HEAD}; RUN: opt\n; STEP: #last\n;   a < "b"\n;\t& 100%s\n;\n;   NEXT: two\n;\n'
        f"; A comment.\n;   More of it.\n; STEP: #last\n;   Three\n\n;   Apart.\n{IR}; CHECK: x\n"
    )
    assert notes_of(path) == {3: 'a < "b" & 100%s\n\nNEXT: two\n\nThree'}


def test_notes_of_each_run(path):
    notes = "".join(f"; {key}STEP: #last\n;   {key}x\n" for key in ["", "FIX-", "BUG-"])
    path.write_text(f"{HEAD}; BUG-PASSES: dce,adce\n{notes}{IR}")
    assert notes_of(path) == {3: "x\n\nFIX-x"}
    assert notes_of(path, "--before-fix") == {3: "x\n\nBUG-x"}


def test_no_break_spaces_indent(path):
    path.write_text(f"{HEAD}{IR}; STEP: op:mul\n;   One\n;\xa0\xa0\xa0two\n")
    assert notes_of(path) == {2: "One two"}


def test_however_it_is_saved(path, as_really_saved):
    path.write_bytes(as_really_saved(f"{HEAD}{IR}; STEP: op:mul #last\n;   Déjà\n;   vu\n"))
    assert notes_of(path) == {2: "Déjà vu"}


@pytest.mark.parametrize(
    "text, line, message",
    [
        ("; PASSES: dce\n", 1, "LESSON"),
        ("\n; LESSON: x\n", 2, "PASSES"),
        ("; LESSON:\n; PASSES: dce\n", 1, "LESSON is empty"),
        (HEAD + "; PASSES: dce\n", 3, "given twice"),
        (HEAD + "; STPE: op:add\n;   x\n", 3, "unknown field STPE"),
        (HEAD + "; ORDER: first\n", 3, "whole number"),
        (HEAD + "\n; STEP: op:add\n; Not indented.\n", 4, "no text"),
        (HEAD + "; STEP: #2\n;   By number.\n", 3, "named by words"),
        (HEAD + "; STEP: op:add #0\n;   x\n", 3, "named by words"),
        (HEAD + "; STEP:\n;   x\n", 3, "named by words"),
        pytest.param(HEAD + "; STEP: #last\n;   x\n" * 201, 403, "at most 200", id="many"),
        (HEAD + "; BUG-STEP: op:add\n;   x\n", 3, "needs a BUG-PASSES"),
        (HEAD + "; STEP: op:load\n;   x\n", 3, "no step fits"),
        (HEAD + "; STEP: edit:erase #4\n;   x\n", 3, "no step fits"),
        (HEAD + "; STEP: #fault\n;   x\n", 3, "no step fits"),
        ("; LESSON: x\n; PASSES: dce,\n;   function(dot-cfg)\n", 2, "cannot run “dot-cfg”"),
    ],
)
def test_a_mistake_has_its_line(path, text, line, message):
    path.write_text(text + IR)
    complaint = cli("lessons", "--run", path, status=2).stderr
    assert complaint.startswith(f"{path}:{line}:1: ") and message in complaint


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["--run", "nonsense"], "no lesson or file"),
        (["--run", "gvn", "--before-fix"], "not about a bug"),
        (["--run", "gvn", "-p", "dce"], "its own pipeline"),
        (["--before-fix"], "goes with --run"),
    ],
)
def test_bad_usage(arguments, message):
    assert message in cli("lessons", *arguments, status=2).stderr


def test_own_lessons_are_listed_and_replace_their_namesakes(own_lessons):
    shipped = [entry["name"] for entry in listing()]
    (own_lessons / "gvn.ll").write_text(HEAD + "; ORDER: 1\n" + IR)
    (own_lessons / "it's mine.ll").write_text(HEAD + IR)
    (own_lessons / "broken.ll").write_text(HEAD + "; ORDER: x\n" + IR)
    (own_lessons / "notes.txt").write_text("Not a lesson.")

    lessons = listing(status=2)
    shipped.remove("gvn")
    assert [entry["name"] for entry in lessons] == ["gvn", *shipped, "it's mine"]
    assert "broken.ll:3:1: " in cli("lessons", status=2).stderr
    assert cli("lessons", "--run", "gvn").stdout.startswith("Dead code\n")
    assert "Delete %a" in cli(*shlex.split(lessons[-1]["command"])[1:]).stdout


def test_the_list_gives_a_command_for_each_run():
    lines = cli("lessons").stdout.splitlines()
    commands = [shlex.split(line) for line in lines if line.startswith(" ")]
    assert len(commands) == 20
    for command in commands:
        assert steps(*command[2:], status=None)


def test_the_template_has_the_texts_as_they_are_looked_up(tmp_path):
    folder = ROOT / "data/lessons"
    template = run(folder / "extract-texts", *folder.glob("*.[lc]*")).stdout
    run("msgfmt", "--check-format", "-o", tmp_path / "none.mo", "-", stdin=template)
    extracted = {json.loads(line[6:]) for line in template.splitlines() if line.startswith("msgid")}

    texts = {""}
    for entry in listing():
        texts |= {entry["title"], entry["introduction"], entry["part"]}
        for flags in [[], ["--before-fix"]][: 2 if entry["before_fix_pipeline"] else 1]:
            printed = cli("lessons", "--run", entry["name"], "--json", *flags, status=None).stdout
            texts |= {json.loads(line).get("note", "") for line in printed.splitlines()}
    assert extracted == texts


def test_the_example_in_the_manual(path):
    page = (ROOT / "docs/lessons.md").read_text()
    path.write_text(page.split("```llvm\n")[1].split("````")[0])
    assert len(notes_of(path)) == 2


def test_a_code_block_keeps_its_lines_everywhere(tmp_path):
    path = tmp_path / "code.c"
    path.write_text(
        "// LESSON: Code\n// PASSES: mem2reg\nint same(int x) { return x; }\n// STEP: #last\n"
        "//   As\n//   in:\n//   ```c\n//   if (a < b)\n//\n//     go();\n//   ```\n//   Done.\n"
    )
    note = "As in:\n\n```\nif (a < b)\n\n  go();\n```\n\nDone."
    last = cli("lessons", "--run", path, "--json").stdout.splitlines()[-1]
    assert json.loads(last)["note"] == note
    printed = cli("lessons", "--run", path).stdout
    assert "|     if (a < b)\n    |     \n    |       go();\n" in printed and "```" not in printed
    cli("export", path, "-p", "mem2reg", "-o", tmp_path / "code.svg")
    figure = (tmp_path / "code.svg").read_text().replace("\xa0", " ")
    assert ">if (a &lt; b)<" in figure and ">  go();<" in figure and "```" not in figure


def test_the_list_is_a_course_in_parts(own_lessons):
    (own_lessons / "mine.ll").write_text("; LESSON: Mine\n; PASSES: dce\n")
    lines = cli("lessons").stdout.splitlines()
    starts = [(line, lines[i + 1].split()[0]) for i, line in enumerate(lines) if line[:1] == "#"]
    assert starts == [
        ("# SSA form", "mem2reg"),
        ("# Optimizing", "simplifycfg"),
        ("# The back end", "out-of-ssa"),
        ("# Bugs in real passes", "coro-split"),
        ("# Other lessons", "mine"),
    ]
