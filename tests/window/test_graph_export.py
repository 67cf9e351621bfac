"""The window exports the very bytes that phistep-cli does, in every format and for every range."""

from collections import deque

from samples import OTHER_APP
from support.programs import ROOT, cli

PICK = ("-f", "pick", "-p", "explain-phi-types,instcombine")
THEMES = ["Light", "Dark", "Print"]
RANGES = ["The change in view", "All rewrites", "This pass", "One graph"]
EARLIER = ["Before this rewrite", "Before this pass", "The input"]


def choose(window, items, wanted):
    """From a drop-down that shows its first item."""
    window.click(items[0])
    window.expect(items[1])
    window.press("Home", *["Down"] * items.index(wanted), "Return")
    window.expect_no(items[0])


def test_formats_themes_and_ranges(start, tmp_path):
    window = start("pick.ll", *PICK, "--step", 3)
    window.expect("Graph of @pick after rewrite 3")
    themes = deque(THEMES)  # the dialog starts from the last one

    def reference(name, *options):
        cli("export", tmp_path / "pick.ll", *PICK, *options, "-o", tmp_path / f"cli-{name}")
        return (tmp_path / f"cli-{name}").read_bytes()

    def export(name, theme=None, show=None):
        window.press("ctrl+e")
        window.focus("^Export")
        window.press("ctrl+a")
        window.type(name)
        if theme:
            choose(window, list(themes), theme)
            themes.rotate(-themes.index(theme))
        if show:
            choose(window, RANGES, show)
        window.click("Export")
        window.wait((tmp_path / name).exists, window.texts)
        window.focus("Phistep$")
        return (tmp_path / name).read_bytes()

    assert export("a.png", "Dark", "This pass") == reference(
        "a.png", "--theme", "dark", "--pass", "explain-phi-types"
    )
    assert export("b.html", "Print", "All rewrites") == reference("b.html", "--theme", "print")
    assert export("c.dot", "Light", "One graph") == reference("c.dot", "--from", 3, "--to", 3)
    assert export("d.pdf").startswith(b"%PDF")  # it holds the time

    window.press("ctrl+2")
    choose(window, EARLIER, "The input")
    assert export("e.json") == reference("e.json", "--from", 0, "--to", 3)
    window.press("ctrl+shift+c")
    window.expect("Figure copied")
    pasted = window.display.run(*OTHER_APP, "paste", "image/png")
    assert pasted == reference("f.png", "--from", 0, "--to", 3)


def test_slides_of_the_steps_with_notes(start, tmp_path):
    lesson = ROOT / "data/lessons/mem2reg.ll"
    window = start(lesson, "--step", 1)
    window.expect("definitions for")
    window.press("d", "ctrl+e")
    window.focus("^Export")
    window.press("ctrl+a")
    window.type(str(tmp_path / "talk.html"))
    choose(window, [*RANGES, "Those with notes"], "Those with notes")
    window.click("Slides")
    window.click("Export")
    window.wait((tmp_path / "talk.html").exists, window.texts)
    overlays = ("--overlay", "dominators", "--overlay", "phi-origin")
    cli("export", lesson, "--slides", "--notes", *overlays, "-o", tmp_path / "cli.html")
    assert (tmp_path / "talk.html").read_bytes() == (tmp_path / "cli.html").read_bytes()
