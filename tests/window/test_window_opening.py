"""The ways to open a file, and what the window makes of it."""

import subprocess

import pytest
from samples import OTHER_APP, PHI_TYPES, TWO_PASSES
from support.programs import LLVM_VERSIONS, cli, steps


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


def test_start_page_example_and_open_dialog(start, tmp_path):
    (tmp_path / "a <&> b.ll").write_text('define void @"<i>&"() {\n  ret void\n}\n')
    window = start()
    window.click("Try an Example")
    window.expect_title("pick.ll – @pick – Rewrite 0 of")
    window.press("ctrl+o")
    window.answer_dialog("^Open", str(tmp_path / "a <&> b.ll"))
    window.expect_title("a <&> b.ll – @<i>&")
    window.expect("The pipeline changes nothing")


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


def test_a_trace_is_saved_and_opens_with_its_pipeline(pick, tmp_path):
    window, expected = pick
    window.press("ctrl+shift+t")
    window.answer_dialog("^Save the Trace", "kept.phitrace")
    window.expect("Saved kept.phitrace")
    assert steps(tmp_path / "kept.phitrace", "-f", "pick") == expected
    window.run_pipeline("sroa")
    window.expect_title("No rewrites")
    window.press("ctrl+o")
    window.answer_dialog("^Open", str(tmp_path / "kept.phitrace"))
    window.expect_title(f"kept.phitrace – @pick – Rewrite 0 of {len(expected)}")
    assert window.contents("Pipeline") == "explain-phi-types"
    window.press("ctrl+r", "alt+b")
    window.expect("never ends on @copy")


def test_pasted_ir_opens(start, display):
    window = start("-p", "mem2reg")
    window.press(*["ctrl+v"] * 12)  # messages in quick succession
    window.expect("The clipboard holds no text or file")
    with subprocess.Popen([*OTHER_APP, "copy", TWO_PASSES], env=display.env) as other:
        try:
            window.wait(lambda: window.press("ctrl+v") or "pasted.ll – @twice" in window.title())
        finally:
            other.kill()


def test_recent_files_come_back_with_their_pipeline(pick, start):
    window, expected = pick
    window.close()
    window = start()
    window.click(r"pick\.ll")
    window.expect_step(0, len(expected))
    window.close()
    window = start()
    window.expect("pick.ll")
    window.choose("Open", "Forget Recent Files")
    window.expect_no("pick.ll")


def test_run_lines_fill_in_the_pipeline_and_are_never_executed(start, tmp_path):
    (tmp_path / "test.ll").write_text(
        "; RUN: touch ran; opt -passes=mem2reg -no-such-flag -S %s | FileCheck %s\n"
        "; RUN: opt -passes=instcombine -mtriple=riscv64 -S %s > written\n" + TWO_PASSES
    )
    window = start("test.ll")
    window.expect_title("@twice – Rewrite 0 of")
    window.wait(lambda: window.find("(?s).*left out.*-no-such-flag.*"), window.texts)
    assert window.contents("Pipeline") == "mem2reg"
    window.choose("Run Options", "RUN line 2: .*")
    window.expect("-mtriple=riscv64")
    assert window.contents("Pipeline") == "instcombine"
    assert not (tmp_path / "ran").exists() and not (tmp_path / "written").exists()


def test_c_opens_with_its_flags_in_the_chosen_llvm(start, tmp_path):
    (tmp_path / "a.c").write_text("int NAME(int x) { return x + 1; }\n")
    window = start("a.c", "-p", "mem2reg", "--cflag=-DNAME=chosen")
    window.expect_title("a.c – @chosen – Rewrite 0 of")
    window.activate("open-example")
    window.expect_title("pick.ll")
    for version in reversed(LLVM_VERSIONS):
        window.choose("Run Options", f"LLVM {version}")
        window.expect(f"pick.ll · LLVM {version}.")


def test_a_traces_pipeline_writes_no_file_for_the_next_input(start, tmp_path, monkeypatch):
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    cli("record", "../pick.ll", "-p", "dot-cfg,explain-phi-types", "-o", "../a.phitrace")
    window = start("a.phitrace")
    window.expect_title("Rewrite 0 of")
    window.activate("open-uri", "(ss)", ((tmp_path / "pick.ll").as_uri(), ""))
    window.expect_title("pick.ll – @pick – Rewrite 0 of")
    assert window.contents("Pipeline") == "explain-phi-types"
    assert not list(tmp_path.glob(".*.dot"))
