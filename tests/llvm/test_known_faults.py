"""The files are beside the corpus, and each says in its first lines what goes wrong in LLVM."""

import json
import re

import pytest
from support.programs import CORPUS, LLVM_VERSIONS, cli

PATHS = sorted((CORPUS.parent / "faults").glob("*.ll")) if CORPUS else []


@pytest.mark.parametrize("version", [v for v in LLVM_VERSIONS if v in (19, 22)])
@pytest.mark.parametrize("path", PATHS, ids=[path.stem for path in PATHS])
def test_the_verdict_is_that_of_the_header(path, version):
    facts = dict(re.findall(r"^; ([\w -]+): (.*)", path.read_text(), re.M))
    options = [f"--llvm-option={facts['llvm-option']}"] if "llvm-option" in facts else []
    fails = str(version) in facts["fails on"].split()
    arguments = (path, "--llvm", version, "-p", facts["passes"], *options)
    verdict = json.loads(cli("check", "--json", *arguments, status=int(fails)).stdout)
    assert verdict["fault"] == (facts["fault"].split(".")[0] if fails else None)
