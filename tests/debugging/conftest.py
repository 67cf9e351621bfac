import shutil
from pathlib import Path

import pytest
from support.programs import BUILD, LLVM_VERSION


@pytest.fixture(autouse=True)
def beside_inputs(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parent / "inputs", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def culprits():
    """The options that load culprits.cpp."""
    return "--load-pass-plugin", BUILD / f"tests/debugging/libculprits-{LLVM_VERSION}.so"
