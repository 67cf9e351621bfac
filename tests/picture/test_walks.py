"""`phistep-cli export --arg`: a function running, as a figure."""

import json
import xml.etree.ElementTree as ET

import pytest
from support.programs import cli
from test_export import EXAMPLES, marked, sides, texts

CALLS = EXAMPLES / "calls.ll"


@pytest.fixture
def walk(tmp_path):
    def write(function, *options, name="a.svg"):
        cli("export", CALLS, "-f", function, *options, "-o", tmp_path / name)
        return tmp_path / name

    return write


def values(panel, name="value"):
    """Without their signs."""
    return [text for group in marked(panel, name) for text in texts(group) if text not in "▸☠✗"]


def prose(path):
    return " ".join(texts(ET.parse(path).getroot()))


def test_phis_take_their_inputs_at_once(walk):
    path = walk("swap", "--arg", 3, "--moment", 6)
    (panel,) = sides(path)
    assert values(panel, "current") == ["2", "1", "2"]
    assert "from %loop, the PHIs take their inputs at once: %a = 2, %b = 1, %i = 2" in prose(path)
    assert "%n = 3" in prose(path)


def test_the_path_counts_its_edges(walk):
    (panel,) = json.loads(walk("swap", "--arg", 4, name="a.json").read_text())["panels"]
    taken = {(edge["from"], edge["to"]): edge["taken"] for edge in panel["edges"]}
    assert taken == {("entry", "loop"): 1, ("loop", "loop"): 3, ("loop", "exit"): 1}
    (panel,) = json.loads(walk("overflow", "--arg", 4, name="a.json").read_text())["panels"]
    assert [edge["to"] for edge in panel["edges"] if edge["taken"]] == ["above"]


def test_poison_shows_its_birth_and_its_harm(walk):
    path = walk("overflow", "--arg", 127)
    (panel,) = sides(path)
    assert values(panel) == ["poison", "poison", "UB"]
    assert (values(panel, "poison"), values(panel, "undefined")) == (["poison"], ["UB"])
    assert "Undefined behaviour" in prose(path) and "born in %sum" in prose(path)
    assert "→ UB" in walk("overflow", "--arg", 127, name="a.dot").read_text()


def test_both_sides_run(walk):
    path = walk("swap", "-p", "instsimplify", "--arg", 2)
    before, after = sides(path)
    assert len(values(before)) == len(values(after)) + 1
    assert "Before: Returns i32 2" in prose(path) and "After: Returns i32 2" in prose(path)


def test_vectors_lose_their_types(walk):
    (panel,) = sides(walk("lanes", "--arg", "<i8 1, i8 2>", "--arg", "poison"))
    assert values(panel)[0] == "<poison, 2>"


def test_a_series_has_a_figure_for_each_moment(walk, tmp_path):
    walk("overflow", "--arg", 1, "--series")
    figures = sorted(tmp_path.iterdir())
    assert [path.name for path in figures] == [f"a-0{moment}.svg" for moment in range(5)]
    assert "The call begins" in prose(figures[0]) and "Returns i8 2" in prose(figures[-1])


def test_a_long_call_is_cut_but_a_callee_is_one_row(walk, tmp_path):
    assert "Returns i32 2. The picture stops" in prose(walk("swap", "--arg", 20000))
    assert values(sides(walk("long", "--run"))[0]) == ["2", "2"]
    page = tmp_path / "a.html"
    refusal = cli("export", CALLS, "-f", "swap", "--arg", 20000, "-o", page, status=2)
    assert "moments is too large" in refusal.stderr


@pytest.mark.parametrize(
    "options, message",
    [(["--run"], "values for %n"), (["--arg", "1.5"], "1.5"), (["--moment", 1], "--arg")],
)
def test_mistakes_are_named(tmp_path, options, message):
    result = cli("export", CALLS, "-f", "swap", *options, "-o", tmp_path / "a.svg", status=2)
    assert message in result.stderr and not list(tmp_path.iterdir())
