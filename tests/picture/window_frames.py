"""What a step, a pan and a zoom cost in the real window, frame by frame, under Xvfb."""

import statistics
import time
from collections import namedtuple
from pathlib import Path

from support.display import Display, Window
from support.programs import BUILD

PRESSES = 24
QUIET = 0.4
JOBS = {
    "step": ["Right"],
    "pan": ["Down", "shift+Right", "Up", "shift+Left"],
    "zoom": ["minus", "minus", "plus", "plus"],
}
WHOLE_JOBS = {
    "step, all in view": ["Right"],
    "zoom, from all in view": ["plus"] * 8 + ["minus"] * 8,
}

# Milliseconds: of the dearest frame that a key press causes, the median and the largest.
Cost = namedtuple("Cost", "median worst")


def take_frames(log):
    """Waits until the window is still, and returns the frames since the last call."""
    frames = []
    while True:
        time.sleep(QUIET)
        fresh = [int(line) / 1000 for line in log.readlines()]
        if not fresh and frames:
            return frames
        frames += fresh


def measure_job(window, log, keys):
    dearest = []
    for press in range(PRESSES):
        window.press(keys[press % len(keys)])
        dearest.append(max(take_frames(log)))
    return Cost(statistics.median(dearest), max(dearest))


def measure(folder, source, function, pipeline):
    """A Cost for each job."""
    path = Path(folder, "frames")
    path.write_text("")
    display = Display(Path(folder))
    try:
        probe = BUILD / "tests/picture/libframe-probe.so"
        env = {"LD_PRELOAD": str(probe), "PHISTEP_FRAMES": str(path)}
        window = Window(display, Path(folder), source, "-f", function, "-p", pipeline, env=env)
        window.expect("Press → for the first rewrite")
        window.expect_no("Cancel")
        window.press("Right", "plus")
        with open(path) as log:
            take_frames(log)
            costs = {name: measure_job(window, log, keys) for name, keys in JOBS.items()}
            window.press("0")
            take_frames(log)
            costs |= {name: measure_job(window, log, keys) for name, keys in WHOLE_JOBS.items()}
        window.close()
        return costs
    finally:
        display.close()
