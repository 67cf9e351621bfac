"""The template holds every text, and each translation is whole and fits its originals."""

import gettext
import io
import re
import subprocess
from xml.etree import ElementTree

import pytest
from support.programs import ROOT, run

PO = ROOT / "po"
TEMPLATE = PO / "phistep.pot"
TRANSLATIONS = sorted(PO.glob("*.po"))
each_translation = pytest.mark.parametrize("path", TRANSLATIONS, ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def updated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("po")
    assert run(PO / "update", folder).stderr == ""
    return folder


def read_pairs(path):
    """Each original with its translation. A plural's forms all go with its singular."""
    compiled = subprocess.check_output(["msgfmt", "--output-file=-", path])
    catalogue = gettext.GNUTranslations(io.BytesIO(compiled))._catalog
    return [(key if isinstance(key, str) else key[0], text) for key, text in catalogue.items()]


def find_mnemonic(label):
    return label.partition("_")[2][:1].lower()


def test_the_template_is_current(updated):
    assert (PO / "POTFILES").read_text() == (updated / "POTFILES").read_text(), "run po/update"
    for pair in (TEMPLATE, updated / TEMPLATE.name), (updated / TEMPLATE.name, TEMPLATE):
        result = run("msgcmp", "--use-untranslated", *pair, status=None)
        assert result.returncode == 0, f"run po/update\n{result.stderr}"


def test_german_is_complete():
    run("msgcmp", PO / "de.po", TEMPLATE)  # refuses missing, empty and fuzzy entries


def test_the_template_holds_each_kind_of_text(updated):
    places = re.findall("^#: .*", (updated / TEMPLATE.name).read_text(), re.MULTILINE)
    folders = ["src/app/", "src/cli/", "src/passes/", "src/worker/", "ui/", "data/lessons/"]
    folders += ["data/reasons/"]
    for source in folders + ["hooks.def", ".desktop", ".metainfo", ".gschema", ".mime"]:
        assert any(source in place for place in places), source


def test_the_template_has_no_date_address_or_checkout(updated):
    template = (updated / TEMPLATE.name).read_text()
    assert not re.search(r"\d{4}-\d\d-\d\d|<\S+@\S+>|^#:.* /", template, re.MULTILINE)


def test_each_translation_is_built():
    listed = re.findall(r"^[^#\s]+", (PO / "LINGUAS").read_text(), re.MULTILINE)
    assert sorted(listed) == [path.stem for path in TRANSLATIONS]


@each_translation
def test_msgfmt_has_no_complaint(path):
    assert run("msgfmt", "--check", "--output-file=/dev/null", path).stderr == ""


@each_translation
@pytest.mark.parametrize(
    "pattern",
    [
        r"\{\d\}",
        r"\{[a-z][\w.]*\}",
        r"(?<![\w-])--[a-z][a-z-]*",
        r"(?<!%)[%@][a-z]{3,}(?:\.[a-z]+)*",
    ],
    ids=["holes", "placeholders", "options", "names"],
)
def test_a_translation_keeps_what_is_not_language(path, pattern):
    pairs = [pair for pair in read_pairs(path) if re.search(pattern, " ".join(pair))]
    assert pairs
    for original, text in pairs:
        assert set(re.findall(pattern, text)) == set(re.findall(pattern, original)), text


@each_translation
def test_no_two_items_of_a_menu_share_a_mnemonic(path):
    texts = dict(read_pairs(path))
    menus = [menu for ui in ROOT.glob("ui/*.ui") for menu in ElementTree.parse(ui).iter("menu")]
    assert menus
    for menu in menus:
        originals = {label.text for label in menu.iterfind(".//attribute[@name='label']")}
        labels = [texts[each] for each in originals if "_" in each and each in texts]
        assert len(set(map(find_mnemonic, labels)) - {""}) == len(labels), labels


@each_translation
def test_the_mnemonics_that_are_listed_as_shortcuts_stay(path):
    texts = dict(read_pairs(path))
    listed = set(re.findall(r"&lt;Alt&gt;([a-z])<", (ROOT / "ui/shortcuts.ui").read_text()))
    labels = ["_Before the fix", "Go to _Fault", "Save _Reproducer…"]
    assert listed == {find_mnemonic(label) for label in labels}
    for label in labels:
        assert find_mnemonic(texts.get(label, label)) == find_mnemonic(label)
