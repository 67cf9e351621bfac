import json

import pytest
from support.programs import BUILD, cli, steps

PLUGIN = ("--load-pass-plugin", BUILD / "tests/plugins/libplugin.so")
SOURCE = """
define i32 @quadruple(i32 %x) {
  %twice = mul i32 %x, 2
  %again = mul i32 %twice, 2
  ret i32 %again
}
"""


def check(pipeline, *options, status=1):
    arguments = ("-", "--json", "-p", pipeline, *PLUGIN, *options)
    result = cli("check", *arguments, stdin=SOURCE, status=status)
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


@pytest.mark.parametrize("path", ["/no/such/plugin.so", __file__])
def test_what_is_no_plugin_is_refused(path):
    result = cli("steps", "-", "-p", "dce", "--load-pass-plugin", path, stdin=SOURCE, status=2)
    assert path in result.stderr
