"""Runs the programs under test, and LLVM's own for comparison."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PHISTEP_BUILD_DIR", ROOT / "_build"))
CLI = BUILD / "src/cli/phistep-cli"
APP = BUILD / "src/app/phistep"
LLVM_VERSION = 22

# A folder of LLVM's regression tests. Tests that need it are skipped without it.
CORPUS = Path(os.environ["PHISTEP_CORPUS"]) if os.environ.get("PHISTEP_CORPUS") else None


def run(*command, stdin=None, status=0):
    """Runs a command and checks its exit status, unless that is None."""
    result = subprocess.run(
        [str(word) for word in command],
        input=stdin or "",
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=300,
    )
    assert status in (None, result.returncode), (command, result.returncode, result.stderr)
    return result


def cli(*arguments, **options):
    return run(CLI, *arguments, **options)


def llvm(tool, *arguments, **options):
    """Runs opt, lli, clang and the like."""
    return run(f"{tool}-{LLVM_VERSION}", *arguments, **options)


def steps(*arguments, **options):
    """What `steps --json` prints, parsed."""
    lines = cli("steps", "--json", *arguments, **options).stdout.splitlines()
    return [json.loads(line) for line in lines]
