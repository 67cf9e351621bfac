"""Faults, and following a value."""

import json
import re

from samples import GRAPH, TWO_PASSES, VECTOR_LOOP
from support.programs import cli, plugin, steps

INLINED = """
define internal i32 @get(ptr %p) {
  %first = load i32, ptr %p
  ret i32 %first
}

define i32 @use(ptr %q) {
  store i32 7, ptr %q
  %got = call i32 @get(ptr %q)
  ret i32 %got
}
"""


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


def test_a_cycle_shows_its_lap(start, tmp_path):
    arguments = (tmp_path / "pick.ll", "-f", "copy", "-p", "explain-phi-types<before-fix>")
    fault = json.loads(cli("check", "--json", *arguments, status=1).stdout)
    second = steps(*arguments, status=1)[fault["step"]]
    window = start(*arguments)
    window.expect(f"rewrites {fault['step']} to {fault['last_step']} repeat")
    window.expect("These rewrites undo each other")
    window.click(f"Go to rewrite {second['step']}: {re.escape(second['summary'])}")
    window.expect_title(f"Rewrite {second['step']} of")


def test_a_crash_is_saved_as_a_reproducer(start, tmp_path):
    (tmp_path / "two.ll").write_text(TWO_PASSES)
    arguments = ("-p", "mem2reg,rewrite-then-crash", "--load-pass-plugin", plugin("plugin"))
    window = start(tmp_path / "two.ll", *arguments)
    window.expect("crashes on")
    window.press("alt+r")
    window.answer_dialog("^Save the Reproducer", "crash.ll")
    window.expect("Saved crash.ll")
    cli("reproduce", tmp_path / "two.ll", *arguments, "-o", tmp_path / "cli.ll", status=None)
    assert (tmp_path / "crash.ll").read_text() == (tmp_path / "cli.ll").read_text()


def test_a_changed_time_limit_runs_the_stopped_pass_again(start):
    arguments = ("-p", "rewrite-then-hang", "--load-pass-plugin", plugin("plugin"))
    window = start("pick.ll", *arguments, "--timeout", 1, "--memory-limit", 4096)
    window.expect("limit of 1 s")
    window.click("Limits…")
    window.focus("^Preferences")
    assert window.number(".*Memory limit") == 4096
    window.press("alt+t", "ctrl+a", "2", "Escape")
    window.expect("limit of 2 s")


def test_invalid_input_is_drawn_and_no_pass_is_blamed(start, tmp_path):
    (tmp_path / "bad.ll").write_text(VECTOR_LOOP.replace("%i, 1", "%j, 1"))
    window = start("bad.ll", "-p", "instcombine")
    window.expect("The input is malformed in @hold")
    window.expect("Graph of @hold")
    window.expect("✗ ")
    assert not window.shows("Reproducer")
    window.press("ctrl+4")
    window.expect("Line 8: ")


def test_history_leads_to_the_step_in_another_function(start, tmp_path):
    (tmp_path / "two.ll").write_text(INLINED)
    window = start("two.ll", "-p", "inline,gvn", "-f", "get")
    window.press("ctrl+3")
    window.click("  %first = load.*", across=0.9)
    window.expect("History of %first")
    window.click(r"Go to rewrite \d+: (replaced|deleted).*(gvn|7).*")
    window.expect_title("@use")
    window.expect("gvn · rule")
    window.expect("History of %first")
    window.press("Escape")
    window.expect_no("History of")


def test_text_and_graph_share_the_selection(start, tmp_path):
    (tmp_path / "hold.ll").write_text(VECTOR_LOOP)
    window = start("hold.ll")
    window.expect("Graph of @hold")
    plain = window.pixels(GRAPH)
    window.press("ctrl+3")
    window.click("  %j = add.*", across=0.9)
    window.expect("History of %j")
    window.press("ctrl+1")
    window.wait(lambda: window.pixels(GRAPH) != plain)
    window.press("Escape")
    window.wait(lambda: window.pixels(GRAPH) == plain)


def test_a_trace_that_is_cut_short_is_not_said_to_leave_a_function_alone(start, tmp_path):
    (tmp_path / "two.ll").write_text(TWO_PASSES)
    window = start("two.ll", "--passes", "mem2reg", "-f", "idle")
    window.expect("The pipeline leaves this function alone")
    window.close()
    trace = tmp_path / "two.phitrace"
    cli("record", tmp_path / "two.ll", "-p", "mem2reg", "-o", trace)
    trace.write_bytes(trace.read_bytes()[:-4])
    window = start(trace, "-f", "idle")
    window.expect("The trace was cut short")
    window.expect("The pipeline stopped before it changed this function")
