"""Programs do the same after explain-structurizecfg, and come out structured.

PHISTEP_CSMITH_PROGRAMS and PHISTEP_RANDOM_PROGRAMS set how many are tried.
"""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from random_flow import write_program
from structure import functions, is_reducible, is_structured
from support.programs import cli, llvm, llvm_tool, run, steps

PASS = "explain-structurizecfg"
BOTH = [PASS, f"{PASS}<before-fix>"]
N_CSMITH = int(os.environ.get("PHISTEP_CSMITH_PROGRAMS", 6))
N_RANDOM = int(os.environ.get("PHISTEP_RANDOM_PROGRAMS", 3))
TIMED_OUT = 124


def structurize(module, pipeline=PASS):
    """Also checks that what can be structured is, and that the rest is declined."""
    result = cli("emit", "-", "-p", pipeline, stdin=module).stdout
    llvm("opt", "-passes=verify", "-disable-output", stdin=result)
    declined = {
        step["function"]
        for step in steps("-", "-p", pipeline, stdin=module)
        if step["rule"] == "decline-irreducible"
    }
    before = functions(module)
    assert before
    assert declined == {name for name, body in before.items() if not is_reducible(body)}
    for name, body in functions(result).items():
        assert is_structured(body) != (name in declined), name
    return result


def execute(module):
    return llvm("lli", "-O0", stdin=module).stdout


def body_of(*blocks):
    """From "a b c", a block a that branches to b and c."""
    return "".join(
        f"{name}:\n  br {' '.join(f'label %{target}' for target in targets)}\n"
        for name, *targets in map(str.split, blocks)
    )


@pytest.mark.parametrize(
    "blocks, structured",
    [
        (["a b c", "b c", "c"], True),
        (["a b", "b c d", "c d", "d b e", "e"], True),
        (["a b c", "b d", "c d", "d"], False),  # else
        (["a b c", "b", "c"], False),  # two exits
        (["a b", "b c d", "c b", "d"], False),  # a loop that is left at its top
        (["a b", "b b c", "c b d", "d"], False),  # two back edges
        (["a b", "b c d", "c b d", "d"], False),  # two ways out of a loop
        (["a b c", "b c d", "c d", "d"], False),  # a jump into an if
        (["a b", "b b"], False),  # no way out
    ],
)
def test_the_check_knows_structure(blocks, structured):
    assert is_structured(body_of(*blocks)) == structured


@pytest.mark.parametrize("pipeline", BOTH)
@pytest.mark.parametrize("seed", range(N_RANDOM))
def test_random_control_flow(seed, pipeline):
    module = llvm("opt", "-passes=mem2reg", "-S", stdin=write_program(seed, 60)).stdout
    assert execute(structurize(module, pipeline)) == execute(module)


def test_a_second_run_changes_nothing():
    once = cli("emit", "-", "-p", f"mem2reg,{PASS}", stdin=write_program(0, 60)).stdout
    assert [step for step in steps("-", "-p", PASS, stdin=once) if step["edits"]] == []


def compile_csmith(seed, folder):
    """Even seeds keep the shape of the source; odd ones are optimised."""
    source = folder / "program.c"
    subprocess.run(["csmith", "--seed", str(seed), "-o", source], cwd=folder, check=True)
    headers = Path(shutil.which("csmith")).parent.parent / "include/csmith"
    level = ["-O2"] if seed % 2 else ["-O1", "-Xclang", "-disable-llvm-passes"]
    module = llvm("clang", *level, "-w", "-I", headers, "-S", "-emit-llvm", "-o-", source).stdout
    return llvm("opt", "-passes=sroa", "-S", stdin=module).stdout


@pytest.mark.skipif(not shutil.which("csmith"), reason="needs csmith")
@pytest.mark.parametrize("seed", range(N_CSMITH))
def test_csmith(seed, tmp_path):
    module = compile_csmith(seed, tmp_path)
    result = structurize(module)
    original = run("timeout", "5", llvm_tool("lli"), "-O0", stdin=module, status=None)
    if original.returncode in (TIMED_OUT, -signal.SIGSEGV):
        pytest.skip("the program runs too long or crashes, even without the pass")
    assert original.stdout.startswith("checksum = ")
    assert execute(result) == original.stdout
