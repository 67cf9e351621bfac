"""Functions from llvm-stress replay as opt ends. PHISTEP_STRESS_SEEDS=N tries more of them."""

import os

import pytest
from core.conformance import compare
from support.programs import llvm

PIPELINES = [
    "O2",
    "instcombine,simplifycfg,gvn,dse",
    "sroa,early-cse,reassociate,jump-threading,sccp,adce",
    "mem2reg,loop-rotate,licm,indvars,loop-unroll,vector-combine,newgvn",
]


@pytest.mark.parametrize("seed", range(int(os.environ.get("PHISTEP_STRESS_SEEDS", 24))))
def test_replay_ends_as_opt_does(seed, tmp_path):
    path = tmp_path / "stress.ll"
    llvm("llvm-stress", f"-seed={seed}", f"-size={50 + seed % 7 * 70}", "-o", path)
    assert compare(path, PIPELINES[seed % len(PIPELINES)]) == "same"
