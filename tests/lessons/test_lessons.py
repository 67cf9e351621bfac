"""The lessons that ship: each runs, every note finds its step, and what they claim holds."""

import json
import re

import pytest
from support.programs import LLVM_VERSION, ROOT, cli, llvm, steps

FOLDER = ROOT / "data/lessons"

# What the last figure of each run shows: the fault, and the number of PHIs in the first function.
OUTCOMES = {
    ("mem2reg", False): (None, 2),
    ("phi-runs", False): (None, 3),
    ("simplifycfg", False): (None, 0),
    ("gvn", False): (None, 1),
    ("licm", False): (None, 3),
    ("loop-rotate", False): (None, 1),
    ("poison", False): (None, 1),
    ("coro-split", False): (None, 2),
    ("coro-split", True): ("malformed", 2),
    ("scalarizer", False): (None, 5),
    ("scalarizer", True): ("malformed", 5),
    ("phi-types", False): (None, 2),
    ("phi-types", True): ("cycle", None),
    ("structurizecfg", False): (None, 2),
    ("structurizecfg", True): (None, 4),
    ("gep-phi", False): (None, 1),
    ("gep-phi", True): (None, 2),
}

# Those that end in assembly, and the passes that their notes fall on.
BACK_END = {
    "out-of-ssa": {"phi-node-elimination", "register-coalescer", "asm-printer"},
    "register-spill": {"greedy", "prologepilog", "asm-printer"},
    "c-to-assembly": {"mem2reg", "loop-reduce", "phi-node-elimination", "greedy", "asm-printer"},
}


def listed():
    lines = cli("lessons", "--json").stdout.splitlines()
    return {entry["name"]: entry for entry in map(json.loads, lines)}


def test_every_file_is_listed_and_has_its_outcomes():
    lessons = listed()
    assert set(lessons) == {path.stem for path in FOLDER.glob("*.[lc]*")}
    bugs = {(name, True) for name, entry in lessons.items() if entry["before_fix_pipeline"]}
    assert set(OUTCOMES) == bugs | {(name, False) for name in lessons if name not in BACK_END}


@pytest.mark.parametrize("name, before_fix", OUTCOMES)
def test_run(name, before_fix):
    fault, n_phis = OUTCOMES[name, before_fix]
    lesson = listed()[name]
    flags = ["--before-fix"] * before_fix
    # A note that has lost its step makes the status 2.
    printed = cli("lessons", "--run", name, "--json", *flags, status=1 if fault else 0).stdout
    noted = [step for step in map(json.loads, printed.splitlines()) if "note" in step]
    source = (FOLDER / f"{name}.ll").read_text()
    notes = re.findall(rf"^; (?:{'BUG' if before_fix else 'FIX'}-)?STEP:", source, re.M)
    assert len(noted) == len(notes) >= 2, "two notes fell on one step"

    run = (lesson["path"], "-p", lesson["before_fix_pipeline" if before_fix else "pipeline"])
    assert json.loads(cli("check", "--json", *run, status=None).stdout)["fault"] == fault
    if n_phis is not None:
        function = re.search(r"^define .*@(\w+)", source, re.M)[1]
        assert cli("show", *run, "-f", function, status=None).stdout.count(" = phi ") == n_phis
    if not fault:
        llvm("opt", "-passes=verify", "-disable-output", stdin=cli("emit", *run).stdout)


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.ll")), ids=lambda path: path.stem)
def test_input_is_plain_ir_that_fits_a_screen(path):
    if LLVM_VERSION >= 22 or "llvm.coro.end" not in path.read_text():  # it had a result before
        llvm("opt", "-passes=verify", "-disable-output", path)
    bodies = re.findall(r"^define .*?^}", path.read_text(), re.M | re.S)
    assert max(len(body.splitlines()) for body in bodies) <= 32


def test_only_the_flag_left_behind_does_harm():
    def call(function, step):
        options = ("-p", "early-cse", "-f", function, "--step", step)
        options += ("--arg", 127, "--arg", "false")
        outcome = json.loads(cli("run", FOLDER / "poison.ll", *options, "--json").stdout)
        return outcome["value"] or outcome["outcome"]

    assert [call("next", 0), call("next", 1)] == ["i8 127", "i8 127"]
    assert [call("left_behind", 0), call("left_behind", 1)] == ["undefined", "i8 poison"]


def test_licm_needs_the_rotation():
    assert steps(FOLDER / "loop-rotate.ll", "-p", "licm") == []


def test_gvn_needs_noalias():
    changed = (FOLDER / "gvn.ll").read_text().replace("ptr noalias", "ptr")
    assert re.search(r"load i32, ptr %saved", cli("show", "-", "-p", "gvn", stdin=changed).stdout)


@pytest.mark.parametrize("name", BACK_END)
def test_run_to_assembly(name):
    printed = cli("lessons", "--run", name, "--json").stdout
    noted = [step for step in map(json.loads, printed.splitlines()) if "note" in step]
    (path,) = FOLDER.glob(f"{name}.*")
    assert len(noted) == len(re.findall(r"^(;|//) STEP:", path.read_text(), re.M))
    assert BACK_END[name] <= {step["pass"] for step in noted}


def test_a_lesson_in_cpp_is_listed_under_its_name(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    (tmp_path / "phistep/lessons").mkdir(parents=True)
    (tmp_path / "phistep/lessons/gvn.cpp").write_text(
        "// LESSON: Mine\n// PASSES: mem2reg\n"
        "int same(int &x) { return x; }\n// STEP: #last\n//   One.\n//\n//   Two.\n"
    )
    assert listed()["gvn"]["title"] == "Mine"
    last = cli("lessons", "--run", "gvn", "--json").stdout.splitlines()[-1]
    assert json.loads(last)["note"] == "One.\n\nTwo."
