"""Stepping and the views, with real keys and clicks, against what phistep-cli says."""

from samples import TWO_PASSES, VECTOR_LOOP, chain, has_deleted_row
from support.programs import steps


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
    window.press("Right")
    window.expect("The result")
    window.press("ctrl+3")
    window.expect("define ")
    assert "  " + expected[-1]["edits"][-1]["text"] not in window.texts()
    window.press("Left")
    window.wait(lambda: "  " + expected[-1]["edits"][-1]["text"] in window.texts(), window.texts)
    window.press("ctrl+1")
    window.expect_no("The result")
    window.expect_step(count, count)
    for key, step in (("Left", count - 1), ("Home", 0), ("End", count)):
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
    window = start("tall.ll", "-p", "early-cse", "--step", 1)
    window.expect("Graph of @f after rewrite 1")
    first = steps(tmp_path / "tall.ll", "-p", "early-cse")[0]
    assert first["rule_inferred"]
    window.expect(f"early-cse · rule {first['rule']}, inferred")
    window.wait(lambda: has_deleted_row(window))
    window.press(*["Down"] * 12)
    window.wait(lambda: not has_deleted_row(window))
    window.press("End")
    window.expect("Graph of @f after rewrite 40")
    window.wait(lambda: has_deleted_row(window))
    window.press("0")
    window.wait(lambda: not has_deleted_row(window))


def test_long_lists_shrink_while_scrolled_to_their_end(start, tmp_path):
    (tmp_path / "tall.ll").write_text(chain(300))
    window = start("tall.ll", "-p", "early-cse")
    window.press("ctrl+3", "End")
    window.expect_step(300, 300)
    window.expect("%v299 = add")
    for across in (150, 600):  # the wheel turns over each list while its rows are replaced
        window.display.xdotool("mousemove", across, 400, "key", "ctrl+r")
        window.display.xdotool("click", "--repeat", 100, "--delay", 2, 4)
    window.press("End")
    window.run_pipeline("early-cse,simplifycfg")
    window.expect_title("Rewrite 0 of")
    window.press("Next")
    window.expect("b299:")
    window.press("End")
    window.expect("simplifycfg · rule")
    window.press("ctrl+f")
    window.type("nothing-has-this")
    window.expect("No rewrite matches")
    window.expect("Input")


def test_filter_runs_to_the_next_and_previous_match(start, tmp_path):
    (tmp_path / "two.ll").write_text(TWO_PASSES)
    found = steps(tmp_path / "two.ll", "-p", "mem2reg,instcombine")
    matches = [step["step"] for step in found if step["pass"] == "instcombine"]
    window = start("two.ll", "-p", "mem2reg,instcombine")
    window.expect_step(0, len(found))
    window.press("F3")
    window.expect("op:load")
    window.type("pass:instcombine\n")
    window.expect_step(matches[0], len(found))
    window.expect(f"{len(matches)} rewrites match")
    for key, step in (("F3", matches[1]), ("shift+F3", matches[0]), ("shift+F3", matches[-1])):
        window.press(key)
        window.expect_step(step, len(found))


def test_a_screen_reader_gets_the_step(pick):
    window, expected = pick
    window.press("Right", "Right")
    window.expect(f"Rewrite 2 of {len(expected)}: {expected[1]['summary']}")


def choose_comparison(window, index):
    window.click("Compare with.*")
    window.expect("With and without the fix")
    window.press("Home", *["Down"] * index, "Return")
    window.expect_no("Before this pass")
    window.press("ctrl+2")


def test_compare_with_a_later_step_and_without_the_fix(start, tmp_path):
    (tmp_path / "hold.ll").write_text(VECTOR_LOOP)
    count = len(steps(tmp_path / "hold.ll", "-p", "explain-scalarizer"))
    broken = len(steps(tmp_path / "hold.ll", "-p", "explain-scalarizer<before-fix>", status=1))
    window = start("hold.ll", "-p", "explain-scalarizer")
    window.expect_step(0, count)
    window.press("End", "ctrl+2")
    choose_comparison(window, 3)
    window.press("Home")
    window.expect("against the input")
    window.wait(lambda: window.number("Rewrite to compare with") == count)
    choose_comparison(window, 4)
    window.expect(f"Before the fix: rewrite 0 of {broken}")
    window.press("End")
    window.expect(f"✗ Before the fix: rewrite {broken} of {broken}")
