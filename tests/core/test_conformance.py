"""Replaying a trace ends where opt ends."""

import pytest
from conformance import list_cases, list_runs, run_cases
from support.programs import CORPUS, CORPUS_STRIDE, ROOT


def assert_conforms(*folders, every=1):
    cases = list_cases(folders, every)
    counts, failures = run_cases(cases)
    assert not failures, "\n\n".join(failures)
    assert counts["same"] > len(cases) / 2


def test_own_files():
    assert_conforms(ROOT / "tests", ROOT / "data")


@pytest.mark.skipif(not CORPUS, reason="PHISTEP_CORPUS is not set")
def test_corpus():
    assert_conforms(CORPUS, every=CORPUS_STRIDE)


def test_a_run_lines_flags_are_taken():
    line = "; RUN: opt -S -p licm -mtriple aarch64 \\\n; RUN: -unroll-count 2 -view-cfg %s | cat"
    expected = ("-p", "licm", "--triple=aarch64", "--llvm-option=-unroll-count=2")
    assert list_runs(line, set()) == [expected]
