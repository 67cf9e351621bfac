"""Each fuzz target passes on its seeds, on what it once found, and on fixed mutations of those."""

import pytest
from fuzz.seeds import TARGETS, write_seeds
from support.programs import BUILD, run


@pytest.mark.parametrize("target", TARGETS)
def test_briefly(target, tmp_path):
    seeds = write_seeds(target, tmp_path)
    n_mutations = 1500 // len(seeds)
    result = run(BUILD / f"tests/faults/fuzz/brief-{target}", n_mutations, *seeds)
    assert int(result.stdout) == len(seeds) > 0
