"""What `check` says of the passes in culprits.cpp, and where in their source it points."""

import json
from pathlib import Path

import pytest
from support.programs import cli, steps


def check(*arguments, **options):
    return json.loads(cli("check", "--json", *arguments, status=1, **options).stdout)


def test_moving_one_instruction_to_and_fro_is_a_cycle(culprits):
    text = cli("check", "two-uses.ll", "-p", "fidget", *culprits, status=1).stdout
    assert text.startswith("cycle: steps 1 to 2 repeat")
    assert text.count("> %a = add i32 %x, 1") == 2


def test_what_crashes_the_verifier_is_malformed(culprits):
    fault = check("two-uses.ll", "-p", "drop-used", *culprits)
    assert (fault["fault"], fault["step"]) == ("malformed", 1)
    assert "%b uses %a" in fault["message"]


def test_a_loop_that_is_queued_for_ever(culprits):
    fault = check("till.ll", "-p", "loop(requeue)", *culprits)
    assert (fault["fault"], fault["function"]) == ("timeout", "bill")
    assert "Requeue" in fault["pass"] and "again and again" in fault["message"]


def test_a_broken_global_is_blamed_on_the_pass_that_made_it():
    text = cli("check", "till.ll", "-p", "trigger-verifier-error,sroa", status=1).stdout
    assert text.startswith("malformed: step 1 broke the IR, trigger-verifier-error")


COMPUTED_GOTO = """
define <2 x i8> @halve(<2 x i8> %start, ptr %done) {
entry:
  %first = lshr <2 x i8> %start, <i8 1, i8 1>
  br label %again
again:
  %pair = phi <2 x i8> [ %first, %entry ], [ %pair, %again ]
  %next = phi ptr [ blockaddress(@halve, %again), %entry ], [ %done, %again ]
  indirectbr ptr %next, [label %again, label %end]
end:
  ret <2 x i8> %pair
}
"""


def test_a_block_address_is_no_edge(tmp_path):
    (tmp_path / "goto.ll").write_text(COMPUTED_GOTO)
    fault = check(tmp_path / "goto.ll", "-p", "explain-scalarizer<before-fix>")
    assert fault["rule"] == "gather" and "stands above the PHI %next" in fault["message"]


def line_of(text):
    lines = (Path(__file__).parent / "culprits.cpp").read_text().splitlines()
    return f"culprits.cpp:{1 + [text in line for line in lines].index(True)}"


def test_debug_info_gives_an_inlined_rule_its_name_and_line(culprits):
    step = steps("two-uses.ll", "-p", "commute", *culprits)[0]
    assert step["rule"] == "swapOperands"
    assert step["rule_place"].endswith(line_of("replaceAllUsesWith"))
    caller = step["stack"].index("swapOperands") + 1
    assert step["places"][caller].endswith(line_of("swapOperands(operation)"))


def test_debug_info_gives_a_crash_its_line(culprits):
    pipeline = "reverse-uses,trust-use-order"
    text = cli("check", "two-uses.ll", "-p", pipeline, *culprits, status=1).stdout
    assert line_of("the place of the crash") in text


def test_a_failure_between_passes_is_not_blamed_on_the_one_before():
    fault = check("till.ll", "-p", "function(sroa),inliner-ml-advisor-release")
    assert (fault["fault"], fault["pass"]) == ("crash", "module")
    assert "Inliner" in fault["rule"]


def chain_of(length):
    rows = [f"%v{i + 1} = add i32 %v{i}, %x" for i in range(length)]
    return "\n".join(["define i32 @f(i32 %v0, i32 %x) {", *rows, f"ret i32 %v{length}", "}"])


@pytest.mark.parametrize("length", [3, 200, 20000])
def test_an_early_error_is_blamed_however_many_steps_follow(culprits, length):
    arguments = ("-", "-p", "commute-and-slip", *culprits)
    fault = check(*arguments, stdin=chain_of(length))
    slipped = steps(*arguments, "-m", "edit:move", stdin=chain_of(length), status=1)
    assert (fault["fault"], [fault["step"]]) == ("malformed", [step["step"] for step in slipped])


def test_a_cycle_in_a_large_function(culprits):
    fault = check("-", "-p", "fidget", *culprits, stdin=chain_of(50000))
    assert (fault["fault"], fault["step"], fault["last_step"]) == ("cycle", 1, 2)


def test_a_plugin_in_the_current_folder_needs_no_dot(culprits):
    Path("mine.so").symlink_to(culprits[1])
    given = ("till.ll", "-p", "commute", "--load-pass-plugin", "mine.so")
    assert "-load-pass-plugin=./mine.so" in cli("steps", *given, "--opt-command").stdout
    cli("record", *given, "-o", "run.phitrace")
    assert cli("emit", "run.phitrace", *given[3:]).stdout == cli("emit", *given).stdout
