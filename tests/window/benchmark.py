"""Times the window's start beside an empty one's, and its step list with a million steps."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "picture")]
from samples import endless_work  # noqa: E402
from support.display import Display, Window  # noqa: E402
from support.programs import APP, BUILD  # noqa: E402
from window_frames import take_frames  # noqa: E402

STARTS = 15
PRESSES = 12


def time_start(display, *command):
    """Milliseconds to the first picture: on the clock, and of the processor."""
    env = display.env | {"LD_PRELOAD": str(BUILD / "tests/window/libstart-probe.so")}
    began = time.monotonic()
    process = subprocess.Popen(command, env=env, stdout=subprocess.PIPE)
    painted = int(process.stdout.readline()) / 1e6
    usage = os.wait4(process.pid, 0)[2]
    return 1000 * (painted - began), 1000 * (usage.ru_utime + usage.ru_stime)


def measure_start(display):
    commands = {
        "empty window": [BUILD / "tests/window/empty-window"],
        "mem2reg": [APP, "--lesson", "mem2reg"],
        "coro-split": [APP, "--lesson", "coro-split"],
    }
    laps = [[time_start(display, *each) for each in commands.values()] for _ in range(STARTS)]
    medians = [list(map(statistics.median, zip(*runs))) for runs in zip(*laps)]
    for name, (clock, processor) in zip(commands, medians):
        print(f"{name}: {clock:.0f} ms, {clock / medians[0][0]:.2f} times the empty window", end="")
        print(f" ({processor:.0f} ms of processor time, {processor / medians[0][1]:.2f} times)")


def measure_million(display, folder):
    text, _ = endless_work()
    (folder / "long.ll").write_text(text)
    (folder / "frames").write_text("")
    probe = BUILD / "tests/picture/libframe-probe.so"
    env = {"LD_PRELOAD": str(probe), "PHISTEP_FRAMES": str(folder / "frames")}
    window = Window(display, folder, "long.ll", "-p", ",".join(["reg2mem,mem2reg"] * 500), env=env)
    while not window.shows("Press →") or window.shows("Cancel"):
        time.sleep(5)
    print(window.title())
    jobs = {
        "a step": lambda: window.press("Right"),
        "a jump by pass": lambda: window.press("Next"),
        "scrolling the list": lambda: display.xdotool("mousemove", 150, 400, "click", 5),
    }
    with open(folder / "frames") as log:
        window.press("Right")
        take_frames(log)
        for name, job in jobs.items():
            dearest = []
            for _ in range(PRESSES):
                job()
                dearest.append(max(take_frames(log)))
            print(f"{name}: the dearest frame takes {statistics.median(dearest):.0f} ms")
    window.close()


def main():
    with tempfile.TemporaryDirectory() as folder:
        display = Display(Path(folder))
        try:
            measure_start(display)
            if "--start-only" not in sys.argv:
                measure_million(display, Path(folder))
        finally:
            display.close()


main()
