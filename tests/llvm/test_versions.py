"""Choosing an LLVM, when building and when running."""

import json
import os

import pytest
from support.programs import (
    LLVM_VERSION,
    LLVM_VERSIONS,
    ROOT,
    cli,
    install_alone,
    llvm,
    llvm_tool,
    plugin,
    run,
    steps,
)

PROGRAM = ROOT / "tests/core/inputs/program.ll"
LLVM_CONFIG = llvm_tool("llvm-config")
PAIRS = [(first, second) for first in LLVM_VERSIONS for second in LLVM_VERSIONS if first != second]


def assert_runs(version, *options):
    """Versions differ in the attributes that they infer, and in how they spell them."""
    expected = llvm("opt", "-S", "-O2", PROGRAM, version=version).stdout
    assert cli("emit", PROGRAM, "-p", "O2", *options).stdout == expected


def test_the_default_is_the_newest():
    assert_runs(max(LLVM_VERSIONS))


@pytest.mark.parametrize("version", LLVM_VERSIONS)
def test_each_can_be_chosen(version):
    assert_runs(version, "--llvm", version)


@pytest.mark.parametrize("installed, missing", PAIRS)
def test_only_what_is_installed_is_offered(installed, missing, tmp_path, monkeypatch):
    monkeypatch.setenv("LD_LIBRARY_PATH", install_alone(str(installed), tmp_path))
    assert_runs(installed)
    assert cli("--version").stdout.endswith(f"(LLVM {installed})\n")
    refusal = cli("steps", PROGRAM, "-p", "sroa", "--llvm", missing, status=2).stderr
    assert f"built for LLVM {installed}, not for LLVM {missing}" in refusal


@pytest.mark.parametrize("version", LLVM_VERSIONS)
def test_an_option_reaches_each(version):
    def inlines(*options):
        found = steps(PROGRAM, "-p", "inline", "--llvm", version, *options)
        return any(step["summary"].startswith("Inline") for step in found)

    assert inlines() and not inlines("--llvm-option=-inline-threshold=-100000")


@pytest.mark.parametrize("built_for, run_with", PAIRS)
def test_a_plugin_for_another_llvm_is_refused(built_for, run_with):
    options = ("--llvm", run_with, "--load-pass-plugin", plugin("plugin", built_for))
    refusal = cli("steps", PROGRAM, "-p", "double-by-adding", *options, status=2).stderr
    assert f"built for LLVM {built_for}, not for LLVM {run_with}" in refusal


@pytest.mark.parametrize(
    "source, words",
    [
        ("void _ZN4llvm6absentEv(void); void f(void) { _ZN4llvm6absentEv(); }", "llvm::absent()"),
        (
            "struct info { long words[8]; };"
            "struct info llvmGetPassPluginInfo(void) { return (struct info){{99}}; }",
            "version 99",
        ),
        ("__attribute__((constructor)) void f(void) { __builtin_abort(); }", "other.so failed"),
    ],
    ids=["symbol", "interface", "crash"],
)
def test_so_is_one_that_is_not_linked_to_llvm(source, words, tmp_path):
    run("cc", "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / "other.so", stdin=source)
    options = ("--load-pass-plugin", tmp_path / "other.so")
    refusal = cli("steps", PROGRAM, "-p", "sroa", *options, status=2).stderr
    assert words in refusal
    assert ("built for another LLVM" in refusal) == ("abort" not in source), "only a known cause"


def configure(folder, *options):
    """Returns the commands that would build each worker, by its name."""
    run("meson", "setup", folder, ROOT, *options)
    targets = json.loads((folder / "meson-info/intro-targets.json").read_text())
    names = [target["name"] for target in targets if target["installed"]]
    return {
        name: run("ninja", "-C", folder, "-t", "commands", f"src/worker/{name}").stdout
        for name in names
        if name.startswith("phistep-worker")
    }


def test_one_llvm_can_be_named_and_linked_as_a_shared_library(tmp_path):
    """test_shared.py runs a worker that is made by the same recipe."""
    workers = configure(tmp_path, f"-Dllvm_config={LLVM_CONFIG}", "-Dllvm_link=shared")
    (commands,) = workers.values()
    assert list(workers) == [f"phistep-worker-{LLVM_VERSION}"]
    assert "handles.cpp" in commands and "-lLLVM-" in commands
    assert "-fuse-ld=lld" not in commands and "-lLLVMCore" not in commands


def test_a_developers_tree_is_taken_as_it_describes_itself(tmp_path):
    script = tmp_path / "llvm-config"
    script.write_text(
        f"""#!/bin/sh
        case $1 in
        --link-static) exit 1 ;;
        --assertion-mode) echo ON ;;
        --has-rtti) echo NO ;;
        --cppflags) echo -I{tmp_path}/generated -D_GLIBCXX_ASSERTIONS $({LLVM_CONFIG} $1) ;;
        *) exec {LLVM_CONFIG} "$@" ;;
        esac
        """
    )
    os.chmod(script, 0o755)
    (commands,) = configure(tmp_path / "build", f"-Dllvm_config={script}").values()
    (command,) = [line for line in commands.splitlines() if line.endswith("/handles.cpp")]
    assert {"-fno-rtti", "-D_GLIBCXX_ASSERTIONS", f"-isystem{tmp_path}/generated"} <= set(
        command.split()
    )
    assert "-DNDEBUG" not in command
