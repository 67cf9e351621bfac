"""Does the graph's jobs with real keys and clicks, and reads it as a screen reader does."""

import re

import pytest
from samples import GRAPH, OTHER_APP, PHI_TYPES, chain
from support.display import ACCESSIBLE, FOCUSED
from support.programs import ROOT

SHAPES = ROOT / "tests/picture/examples/shapes.ll"
BORDER = 5  # of the window, which AT-SPI leaves out of its coordinates
HALO, LIVE, FOUND, DELETED = "b3d1f7", "26a269", "f9f06b", "fde3e3"
PHI = "%x = phi i32 [ 0, %row ], [ %x.next, %cell.end ]"
ADD = "%x.next = add i32 %x, 1"


def has_colour(window, colour):
    return bytes.fromhex(colour) * 3 in window.pixels(GRAPH)


def spoken(window):
    """The name of the row that has the focus."""
    for _, child in window.ask(window.find(GRAPH).path, ACCESSIBLE, "GetChildren")[:1]:
        if window.ask(child, ACCESSIBLE, "GetState")[0] & FOCUSED:
            return next(window.widgets(child)).name
    return None


def press_to(window, keys, expected):
    window.press(*keys.split())
    window.wait(lambda: spoken(window) == expected, lambda: (expected, spoken(window)))


def point_at_word(window, row, word):
    """Rows are set on a grid of 8 by 20, after a margin of 26."""
    _, _, width, height = window.wait(lambda: window.extents(re.escape(row)), window.texts)
    x = (26 + 8 * (row.index(word) + len(word) / 2)) * height / 20
    window.point_at(re.escape(row), (x + BORDER) / width, 0.5 + BORDER / height)


@pytest.fixture
def grid(start):
    window = start(SHAPES, "-f", "grid")
    window.expect(PHI)
    return window


def test_pointing_shows_uses_and_a_phi_input_its_edge(grid):
    assert {"Block %cell, loop header", "Block %entry", ADD} <= set(grid.texts())
    assert not has_colour(grid, HALO)
    plain = grid.pixels(re.escape(PHI))
    point_at_word(grid, PHI, " 0,")
    grid.wait(lambda: has_colour(grid, HALO))
    point_at_word(grid, ADD, " %x,")
    grid.wait(lambda: not has_colour(grid, HALO) and grid.pixels(re.escape(PHI)) != plain)
    grid.expect_no("used in")
    grid.display.xdotool("click", 1)
    grid.expect("%x, used in 1 row")
    grid.click(GRAPH, 0.05, 0.5)
    grid.expect_no("used in")


def test_keys_reach_blocks_rows_operands_and_uses(grid):
    press_to(grid, "ctrl+Down", "Block %entry")
    press_to(grid, "alt+Down alt+Down", "Block %cell, loop header")
    press_to(grid, "ctrl+Down", PHI)
    press_to(grid, "ctrl+Right ctrl+Right", "Operand %x.next, on the edge from %cell.end")
    grid.wait(lambda: has_colour(grid, HALO))
    press_to(grid, "Return", ADD)
    grid.expect("%x.next, used in 2 rows")
    press_to(grid, "shift+u", "Operand %x.next")
    press_to(grid, "ctrl+Left", "%more = icmp ult i32 %x.next, %columns")
    press_to(grid, "ctrl+Right ctrl+Right Return", "Operand %columns")
    grid.expect("%columns, used in 1 row")


def test_overlays_have_a_legend(grid):
    grid.choose("Overlays", ".*Where the Value Is Live.*")
    grid.expect("select a value to see where it is live")
    assert not has_colour(grid, LIVE)
    point_at_word(grid, ADD, "add")
    grid.display.xdotool("click", 1)
    grid.expect("%x.next, used in 2 rows    ┃ where it is live")
    grid.wait(lambda: has_colour(grid, LIVE))
    grid.press("d", "r", "l")
    grid.expect("● %cell.end    ▲△ dominate it    ▽ dominated by it    ◆ 3 blocks in its frontier")
    grid.wait(lambda: not has_colour(grid, LIVE))
    grid.press("d", "r")
    grid.expect_no("● %cell.end")


