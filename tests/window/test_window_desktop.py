"""The window as a part of the desktop: settings, menus, sizes and its data files."""

import re
import shutil

from samples import GRAPH, TWO_PASSES
from support.display import Display, Window
from support.programs import APP, ROOT, cli, run


def test_other_windows_and_modes_open(pick):
    window, expected = pick
    window.press("F5", "Right")
    window.expect_no("Before the fix")
    window.press("Escape")
    window.expect("Before the fix")
    window.press("ctrl+question")
    window.expect("End of the pass")
    window.focus("^Shortcuts")
    window.press("Escape")
    window.wait(lambda: not window.find_window("^Shortcuts"))


def test_fits_a_small_screen(start):
    window = start("--lesson", "scalarizer")
    window.expect("Graph of @")
    window.display.xdotool("windowsize", window.id, 1024, 600)
    window.wait(lambda: sum(window.extents("Close")[0::2]) <= 1024)
    window.wait(lambda: window.extents(GRAPH)[2] > 680)
    assert not window.shows("Filter")
    window.click("Show the Lists")
    window.expect("Filter")


def test_compare_takes_the_room_of_the_lists(pick):
    window, _ = pick
    window.press("Right", "ctrl+2")
    window.expect_no("Filter")
    window.press("ctrl+1")
    window.expect("Filter")
    window.press("ctrl+2")
    window.expect_no("Filter")
    window.press("F9")
    window.expect("Filter")


def test_main_menu(start, tmp_path):
    (tmp_path / "two.ll").write_text(TWO_PASSES.replace("%x) {", "%x) noinline optnone {"))
    window = start("two.ll", "-p", "mem2reg", "-f", "twice")
    window.expect("The pipeline changes nothing")

    def choose(mnemonic):
        window.press("F10")
        window.expect("About Phistep")
        window.press(mnemonic)
        window.expect_no("About Phistep")

    choose("o")
    window.expect_title("Rewrite 0 of")
    choose("b")
    window.expect("The Phistep authors")
    window.focus("^(About.*|[Pp]histep)$")
    window.press("Escape")
    window.expect_no("The Phistep authors")
    window.focus(" – Phistep$")
    choose("d")
    window.wait(lambda: max(window.pixels(GRAPH)[:3]) < 80)
    window.press("Right")
    window.expect_title("Rewrite 1 of")


def test_settings_outlast_the_window(pick, start):
    window, _ = pick
    window.display.xdotool("windowsize", window.id, 1300, 700)
    window.wait(lambda: sum(window.extents("Close")[0::2]) <= 1300)
    window.press("F9", "ctrl+comma")
    window.focus("^Preferences")
    window.press("alt+s")
    window.expect("Dark")
    window.press("End", "Return")
    window.expect_no("Light")
    window.press("Escape")
    window.expect_no("Appearance")
    window.close()
    window = start("pick.ll")
    window.wait(lambda: max(window.pixels(GRAPH)[:3]) < 80)
    assert not window.shows("Filter")
    assert "1300x700" in window.display.xdotool("getwindowgeometry", window.id)


def test_opens_within_a_small_screen_of_twice_the_density(tmp_path):
    display = Display(tmp_path, "2048x1200")
    try:
        window = Window(display, tmp_path, "--lesson", "coro-split", env={"GDK_SCALE": "2"})
        window.expect("Graph of @")
        size = re.search(r"(\d+)x(\d+)", display.xdotool("getwindowgeometry", window.id))
        assert int(size[1]) <= 2048 and int(size[2]) <= 1200
        window.close()
    finally:
        display.close()


def test_version_names_each_llvm():
    assert run(APP, "--version").stdout == cli("--version").stdout.replace("-cli", "")


def test_mime_types_know_ir_and_traces(tmp_path, monkeypatch):
    packages = tmp_path / "mime/packages"
    packages.mkdir(parents=True)
    shutil.copy(ROOT / "data/org.phistep.Phistep.mime.xml", packages)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert run("update-mime-database", packages.parent).stderr == ""
    globs = (packages.parent / "globs").read_text().split()
    assert {"text/x-llvm:*.ll", "application/x-phistep-trace:*.phitrace"} <= set(globs)


def test_the_font_setting_reaches_the_text(pick, tmp_path):
    window, _ = pick
    window.press("ctrl+3")
    small = window.wait(lambda: window.extents("entry:"), window.texts)[3]
    settings = tmp_path / ".config/glib-2.0/settings/keyfile"
    settings.write_text("[org/phistep/Phistep]\nfont='DejaVu Sans Mono 22'\n")
    window.wait(lambda: window.extents("entry:")[3] > 1.5 * small)
