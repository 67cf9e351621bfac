"""C and C++ end as under clang. clang_conformance.py does the same on more and larger programs."""

import os
import re
import shutil
from pathlib import Path

import pytest
from clang_conformance import LEVELS, Case, compare, describe_difference
from support.programs import CLI, LLVM_VERSION, LLVM_VERSIONS, cli, llvm, run

TUNED = Path(__file__).parent / "programs/tuned.c"
SAMPLE = Path(__file__).parent / "programs/sample.cpp"
X86 = "--target=x86_64-linux-gnu"


@pytest.mark.parametrize("version", LLVM_VERSIONS)
@pytest.mark.parametrize("level", LEVELS.split(","))
def test_each_level(level, version):
    assert compare(Case(TUNED, level, version=version)) == ""


def test_cpp_with_a_coroutine_and_a_global_constructor():
    source = Path("greeting.cpp")
    source.write_text(SAMPLE.read_text() + "int seed(); int first = seed();\n", newline="\r\n")
    assert compare(Case(source, "O3", "-fprofile-generate")) == ""


@pytest.mark.parametrize("flags", ["-g", "-fexperimental-relative-c++-abi-vtables"])
def test_cpp_that_changes_as_its_text_is_read(flags):
    source = Path("tools.cpp")
    source.write_text(
        "enum Grip { SOFT }; struct Tool { virtual ~Tool() = default; virtual int cut() = 0; };"
        "struct Saw final : Tool { Grip grip; int cut() { return grip; } };"
        "Tool *make() { return new Saw; }"
    )
    assert compare(Case(source, "O2", flags)) == ""


@pytest.mark.parametrize(
    "flags, version",
    [
        (f"{X86} {flags}", LLVM_VERSIONS[-(index % 2)])
        for index, flags in enumerate(
            [
                "-fno-vectorize -fno-unroll-loops",
                "-fno-slp-vectorize -fno-pic -fno-builtin -fno-inline",
                "-ffast-math -fveclib=libmvec -march=haswell",
                "-mllvm -force-vector-width=2 -mllvm -enable-newgvn",
                "-fsanitize=address,undefined,fuzzer -fsanitize-recover=address",
                "-fsanitize=memory,local-bounds -fsanitize-memory-track-origins",
                "-fprofile-generate -flto=thin",
                "-fprofile-instr-generate -flto -g",
                "-fdiscard-value-names -fno-integrated-as -fsanitize=thread",
                "-fsanitize=kernel-address",
            ]
        )
    ],
)
def test_flags(flags, version):
    assert compare(Case(TUNED, "O2", flags, version)) == ""


def test_a_bisect_limit_stops_at_the_same_pass():
    flags = "-fno-slp-vectorize -mllvm -opt-bisect-limit="
    log = llvm("clang", "-O2", *f"{flags}9999".split(), "-S", "-emit-llvm", "-o-", TUNED).stderr
    unrolling = int(re.search(r"(?i)\((\d+)\) loop-?unroll(pass)? on brighten", log)[1])
    for limit in (unrolling - 1, unrolling):
        assert compare(Case(TUNED, "O2", f"{flags}{limit}"), checks_command=False) == ""


def test_the_comparison_sees_a_difference():
    modules = [cli("emit", TUNED, "-p", level).stdout for level in ("O1", "O2")]
    assert describe_difference(*modules) != ""


@pytest.mark.parametrize(
    "flag", ["--coverage", "-fprofile-instr-generate=counts", "-fembed-bitcode"]
)
def test_a_flag_that_cannot_have_its_effect_is_refused_by_name(flag):
    before = set(Path().iterdir())
    error = cli("emit", TUNED, "-p", "O2", f"--cflag={flag}", status=2).stderr
    assert f"cannot run the passes as clang does with {flag}" in error
    assert set(Path().iterdir()) == before


