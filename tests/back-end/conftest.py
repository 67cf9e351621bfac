import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def among_inputs(tmp_path, monkeypatch):
    """Each test runs in a folder of its own, with copies of the inputs."""
    shutil.copytree(Path(__file__).parent / "inputs", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
