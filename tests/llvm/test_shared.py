"""A worker that is linked to libLLVM.so has no hooks. Its steps are coarser, and as true."""

import sys

import pytest
from support.older import respelled
from support.programs import BUILD, CORPUS, LLVM_VERSION, ROOT, cli, install_alone, plugin, steps

sys.path.insert(0, str(ROOT / "tests/core"))
from conformance import list_cases, run_cases  # noqa: E402

WORKER = f"{LLVM_VERSION}-shared"
PROGRAM = ROOT / "tests/core/inputs/program.ll"

pytestmark = pytest.mark.skipif(
    not (BUILD / f"tests/llvm/phistep-worker-{WORKER}").exists(), reason="LLVM is only static"
)


@pytest.fixture(autouse=True)
def shared_worker(tmp_path, monkeypatch):
    monkeypatch.setenv("LD_LIBRARY_PATH", install_alone(WORKER, tmp_path))


def test_the_trace_says_that_steps_are_coarser(tmp_path, monkeypatch):
    cli("record", PROGRAM, "-p", "sroa", "-o", tmp_path / "run.phitrace")
    monkeypatch.delenv("LD_LIBRARY_PATH")
    assert "steps are coarser" in cli("steps", tmp_path / "run.phitrace").stderr


def test_replay_ends_where_opt_does():
    cases = list_cases([ROOT / "tests/core", ROOT / "data/examples"])
    cases += [(PROGRAM, pipeline) for pipeline in ("strip", "metarenamer", "instnamer")]
    cases += list_cases([CORPUS], every=40) if CORPUS else []
    counts, failures = run_cases(cases)
    assert not failures, "\n\n".join(failures)
    assert counts["same"] > len(cases) / 2


def test_a_pass_still_has_steps_and_rules():
    source = "define i32 @f(i32 %x) {\n%a = mul i32 %x, 2\n%b = mul i32 %a, 2\nret i32 %b\n}"
    options = ("-p", "double-by-adding", "--load-pass-plugin", plugin("plugin"))
    found = steps("-", *options, stdin=source)
    assert [(step["rule"], [edit["kind"] for edit in step["edits"]]) for step in found] == [
        ("productToSum", ["insert", "change", "erase"])
    ] * 2


def test_a_rename_belongs_to_its_pass():
    found = steps(PROGRAM, "-p", "instnamer,globaldce", "-f", "classify")
    assert [step["pass"] for step in found] == ["instnamer"]


@pytest.mark.parametrize(
    "path, pipeline",
    [
        ("coro-split/phis.ll", "explain-coro-split"),
        ("scalarizer/accumulate.ll", "explain-scalarizer"),
        ("structurizecfg/loops.ll", "explain-structurizecfg"),
    ],
)
def test_explained_passes_take_the_same_steps(path, pipeline, monkeypatch):
    def outline():
        found = steps(respelled(ROOT / "tests/passes" / path), "-p", pipeline)
        return [(step["summary"], sorted(edit["text"] for edit in step["edits"])) for step in found]

    shared = outline()
    monkeypatch.delenv("LD_LIBRARY_PATH")
    assert shared == outline()
