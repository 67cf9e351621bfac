import json

import pytest
from support.programs import cli, plugin, steps

PLUGIN = ("--load-pass-plugin", plugin("plugin"))
SOURCE = """
define i32 @quadruple(i32 %x) {
  %twice = mul i32 %x, 2
  %again = mul i32 %twice, 2
  ret i32 %again
}
"""


def check(pipeline, *options, source=SOURCE, status=1):
    arguments = ("-", "--json", "-p", pipeline, *PLUGIN, *options)
    result = cli("check", *arguments, stdin=source, status=status)
    return json.loads(result.stdout)


def test_a_plugins_own_functions_are_its_rules():
    found = steps("-", "-p", "double-by-adding", *PLUGIN, stdin=SOURCE)
    assert [(step["rule"], step["summary"]) for step in found] == [
        ("productToSum", "Replace %twice with add %x, %x"),
        ("productToSum", "Replace %again with add %twice, %twice"),
    ]
    assert [edit["kind"] for edit in found[0]["edits"]] == ["insert", "change", "erase"]


def test_a_crash_keeps_the_steps_and_names_the_function():
    fault = check("rewrite-then-crash")
    assert (fault["fault"], fault["step"], fault["rule"]) == ("crash", 2, "followNull")
    assert "Segmentation fault" in fault["message"]


def test_a_hang_keeps_the_steps_and_says_where_it_was():
    fault = check("rewrite-then-hang", "--timeout", 1)
    assert (fault["fault"], fault["step"], fault["rule"]) == ("timeout", 2, "rewrite_then_hang")


def test_repeating_and_then_ending_is_no_fault_and_hides_no_step():
    assert check("dither", status=0) == {"fault": None}
    assert len(steps("-", "-p", "dither", *PLUGIN, stdin=SOURCE)) == 1000


def test_a_cycle_is_found_in_a_function_that_was_not_asked_about():
    sums = "".join(f"%v{i + 1} = add i32 %v{i}, 0\n" for i in range(10000))
    large = f"{SOURCE} define i32 @large(i32 %v0) {{\n{sums} ret i32 %v10000 }}"
    arguments = ("-", "-p", "dither", *PLUGIN, "--llvm-option=-dither-laps=2000000000")
    result = cli("steps", *arguments, "-f", "large", stdin=large, status=1)
    assert "cycle" in result.stderr and "quadruple" in result.stderr


def test_a_plugin_takes_options_of_its_own():
    option = "--llvm-option=-dither-laps=3"
    assert len(steps("-", "-p", "dither", *PLUGIN, option, stdin=SOURCE)) == 3


@pytest.mark.parametrize("n_loops", [3, 1500])
def test_the_step_is_blamed_among_many_loops(n_loops):
    """With many, the function is not verified after each."""
    names = [f"loop{i}" for i in range(n_loops)]
    names[n_loops // 2] = "victim"
    source = f"define void @f() {{\nentry:\nbr label %{names[0]}\n"
    for before, name, after in zip(["entry", *names], names, [*names[1:], "end"]):
        source += f"""{name}:
          %i.{name} = phi i32 [ 0, %{before} ], [ %next.{name}, %{name} ]
          %next.{name} = add i32 %i.{name}, 1
          %more.{name} = icmp slt i32 %next.{name}, 9
          br i1 %more.{name}, label %{name}, label %{after}
        """
    source += "end:\nret void\n}"
    fault = check("loop(misplace)", source=source)
    assert fault["fault"] == "malformed" and "Misplace" in fault["pass"]
    assert "%more.victim uses %next.victim" in fault["message"]
    blamed = steps("-", "-p", "loop(misplace)", *PLUGIN, stdin=source, status=1)[fault["step"] - 1]
    assert "move" in [edit["kind"] for edit in blamed["edits"]]


@pytest.mark.parametrize("path", ["/no/such/plugin.so", __file__])
def test_what_is_no_plugin_is_refused(path):
    result = cli("steps", "-", "-p", "dce", "--load-pass-plugin", path, stdin=SOURCE, status=2)
    assert path in result.stderr
