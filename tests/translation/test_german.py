"""What a German user reads, in a locale that the test makes for itself."""

import json
import re

import pytest
from support.display import Display, Window
from support.programs import BUILD, CLI, ROOT, cli, run

PICK = ROOT / "data/examples/pick.ll"
LESSONS = [path for end in ("ll", "c", "cpp") for path in ROOT.glob(f"data/lessons/*.{end}")]
PHI_TYPES = ("-p", "explain-phi-types")
REASON = "Ein Netz ist eine Gruppe von PHIs"
NOTE = "also ist %area invariant"


@pytest.fixture(scope="module")
def locale(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    run("localedef", "--inputfile=de_DE", "--charmap=UTF-8", folder / "de_DE.UTF-8")
    return {"LOCPATH": str(folder), "LC_ALL": "de_DE.UTF-8", "LANGUAGE": "de"}


@pytest.fixture(scope="module")
def german(locale):
    def run_in_german(*arguments, program=CLI, **options):
        return run("env", *map("=".join, locale.items()), program, *arguments, **options)

    return run_in_german


def parse(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def read_notes(result):
    return {step["step"]: step["note"] for step in parse(result) if "note" in step}


def without_prose(step):
    return {key: key in ("summary", "why", "note") or value for key, value in step.items()}


def test_a_reason(german):
    printed = german("steps", PICK, *PHI_TYPES).stdout
    assert "Netz von %word finden" in printed and REASON in printed


def test_a_refusal_of_the_worker(german):
    refusal = german("steps", PICK, "-p", "mem2rg", status=2).stderr
    assert "Unbekannter Pass „mem2rg“. Meinten Sie „mem2reg“?" in refusal


def test_a_lesson(german):
    printed = german("lessons", "--run", "licm").stdout
    assert printed.startswith("Heraus aus der Schleife\n") and NOTE in printed


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_each_note_is_translated_and_stays_with_its_step(german, lesson):
    has_bug = " BUG-PASSES:" in lesson.read_text()
    for variant in [[], ["--before-fix"]][: 1 + has_bug]:
        command = ("lessons", "--json", "--run", lesson.stem, *variant)
        english = cli(*command, status=None)
        notes = read_notes(german(*command, status=english.returncode))
        originals = read_notes(english)
        assert notes and notes.keys() == originals.keys()
        assert not notes.items() & originals.items()


def test_a_trace_is_read_in_the_language_of_its_reader(german, tmp_path):
    cli("record", PICK, *PHI_TYPES, "-o", tmp_path / "english.phitrace")
    german("record", PICK, *PHI_TYPES, "-o", tmp_path / "german.phitrace")
    assert REASON in german("steps", tmp_path / "english.phitrace").stdout
    assert "A web is a group of PHIs" in cli("steps", tmp_path / "german.phitrace").stdout


def test_json_differs_only_in_its_sentences(german):
    command = ("steps", "--json", PICK, "-p", "instcombine")
    translated, original = parse(german(*command)), parse(cli(*command))
    assert translated != original
    assert list(map(without_prose, translated)) == list(map(without_prose, original))


@pytest.mark.parametrize("ending", ["svg", "html", "dot", "json"])
def test_a_figure_is_german_but_has_no_decimal_commas(german, tmp_path, ending):
    figure = tmp_path / f"figure.{ending}"
    german("export", PICK, *PHI_TYPES, "--step", 1, "-o", figure)
    text = figure.read_text()
    assert json.loads(text) if ending == "json" else "Netz von %word finden" in text
    assert not re.search(r'(="|: )-?\d+,\d', text)


def test_an_installation_that_was_moved(german, tmp_path):
    run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", tmp_path)
    (program,) = tmp_path.rglob("bin/phistep-cli")
    assert REASON in german("steps", PICK, *PHI_TYPES, program=program).stdout

    (catalogue,) = tmp_path.rglob("de/LC_MESSAGES/phistep.mo")
    catalogue.unlink()
    assert REASON not in german("steps", PICK, *PHI_TYPES, program=program).stdout


@pytest.mark.parametrize(
    "ending, text",
    [
        ("desktop", "Comment[de]=LLVM-Passes"),
        ("metainfo.xml", '<summary xml:lang="de">LLVM-Passes'),
        ("xml", '<comment xml:lang="de">Phistep-Aufzeichnung'),
    ],
)
def test_the_files_for_the_desktop(ending, text):
    assert text in (BUILD / f"data/org.phistep.Phistep.{ending}").read_text()


def test_the_window(locale, tmp_path):
    display = Display(tmp_path)
    try:
        window = Window(display, tmp_path, "--lesson", "licm", "--step", 1, env=locale)
        try:
            window.expect_title("Umformung 1 von ")
            for text in ("Hauptmenü", "%area nach %entry hochziehen", NOTE):
                window.expect(text)
        finally:
            window.close()
    finally:
        display.close()


def test_steps_match_in_english_too(german):
    def find(program, words):
        found = parse(program("steps", "--json", PICK, *PHI_TYPES, "--match", words))
        return [step["step"] for step in found]

    assert find(german, "Find the web") == find(cli, "Find the web") != []
    assert find(german, "Netz finden") != find(cli, "Netz finden")
