"""Functions from llvm-stress replay as opt ends. PHISTEP_STRESS_SEEDS=N tries more of them."""

import os

import pytest
from core.conformance import compare
from support.programs import llvm

N_USUAL_SEEDS = 24
PIPELINES = [
    "O2",
    "instcombine,simplifycfg,gvn,dse",
    "sroa,early-cse,reassociate,jump-threading,sccp,adce",
    "mem2reg,loop-rotate,licm,indvars,loop-unroll,vector-combine,newgvn",
]


@pytest.mark.parametrize("seed", range(int(os.environ.get("PHISTEP_STRESS_SEEDS", N_USUAL_SEEDS))))
def test_replay_ends_as_opt_does(seed, tmp_path):
    path = tmp_path / "stress.ll"
    llvm("llvm-stress", f"-seed={seed}", f"-size={50 + seed % 7 * 70}", "-o", path)
    verdict = compare(path, ("-p", PIPELINES[seed % len(PIPELINES)]))
    if verdict == "skipped" and seed >= N_USUAL_SEEDS:
        pytest.skip("opt itself fails on it")
    assert verdict == "same"
