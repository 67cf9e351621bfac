"""The commands in the manual print what it shows. Numbers may differ with LLVM's release."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from support.programs import BUILD, CLI, LLVM_VERSIONS, ROOT

pytestmark = pytest.mark.skipif(LLVM_VERSIONS != [22, 19], reason="it shows LLVM 22 and 19")


def find_sessions(page):
    text = (ROOT / "docs" / page).read_text()
    variables = "".join(re.findall(r"^    (\w+=\S+\n)", text, re.M))
    for session in re.findall(r"^    \$ .*\n(?:    .*\n)*", text, re.M):
        yield pytest.param(variables, re.sub(r"(?m)^    ", "", session), id=session[6:60])


def as_pattern(shown):
    pattern = re.escape(shown).replace("…", "(?s:.*)")
    return re.sub(r"(\\ )*\d+", r" *\\d+", pattern)


@pytest.mark.parametrize(
    "variables, session",
    [*find_sessions("debugging.md"), *find_sessions("cli.md"), *find_sessions("../README.md")],
)
def test_a_session(variables, session):
    for name, target in {"_build": BUILD, "tests": ROOT / "tests", "data": ROOT / "data"}.items():
        Path(name).symlink_to(target)
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", session, re.M):
        printed = subprocess.run(
            ["sh", "-c", f"{variables}{command} 2>&1"],
            env={**os.environ, "PATH": f"{CLI.parent}:{os.environ['PATH']}"},
            capture_output=True,
            encoding="utf-8",
        ).stdout
        assert re.match(as_pattern(shown), printed), printed
