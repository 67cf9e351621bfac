import shutil

import pytest
from support.programs import ROOT


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    for name in ("names.ll", "program.ll"):
        shutil.copy(ROOT / "tests/core/inputs" / name, tmp_path)
    monkeypatch.chdir(tmp_path)
