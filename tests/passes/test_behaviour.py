"""Programs do the same before and after a pass. PHISTEP_SEEDS=N tries more of them."""

import os
import random
import re

import pytest
from generate import Pointers, Punning, Vectors
from support.programs import cli, llvm, steps

SEEDS = range(int(os.environ.get("PHISTEP_SEEDS", "3")))

# For each pass: its programs, their number of functions, and the rules that they must set off.
WORKLOADS = {
    "explain-phi-types": (
        Punning,
        20,
        "cast-source create-phi connect-phi rewire-store rewire-use delete-bitcast "
        "decline-no-anchor decline-obstacle",
    ),
    "explain-scalarizer": (
        Vectors,
        6,
        "scatter use-real-lanes split-operator split-compare split-select split-cast split-gep "
        "split-intrinsic split-phi split-shuffle split-insert split-variable-insert split-extract "
        "split-variable-extract split-load split-store split-bitcast regroup-bitcast gather "
        "delete-lanes decline-split",
    ),
    "explain-gep-phi": (
        Pointers,
        40,
        "fold-gep-of-phi fold-phi-of-geps fold-gep-of-gep delete-dead decline-fold-into-itself",
    ),
}


def output(module):
    """Only MCJIT heeds -O0, which keeps LLVM's own optimiser out of the comparison."""
    printed = llvm("lli", "-jit-kind=mcjit", "-O0", stdin=module).stdout
    assert printed
    return printed


def transform(module, pipeline):
    return cli("emit", "-", "-p", pipeline, stdin=module).stdout


@pytest.mark.parametrize("name", WORKLOADS)
def test_generated_programs_print_the_same(name):
    generator, n_functions, wanted_rules = WORKLOADS[name]
    rules = set()
    for seed in SEEDS:
        module = generator(seed).module(n_functions)
        assert output(transform(module, name)) == output(module), f"seed {seed}"
        rules |= {step["rule"] for step in steps("-", "-p", name, stdin=module)}
    assert set(wanted_rules.split()) - rules == set()


@pytest.mark.parametrize("seed", SEEDS)
def test_folding_a_gep_into_itself_is_wasteful_but_right(seed):
    module = Pointers(seed).module(40)
    pipeline = "explain-gep-phi<before-fix>"
    assert output(transform(module, pipeline)) == output(module)
    assert "fold-gep-into-itself" in {s["rule"] for s in steps("-", "-p", pipeline, stdin=module)}


@pytest.mark.parametrize("byte_order", ["e", "E"])
def test_bitcasts_regroup_lanes_as_llvm_folds_them(byte_order):
    """lli runs only the host's byte order, so LLVM's constant folder is the judge."""
    generator = random.Random(byte_order)
    module = f'target datalayout = "{byte_order}"\n'
    widths = (1, 8, 16, 32, 64)
    for old in widths:
        lanes = ", ".join(f"i{old} {generator.getrandbits(old)}" for _ in range(64 // old))
        for new in widths:
            result = f"<{64 // new} x i{new}>"
            module += f"""define {result} @from{old}to{new}() {{
              %cast = bitcast <{64 // old} x i{old}> <{lanes}> to {result}
              ret {result} %cast
            }}\n"""

    def returned(text):
        return re.findall(r"ret <.*", text)

    expected = returned(llvm("opt", "-passes=instsimplify", "-S", stdin=module).stdout)
    assert len(expected) == len(widths) ** 2
    assert returned(transform(module, "explain-scalarizer")) == expected
