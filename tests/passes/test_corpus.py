"""On every file of the corpus that LLVM reads, each explained pass ends with valid IR, and no step
of theirs is refuted.

The passes share one run for each file. PHISTEP_CORPUS_SEPARATELY=1 gives each a run of its own,
on the untouched input, which takes as many times longer as there are passes.
"""

import os
import re

import pytest
from support.programs import CORPUS, CORPUS_STRIDE, cli, llvm

pytestmark = pytest.mark.skipif(not CORPUS, reason="PHISTEP_CORPUS is not set")
FOLDERS = sorted({path.parent for path in CORPUS.rglob("*.ll")}) if CORPUS else []


@pytest.fixture(scope="module")
def pipelines():
    names = re.findall(r"^\s*(explain-[a-z-]+)", cli("passes").stdout, re.MULTILINE)
    assert names
    return names if os.environ.get("PHISTEP_CORPUS_SEPARATELY") else [",".join(names)]


def is_readable(path):
    return llvm("opt", "-passes=verify", "-disable-output", path, status=None).returncode == 0


@pytest.mark.parametrize("folder", FOLDERS, ids=[str(f.relative_to(CORPUS)) for f in FOLDERS])
def test_no_pass_is_at_fault(folder, pipelines):
    failures = []
    for path in sorted(folder.glob("*.ll"))[::CORPUS_STRIDE]:
        for pipeline in pipelines:
            result = cli("check", path, "-p", pipeline, status=None)
            if result.returncode != 0 and is_readable(path):
                failures.append(f"{path}: {result.stdout}{result.stderr}")
    assert not failures, "\n".join(failures)
