"""`reproduce --reduce`, with the real llvm-reduce."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support.programs import CLI, cli
from test_reproduce import reproduce, run_test_line


def test_wrong_code_is_reduced_and_has_its_witness_and_pair(
    culprits: tuple[str, Path], tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    scratch = tmp_path / "it's $(scratch)"
    scratch.mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    text = reproduce("till.ll", "-p", "sroa,commute", *culprits, "-f", "settle", "--reduce")
    assert len(text.splitlines()) < 30 and "; Witness: " in text and not list(scratch.iterdir())
    assert "refuted" in cli("prove", "bug.ll", status=1).stdout
    Path("after.ll").write_text(run_test_line(text).stdout)
    assert "proved" in cli("prove", "after.ll").stdout  # the pass makes @tgt of @src


def test_an_interrupted_reduction_leaves_nothing(tmp_path: Path) -> None:
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    command = [CLI, "reproduce", "till.ll", "-p", "sroa", "--step", "1", "--reduce", "-o", "bug.ll"]
    with subprocess.Popen(command, env={**os.environ, "TMPDIR": str(scratch)}) as process:
        while process.poll() is None and not list(scratch.glob("*/llvm-reduce*")):
            time.sleep(0.01)
        process.terminate()
    assert process.returncode == -signal.SIGTERM
    assert not list(scratch.iterdir()) and not Path("bug.ll").exists()
