"""Times `record -p llc` beside llc, and compares what both write.

PHISTEP_REAL names the folder of recording.py's programs, which O2 optimizes first.
"""

import os
import sys
import tempfile
from pathlib import Path

from costs import SKIPPED, report, side_by_side
from recording import PROGRAMS
from support.programs import CLI, cli, llvm, llvm_tool


def measure_program(source):
    print(source.name)
    llvm("opt", "-O2", "-S", source, "-o", "in.ll")
    plain, verified, record = side_by_side(
        (llvm_tool("llc"), "in.ll", "-o", "llc.s"),
        (llvm_tool("llc"), "in.ll", "-o", "llc.s", "-verify-machineinstrs"),
        (CLI, "record", "in.ll", "-p", "llc", "-o", "run.phitrace"),
        rounds=3,
    )
    report("record", record.seconds, verified.seconds, "s", "llc -verify-machineinstrs; at most 1")
    report("record", record.seconds, plain.seconds, "s", "llc")
    print(f"  the trace has {Path('run.phitrace').stat().st_size / 1e6:.1f} MB")
    cli("emit", "in.ll", "-p", "llc", "-o", "ours.s")
    assert Path("ours.s").read_bytes() == Path("llc.s").read_bytes()
    print("  emit writes what llc writes")


def main():
    if not os.environ.get("PHISTEP_REAL"):
        print("Set PHISTEP_REAL.")
        return SKIPPED
    real = Path(os.environ["PHISTEP_REAL"]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[1:] or PROGRAMS:
            measure_program(real / f"{name}.ll")
    return 0


if __name__ == "__main__":
    sys.exit(main())