def test_find_goes_into_a_folded_loop(grid):
    press_to(grid, "ctrl+Down alt+Down f", "Block %row, folded loop")
    grid.expect_no(ADD)
    grid.press("slash")
    grid.type("X.NEXT")
    grid.expect("1 of 3")
    grid.expect(ADD)
    grid.wait(lambda: has_colour(grid, FOUND))
    grid.press("Return", "Return")
    grid.expect("3 of 3")
    grid.press("ctrl+shift+g")
    grid.expect("2 of 3")
    press_to(grid, "Escape", ADD)
    grid.wait(lambda: not has_colour(grid, FOUND))


def test_find_scrolls_to_a_match_and_nothing_covers_the_picture(start, tmp_path):
    (tmp_path / "chain.ll").write_text(chain(150))
    window = start("chain.ll")
    window.expect("%v0 = add i32 %x, 0")
    x, y, width, height = window.extents(GRAPH)
    assert window.wait(lambda: window.extents("Minimap"))[0] >= x + width
    assert window.extents("Zoom In")[1] >= y + height
    window.press("ctrl+shift+f")
    window.type("%v140 =")
    window.expect("Block %b140")
    window.type("=")
    window.expect("0 matches")


def test_find_reaches_what_is_far_from_the_change(start, tmp_path):
    (tmp_path / "chain.ll").write_text(chain(12))
    window = start("chain.ll", "-p", "instcombine", "--step", 1)
    window.expect("Block %b2")
    window.activate("near")
    window.expect_no("Block %b2")
    window.press("slash")
    window.type("%v9 =")
    window.expect("%v9 = add i32 %x, 0")


def test_compare_shares_the_selection_and_exports_both_sides_of_a_fix(start):
    window = start("pick.ll", *PHI_TYPES, "--step", 3)
    window.expect("Graph of @pick after rewrite 3")
    window.press("ctrl+Down")
    legend = window.wait(lambda: window.find(".*used in.*")).name
    window.press("ctrl+2")
    window.click("Compare with.*")
    window.expect("With and without the fix")
    window.press("Home", *["Down"] * 4, "Return")
    window.expect("Before the fix: rewrite")
    window.expect(legend)
    window.press("ctrl+shift+c")
    window.expect("Figure copied")
    figure = window.display.run(*OTHER_APP, "paste", "image/svg+xml")
    assert b"Before the fix: rewrite" in figure and b"With the fix: rewrite 3" in figure


def test_both_sides_of_a_tall_graph_stand_side_by_side_and_end_clean(start):
    window = start(SHAPES, "-f", "grid", "-p", "mem2reg")
    window.expect("Block %entry")
    window.press("End")
    window.wait(lambda: has_colour(window, DELETED))
    window.press("Right")
    window.wait(lambda: not has_colour(window, DELETED))
    window.press("Left", "ctrl+2")
    left, _, width, _ = window.wait(lambda: window.extents(GRAPH))
    window.wait(lambda: (window.extents("Block %.*") or [0])[0] > left + width / 2 - 100)


def test_the_tallest_lesson_is_in_view_whole(start):
    window = start(ROOT / "data/lessons/coro-split.ll", "--step", 5)
    for key in ("Right", "End"):
        window.press(key)
        window.expect("Block %entry")
        window.expect("Block %leave")
        window.expect_no("Minimap")


def test_a_presentation_shows_the_change_large_rather_than_all_small(start):
    window = start(ROOT / "data/lessons/coro-split.ll", "--step", 5)
    window.expect("Block %leave")
    window.press("F5")
    window.expect_no("Block %leave")
    window.expect("Block %loop")
    window.press("0")
    window.expect("Block %leave")
