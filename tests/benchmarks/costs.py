"""What commands cost in time and memory."""

import collections
import contextlib
import os
import re
import subprocess
import time
from pathlib import Path

SKIPPED = 77

Cost = collections.namedtuple("Cost", "seconds cpu megabytes")


def cost(command):
    """The memory is that of the largest process, as wait4() gives it, and at least this one's."""
    start = time.perf_counter()
    silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(map(str, command), **silent)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    seconds = time.perf_counter() - start
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def read_peak(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def sum_peaks(*command):
    """The megabytes that the process and each of its children had at their own peaks."""
    peaks = {}
    with subprocess.Popen(map(str, command), stdout=subprocess.DEVNULL) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        while process.poll() is None:
            with contextlib.suppress(OSError, TypeError):  # one has just ended
                for pid in (process.pid, *children.read_text().split()):
                    peaks[pid] = read_peak(pid)
            time.sleep(0.005)
    return sum(peaks.values())


def side_by_side(*commands, rounds=int(os.environ.get("PHISTEP_REPEATS", 5))):
    """The best of each. They take turns, so that other load falls on all alike."""
    return [min(costs) for costs in zip(*([cost(c) for c in commands] for _ in range(rounds)))]


def report(what, ours, peer, unit, target):
    print(f"  {what}: {ours:.3g} {unit} against {peer:.3g}, ratio {ours / peer:.3f} ({target})")
