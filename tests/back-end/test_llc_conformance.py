"""The output is llc's, and so are the rows after each machine pass."""

from pathlib import Path

import pytest
from llc_conformance import compare, list_cases, run_cases
from support.programs import CODEGEN, CORPUS_STRIDE


@pytest.mark.parametrize(
    "pipeline, flags",
    [
        ("llc", "-mtriple=x86_64-linux"),
        ("llc<O0>", "-mtriple=x86_64-windows -asm-verbose=0"),
        ("llc<O3>", "-mtriple=aarch64-linux -enable-machine-outliner"),
        ("llc<O1>", "-mtriple=arm64-apple-macos -global-isel"),
        ("llc", "-mtriple=riscv64 -mattr=+m -regalloc=basic -show-mc-encoding"),
        ("llc", "-mtriple=thumbv7m-none-eabi -stop-after=prologepilog"),
        ("llc", "-march=ppc64"),
    ],
)
def test_targets_and_flags(pipeline, flags):
    assert compare((Path("shapes.ll"), pipeline, tuple(flags.split()))) == "same"


def test_a_new_fixed_slot_renames_the_others():
    """The tail call adds slots after the rows that load the arguments have been made."""
    numbers = ", ".join(f"i64 %a{i}" for i in range(8))
    Path("slots.ll").write_text(
        f"define i64 @turn({numbers}, i64 %x, i64 %y) {{\n"
        "  %less = icmp slt i64 %x, %y\n  br i1 %less, label %again, label %done\n"
        f"again:\n  %r = tail call i64 @turn({numbers}, i64 %y, i64 %x)\n  ret i64 %r\n"
        "done:\n  ret i64 %x\n}\n"
    )
    assert compare((Path("slots.ll"), "llc", ("-mtriple=aarch64",))) == "same"


def test_run_lines_of_machine_ir():
    assert run_cases(list_cases([Path("copies.mir")])) == ({"same": 2}, [])


@pytest.mark.skipif(not CODEGEN, reason="PHISTEP_CODEGEN is not set")
def test_corpus():
    cases = list_cases([CODEGEN], 12 * CORPUS_STRIDE)
    counts, failures = run_cases(cases)
    assert not failures, "\n\n".join(failures)
    assert counts["same"] > len(cases) / 2
