"""Does the window's jobs with real keys and clicks, and compares with what phistep-cli says."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from support.programs import cli, steps

PHI_TYPES = ("-p", "explain-phi-types")
OTHER_APP = (sys.executable, Path(__file__).with_name("other_app.py"))
GRAPH = "Graph of .*"

TWO_PASSES = """
declare void @sink(i32)

define void @idle() {
  ret void
}

define i32 @twice(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %read = load i32, ptr %slot
  %same = add i32 %read, 0
  %double = mul i32 %same, 2
  ret i32 %double
}
"""

VECTOR_LOOP = """
define <2 x float> @hold(<2 x float> %start, i32 %n) {
entry:
  br label %loop
loop:
  %v = phi <2 x float> [ %start, %entry ], [ %v, %loop ]
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  %j = add i32 %i, 1
  %more = icmp ult i32 %j, %n
  br i1 %more, label %loop, label %done
done:
  ret <2 x float> %v
}
"""


def chain(blocks):
    """A function too tall for the window, in which each block has one rewrite."""
    body = "".join(
        f"b{i}:\n  %v{i} = add i32 %x, 0\n  call void @sink(i32 %v{i})\n  br label %b{i + 1}\n"
        for i in range(blocks)
    )
    return f"declare void @sink(i32)\ndefine void @f(i32 %x) {{\n{body}b{blocks}:\n  ret void\n}}\n"


def has_deleted_row(window):
    """Whether the graph has a long run of the colour behind a deleted row."""
    return bytes.fromhex("fde3e3") * 100 in window.pixels(GRAPH)


@pytest.fixture
def pick(start, tmp_path):
    """The window on the example, and the steps that it should show."""
    expected = steps(tmp_path / "pick.ll", "-f", "pick", *PHI_TYPES)
    window = start("pick.ll", *PHI_TYPES)
    window.expect_step(0, len(expected))
    return window, expected


def test_keys_step_and_each_step_is_explained(pick):
    window, expected = pick
    count = len(expected)
    assert window.title().startswith("pick.ll")
    for number, step in enumerate(expected, 1):
        window.press("Right")
        wanted = {step["why"], f"{step['pass']} · rule {step['rule']}"}
        wanted |= {f"Graph of @pick after rewrite {number}"}
        wanted |= {edit["text"] for edit in step["edits"]}
        window.wait(lambda: wanted <= set(window.texts()), lambda: wanted - set(window.texts()))
    window.wait(lambda: has_deleted_row(window))
    window.expect("✓ In SSA form after this rewrite")
    for key, step in (("Right", count), ("Left", count - 1), ("Home", 0), ("End", count)):
        window.press(key)
        window.expect_step(step, count)
    window.press("Home")
    window.wait(lambda: not has_deleted_row(window))


def test_play_list_buttons_and_timeline(pick):
    window, expected = pick
    count = len(expected)
    window.press("space")
    window.expect_step(2, count)
    window.press("space")
    window.click(expected[4]["summary"])
    window.expect_step(5, count)
    window.click("Previous Rewrite")
    window.expect_step(4, count)
    window.click("Timeline", across=0.995)
    window.expect_step(count, count)
    window.press("Left")
    window.expect_step(count - 1, count)


def test_typed_pipeline_finds_a_changed_function_and_pages_by_pass(start, tmp_path):
    (tmp_path / "two.ll").write_text(TWO_PASSES)
    passes = [step["pass"] for step in steps(tmp_path / "two.ll", "-p", "mem2reg,instcombine")]
    first, count = passes.count("mem2reg"), len(passes)
    window = start("two.ll")
    window.expect_title("@idle – No rewrites")
    window.run_pipeline("mem2reg,instcombine")
    window.expect_title("@twice")
    for key, step in (("Next", first), ("Next", count), ("Prior", first), ("Prior", 0)):
        window.press(key)
        window.expect_step(step, count)
    window.press("ctrl+f")
    window.type("%double")
    window.expect_no(steps(tmp_path / "two.ll", "-p", "mem2reg")[0]["summary"])
    window.press("Return")
    window.expect("instcombine · rule")
    window.press("Escape", "ctrl+k")
    window.type("idl\n")
    window.expect_title("@idle")
    window.expect("leaves this function alone")


def test_command_line_chooses_function_and_step(start, tmp_path):
    module = steps(tmp_path / "pick.ll", *PHI_TYPES)
    with open(tmp_path / "pick.ll") as text:
        window = start("-", *PHI_TYPES, "--step", len(module), stdin=text)
    window.expect_title("@copy")
    window.expect(module[-1]["why"])


@pytest.mark.parametrize(
    "arguments",
    [["missing.ll"], ["bad.ll"], ["pick.ll", "-p", "<b>&"], ["pick.ll", "-f", "absent"]],
    ids=["missing", "syntax", "pipeline", "function"],
)
def test_errors_read_as_in_the_cli(start, tmp_path, monkeypatch, arguments):
    (tmp_path / "bad.ll").write_text("define void @f() {\n  ret oops\n}\n")
    monkeypatch.chdir(tmp_path)
    message = cli("steps", *arguments, status=2).stderr.strip().removeprefix("phistep-cli: ")
    window = start(*arguments)
    window.expect(message)
    assert window.title().startswith(arguments[0])
    if arguments[0] == "pick.ll":
        window.expect("Graph of @pick")


def test_errors_keep_the_picture_and_a_saved_file_reloads_in_place(pick, tmp_path):
    window, expected = pick
    source = tmp_path / "pick.ll"
    text = source.read_text()
    window.press("Right", "Right")
    window.run_pipeline("no-such-pass")
    window.expect("no-such-pass")
    window.expect_step(2, len(expected))
    window.run_pipeline("explain-phi-types")
    window.expect_step(0, len(expected))
    window.press("End")
    source.write_text(text.replace("fadd", "fad"))
    window.expect("pick.ll:22:")
    window.expect_step(len(expected), len(expected))
    source.write_text(text.replace("%word", "%renamed"))
    window.expect("%renamed")
    window.expect_no("pick.ll:22:")
    window.expect_step(len(expected), len(expected))


def test_before_the_fix_jumps_to_the_fault(start, tmp_path):
    source = tmp_path / "hold.ll"
    source.write_text(VECTOR_LOOP)
    window = start(source, "-p", "explain-scalarizer")
    window.expect_title("Rewrite 0 of")
    window.click("Before the fix")
    pipeline = "explain-scalarizer<before-fix>"
    report = cli("check", "--json", source, "-p", pipeline, status=1)
    fault = json.loads(report.stdout)
    window.expect_title(f"Rewrite {fault['step']} of")
    window.expect(fault["message"])
    window.expect("✗ ")
    window.press("Home", "alt+f")
    window.expect_title(f"Rewrite {fault['step']} of")
    window.press("alt+b")
    window.expect_no("breaks the IR")


def test_start_page_example_and_open_dialog(start, tmp_path):
    (tmp_path / "a <&> b.ll").write_text('define void @"<i>&"() {\n  ret void\n}\n')
    window = start()
    window.click("Try an Example")
    window.expect_title("pick.ll – @pick – Rewrite 0 of")
    window.press("ctrl+o")
    window.answer_dialog("^Open", str(tmp_path / "a <&> b.ll"))
    window.expect_title("a <&> b.ll – @<i>&")
    window.expect("The pipeline changes nothing")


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


def test_pass_names_complete(start):
    window = start("pick.ll")
    window.expect_title("@pick")
    window.press("ctrl+l")
    window.type("sroa,explain-ph")
    window.expect("explain-phi-types")
    window.press("Tab", "Return")
    window.expect("explain-phi-types")
    window.expect_title("Rewrite 0 of")
    assert window.contents("Pipeline") == "sroa,explain-phi-types"


def test_pan_zoom_and_follow(start, tmp_path):
    (tmp_path / "tall.ll").write_text(chain(40))
    window = start("tall.ll", "-p", "instsimplify", "--step", 1)
    window.expect("Graph of @f after rewrite 1")
    window.wait(lambda: has_deleted_row(window))
    window.press(*["Down"] * 12)
    window.wait(lambda: not has_deleted_row(window))
    window.press("End")
    window.expect("Graph of @f after rewrite 40")
    window.wait(lambda: has_deleted_row(window))
    window.press("0")
    window.wait(lambda: not has_deleted_row(window))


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


def test_dropped_file_opens(start, display, tmp_path):
    window = start()
    source = subprocess.Popen([*OTHER_APP, "drag", tmp_path / "pick.ll"], env=display.env)

    def drag_across():
        display.xdotool("mousemove", 50, 50, "mousedown", 1)
        for x in range(60, 700, 80):
            display.xdotool("mousemove", x, x // 2 + 30, "sleep", 0.05)
        display.xdotool("mouseup", 1, "sleep", 0.2)
        return "pick.ll – @pick" in window.title()

    try:
        window.wait(lambda: display.xdotool("search", "--onlyvisible", "--name", "^Drag source$"))
        window.wait(drag_across)
    finally:
        source.kill()
        source.wait()


def test_cancel_keeps_the_steps_so_far(start, tmp_path):
    values = range(1000)
    (tmp_path / "long.ll").write_text(
        "declare void @sink(i32)\ndefine void @f(i32 %x) {\n"
        + "".join(f"  %v{i} = add i32 %x, {i}\n" for i in values)
        + "  br label %next\nnext:\n"
        + "".join(f"  call void @sink(i32 %v{i})\n" for i in values)
        + "  ret void\n}\n"
    )
    window = start("long.ll", "-p", ",".join(["reg2mem,mem2reg"] * 1000))
    window.press("Right", "Right")
    window.expect_title("Rewrite 2 of")
    window.press("Escape")
    window.expect("Recording was cancelled")
    window.press("Right")
    window.expect_title("Rewrite 3 of")


def test_saved_trace_opens_with_its_pipeline(start, tmp_path):
    cli("record", tmp_path / "pick.ll", *PHI_TYPES, "-o", tmp_path / "pick.phitrace")
    window = start("pick.phitrace", "--step", 2)
    window.expect_title("pick.phitrace – @pick – Rewrite 2 of")
    assert window.contents("Pipeline") == "explain-phi-types"
    window.press("ctrl+r", "alt+b")
    window.expect("never ends on @copy")


def test_fits_a_small_screen(pick):
    window, _ = pick
    window.display.xdotool("windowsize", window.id, 1024, 600)
    window.wait(lambda: sum(window.extents("Close")[0::2]) <= 1024)
    window.wait(lambda: window.extents(GRAPH)[2] > 512)


def test_long_lists_shrink_while_scrolled_to_their_end(start, tmp_path):
    (tmp_path / "tall.ll").write_text(chain(300))
    window = start("tall.ll", "-p", "instsimplify")
    window.press("ctrl+3", "End")
    window.expect_step(300, 300)
    window.expect("%v299 = add")
    window.run_pipeline("instsimplify,simplifycfg")
    window.expect_title("Rewrite 0 of")
    window.press("Next")
    window.expect("b299:")
    window.press("End")
    window.expect("simplifycfg · rule")
    window.press("ctrl+f")
    window.type("nothing-has-this")
    window.expect("No rewrite matches")
    window.expect("Input")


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
