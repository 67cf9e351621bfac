"""Measures how often `diff` finds a rewrite that a plugin added or suppressed in a real program.

    parting.py [TRIALS [SEED [PROGRAM.ll]]]

The default program is stb_dxt, stb_rect_pack and stb_perlin together, from Debian's libstb-dev.
PHISTEP_SEED_KINDS narrows the trials to some kinds, such as "suppress freeze".
"""

import collections
import json
import os
import random
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from costs import SKIPPED  # noqa: E402
from support.programs import BUILD, LLVM_VERSION, cli, llvm  # noqa: E402

PLUGIN = os.environ.get("PHISTEP_SEEDED", BUILD / f"tests/benchmarks/libseeded-{LLVM_VERSION}.so")
LIBRARIES = ["dxt", "rect_pack", "perlin"]
ADDED = ["drop-flags", "volatile", "freeze", "change-opcode"]
SKIPPED_PASSES = {"GVNPass": "gvn", "LICMPass": "licm", "ReassociatePass": "reassociate"}
KINDS = os.environ.get("PHISTEP_SEED_KINDS", "").split() or [*ADDED, "suppress", *SKIPPED_PASSES]


def compile_program(folder: Path) -> Path:
    source = "#include <string.h>\n" + "".join(
        f"#define STB_{name.upper()}_IMPLEMENTATION\n#include <stb/stb_{name}.h>\n"
        for name in LIBRARIES
    )
    flags = "-O2 -Xclang -disable-llvm-passes -S -emit-llvm -x c - -o".split()
    llvm("clang", *flags, folder / "program.ll", stdin=source)
    return folder / "program.ll"


def optimise(program: Path, kind: str, seed: int) -> tuple[str, str]:
    """The result and the messages of plain opt, which alone says whether the results differ."""
    options = f"-load-pass-plugin={PLUGIN}", f"-seed-kind={kind}", f"-seed={seed}"
    result = llvm("opt", "-S", *options, "-passes=default<O2>,strip", program)
    return re.sub(r" *; preds.*", "", result.stdout), result.stderr


def names_the_seed(line: dict[str, Any], kind: str) -> bool:
    """Only the right side has the seed. No other rewrite of that pass is on one side alone."""
    made, other = ("right", "left") if kind in ADDED else ("left", "right")
    wanted = SKIPPED_PASSES.get(kind, "Seeded")
    return bool(line[made]) and line[made]["pass"].endswith(wanted) and not line[other]


def main() -> int:
    if not Path("/usr/include/stb").is_dir():
        return SKIPPED
    n_trials = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    chance = random.Random(int(sys.argv[2]) if len(sys.argv) > 2 else 1)
    tally: dict[str, collections.Counter[str]] = collections.defaultdict(collections.Counter)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        program = Path(sys.argv[3]) if len(sys.argv) > 3 else compile_program(folder)
        plain = {kind: optimise(program, kind, 0) for kind in KINDS}
        n_places = {kind: int(re.findall(r"places: (\d+)", plain[kind][1])[0]) for kind in KINDS}
        seeds = {kind: chance.sample(range(1, n + 1), n) for kind, n in n_places.items()}

        def record(kind: str, seed: int, trace: Path) -> Path:
            options = f"--llvm-option=-seed-kind={kind}", f"--llvm-option=-seed={seed}"
            cli("record", program, "-p", "O2", "--load-pass-plugin", PLUGIN, *options, "-o", trace)
            return trace

        unseeded = {kind: record(kind, 0, folder / f"{kind}.phitrace") for kind in KINDS}
        while tally["all"]["trials"] < n_trials and any(seeds.values()):
            kind = chance.choice([kind for kind in KINDS if seeds[kind]])
            seed = seeds[kind].pop()
            if optimise(program, kind, seed)[0] == plain[kind][0]:
                continue
            seeded = record(kind, seed, folder / "seeded.phitrace")
            output = cli("diff", unseeded[kind], seeded, "--json", status=None).stdout
            verdicts = [names_the_seed(json.loads(line), kind) for line in output.splitlines()]
            found, only = any(verdicts), set(verdicts) == {True}
            for counter in tally[kind], tally["all"]:
                counter.update(trials=1, found=int(found), only=int(only))
            if not verdicts or not all(verdicts):
                print(f"{kind} {seed}: named for {sum(verdicts)} of {len(verdicts)} functions")
    for kind in *KINDS, "all":
        print(
            "{0}: found in {1[found]} of {1[trials]}, and for every function that differs in "
            "{1[only]}".format(kind, tally[kind])
        )
    return tally["all"]["found"] < 0.95 * tally["all"]["trials"]


if __name__ == "__main__":
    sys.exit(main())
