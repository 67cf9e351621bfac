"""Runs the programs under test, and LLVM's own for comparison."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PHISTEP_BUILD_DIR", ROOT / "_build"))
CLI = BUILD / "src/cli/phistep-cli"
APP = BUILD / "src/app/phistep"

# The folder of each LLVM's programs, by the major version of each worker, newest first.
LLVM_FOLDERS = {
    int(major): Path(folder)
    for major, folder in json.loads((BUILD / "tests/llvm/folders.json").read_text()).items()
}
LLVM_VERSIONS = list(LLVM_FOLDERS)

# With PHISTEP_TEST_WORKER=19 or 22-shared, say, that is the only worker that the programs find.
WORKER = os.environ.get("PHISTEP_TEST_WORKER")
LLVM_VERSION = int(WORKER.partition("-")[0]) if WORKER else LLVM_VERSIONS[0]

# A folder of LLVM's regression tests. Tests that need it are skipped without it.
CORPUS = Path(os.environ["PHISTEP_CORPUS"]) if os.environ.get("PHISTEP_CORPUS") else None
# Likewise, a folder of LLVM's tests of code generation.
CODEGEN = Path(os.environ["PHISTEP_CODEGEN"]) if os.environ.get("PHISTEP_CODEGEN") else None
# The older LLVMs take a fifth as many of its files.
CORPUS_STRIDE = int(os.environ.get("PHISTEP_STRIDE", 1)) * (5 if WORKER else 1)


def install_alone(worker, folder):
    """Makes a folder for LD_LIBRARY_PATH in which the library has just that worker."""
    (folder / "phistep").mkdir()
    (folder / "libphistep.so.1").symlink_to(BUILD.resolve() / "src/engine/libphistep.so.1")
    link = folder / f"phistep/phistep-worker-{worker.partition('-')[0]}"
    home = "src/worker" if worker.isdigit() else "tests/llvm"
    link.symlink_to(BUILD.resolve() / home / f"phistep-worker-{worker}")
    return str(folder)


if WORKER:
    LLVM_VERSIONS = [LLVM_VERSION]
    library_folder = tempfile.TemporaryDirectory()
    os.environ["LD_LIBRARY_PATH"] = install_alone(WORKER, Path(library_folder.name))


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


def llvm_tool(tool, version=LLVM_VERSION):
    """The path of opt, lli, clang and the like."""
    return shutil.which(tool, path=LLVM_FOLDERS[version]) or f"{tool}-{version}"


def llvm(tool, *arguments, version=LLVM_VERSION, **options):
    return run(llvm_tool(tool, version), *arguments, **options)


def plugin(name, version=LLVM_VERSION):
    """The path of a plugin from the table in tests/meson.build."""
    return BUILD / f"tests/lib{name}-{version}.so"


def steps(*arguments, **options):
    """What `steps --json` prints, parsed."""
    lines = cli("steps", "--json", *arguments, **options).stdout.splitlines()
    return [json.loads(line) for line in lines]