@pytest.mark.parametrize(
    "flags",
    [
        "-Wall -MD -MT x.o -MF x.d -c -o x.o -pthread -fPIC -std=c11 -fstack-protector-strong",
        "-MMD -MP -MJx.json -Wp,-MD,y.d -ftime-trace --serialize-diagnostics x.dia",
        "-save-temps -save-stats -fstack-usage",
        "-fsave-optimization-record",
    ],
)
def test_the_flags_of_a_build_leave_no_files(flags):
    before = set(Path().iterdir())
    given = [TUNED, "-p", "O2", *[f"--cflag={flag}" for flag in flags.split()]]
    emitted = cli("emit", *given)
    pasted = run("sh", "-c", cli("steps", "--opt-command", *given).stdout)
    assert set(Path().iterdir()) == before and emitted.stderr == ""
    clangs = ["-O2", "-fno-discard-value-names", *flags.replace("-save-temps", "").split()]
    expected = llvm("clang", *clangs, "-S", "-emit-llvm", "-o-", TUNED).stdout
    assert describe_difference(expected, emitted.stdout) == ""
    assert describe_difference(expected, pasted.stdout) == ""


def test_several_flags_in_one_word_are_refused():
    error = cli("emit", TUNED, "-p", "O2", "--cflag=-Wall -fno-vectorize", status=2).stderr
    assert "give each its own --cflag" in error


def test_clang_stands_in_for_opt_only_where_it_does_the_same():
    asking = ["steps", "--opt-command", TUNED, "-p", "Oz"]
    option = "--llvm-option=-inline-threshold=-999"
    pasted = run("sh", "-c", cli(*asking, option).stdout).stdout
    assert describe_difference(cli("emit", TUNED, "-p", "Oz", option).stdout, pasted) == ""
    for other in ("--cflag=-O1", "--llvm-option=-disable-loop-unrolling"):
        assert cli(*asking, other, status=2).stdout == ""


def test_flags_for_ir_are_named():
    assert "no effect: -g" in cli("steps", "program.ll", "-p", "O1", "--cflag=-g").stderr


@pytest.mark.parametrize("level, flag", [("Oz", "-g"), ("O1", "-fsanitize=address")])
def test_a_trace_ends_there_without_clang(level, flag, monkeypatch):
    shutil.copy(TUNED, "a.c")
    cli("record", "a.c", "-p", level, f"--cflag={flag}", "-o", "a.phitrace")
    clangs = [f"-{level}", flag, "-fno-discard-value-names", "-S", "-emit-llvm", "-o-", "a.c"]
    expected = llvm("clang", *clangs).stdout
    Path("a.c").unlink()
    monkeypatch.setenv("PATH", "")
    assert describe_difference(expected, cli("emit", "a.phitrace").stdout) == ""


def test_the_opt_command_of_a_trace(monkeypatch):
    cli("record", TUNED, "-p", "O1", "--cflag=-Dpick=renamed", "-o", "a b.phitrace")
    command = cli("steps", "--opt-command", "a b.phitrace").stdout
    monkeypatch.setenv("PATH", f"{CLI.parent}:{os.environ['PATH']}")
    expected = cli("emit", "a b.phitrace").stdout
    assert "@renamed" in expected and "clang" not in command
    assert run("sh", "-c", command).stdout.splitlines()[1:] == expected.splitlines()[1:]


def test_another_level_than_clangs_is_named():
    cli("record", TUNED, "-p", "O2", "-o", "a.phitrace")
    assert "clang prepared" not in cli("steps", "a.phitrace", "-p", "default<O2>").stderr
    cli("record", "a.phitrace", "-p", "Os", "-o", "b.phitrace")
    with_flag = [TUNED, "-p", "Os", "--cflag=-O2"]
    for arguments in (["a.phitrace", "-p", "Os"], ["b.phitrace"], with_flag):
        assert "for O2, so the result is not that of clang -Os" in cli("steps", *arguments).stderr


def test_a_clang_of_another_version_is_named(monkeypatch):
    Path("clang").symlink_to(shutil.which(f"clang-{LLVM_VERSIONS[-1]}"))
    monkeypatch.setenv("PATH", str(Path.cwd()))
    note = cli("steps", TUNED, "-p", "O1", "--llvm", LLVM_VERSION).stderr
    assert "clang is of another LLVM or did not tell its passes" in note
