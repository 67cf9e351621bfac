"""The linker and LLVM's compiler can each lose a hook silently, so each is seen to fire."""

import fnmatch
import re
from pathlib import Path

import pytest
from support.older import respelled
from support.programs import BUILD, LLVM_VERSION, ROOT, cli, install_alone, plugin, steps

INPUT = Path(__file__).with_name("hooks.ll")
PLUGIN = ("--load-pass-plugin", plugin("call-hooks"))
WRAPPERS = BUILD / f"src/worker/hooks-{LLVM_VERSION}.inc"
EXPLAINED = "explain-coro-split,explain-scalarizer,explain-phi-types,explain-structurizecfg"
RARE_RUNS = [
    ["add-block,drop-block,add-function,drop-function,change-lists", *PLUGIN],
    ["change-in-place,change-exception-paths", *PLUGIN],
    ["loop-deletion"],
    ["loop-unroll"],
    ["loop-unroll", "--llvm-option=-unroll-force-peel-count=1"],
    ["jump-threading,strip"],
    ["coro-early,explain-coro-split"],
]

pytestmark = pytest.mark.skipif(not WRAPPERS.exists(), reason="a shared LLVM has no hooks")


def test_every_hook_fires(tmp_path, monkeypatch):
    monkeypatch.setenv("LD_LIBRARY_PATH", install_alone(f"{LLVM_VERSION}-listing", tmp_path))
    monkeypatch.chdir(tmp_path)
    for path in [ROOT / "tests/core/inputs/program.ll", *(ROOT / "tests/passes").rglob("*.ll")]:
        for pipeline in "O3", EXPLAINED:
            cli("check", respelled(path), "-p", pipeline, "--effort", "0", status=None)
    for arguments in RARE_RUNS:
        cli("check", INPUT, "-p", *arguments)
    cli("check", INPUT.with_name("rules.ll"), "-p", "instcombine")
    for pipeline in "instcombine", "indvars", "correlated-propagation", "gvn":
        cli("check", INPUT.with_name("facts.ll"), "-p", pipeline)
    cli("check", INPUT.with_name("facts.ll"), "-p", "jump-threading")
    cli("check", INPUT.with_name("rules.ll"), "-p", "lower-switch")
    Path("call.c").write_text("static int f(int *p) { return *p; } int g(int *p) { return f(p); }")
    cli("check", "call.c", "-p", "inline")

    wrappers = re.findall(r'^\w+\((\w+), "(.*?)"', WRAPPERS.read_text(), re.M)
    log = Path("hooks.log").read_text().split()
    names = {name for _, name in wrappers}
    table = (ROOT / "src/worker/bridge/hooks/hooks.def").read_text()
    patterns = re.findall(r'^\w+\("(.*?)["(]', table, re.M)
    assert [pattern for pattern in patterns if not fnmatch.filter(names, pattern)] == []
    assert names - {name for symbol, name in wrappers if f"__wrap_{symbol}" in log} == set()


def test_blocks_and_functions_come_and_go_under_their_own_rules():
    found = steps(INPUT, "-p", "add-block,drop-block,add-function,drop-function", *PLUGIN)
    assert [(step["rule"], [edit["kind"] for edit in step["edits"]]) for step in found] == [
        ("addBlock", ["insert-block", "insert"]),
        ("dropBlock", ["erase", "erase-block"]),
        ("addFunction", ["insert-function"]),
        ("dropFunction", ["erase-function"]),
    ]


def test_each_overload_is_read_as_its_own_type():
    (step,) = steps(INPUT, "-p", "split-by-blocks", *PLUGIN)
    assert step["summary"] == "Split a critical edge out of %entry"
