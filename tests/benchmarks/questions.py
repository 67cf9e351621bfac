"""Times each question under O2 through the command line, the library and the window.

Usage: questions.py FILE FUNCTION [ARGUMENT...]. Each time is printed over that of `opt -O2`.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from costs import side_by_side
from recording import OPT
from support import display
from support.programs import BUILD, CLI, run, steps


def time_commands(path, function, arguments, rounds):
    whole = (path, "-p", "O2")
    one = (*whole, "-f", function)
    commands = {
        "opt": (OPT, "-O2", path, "-o", os.devnull),
        "record": (CLI, "record", *whole, "-o", "run.phitrace"),
        "reasons": (CLI, "steps", *whole),
        "missed": (CLI, "steps", "--missed", *whole),
        "run": (CLI, "run", *one, *(f"--arg={each}" for each in arguments)),
        "prove": (CLI, "prove", *one),
        "check": (CLI, "check", *whole),
        "diff": ("sh", "-c", '"$@"; [ $? -le 1 ]', "-", CLI, "diff", *whole, "--against", "O3"),
        "slides": (CLI, "export", *one, "--slides", "-o", "slides.pdf"),
    }
    costs = side_by_side(*commands.values(), rounds=rounds)
    return {name: cost.seconds for name, cost in zip(commands, costs)}


def time_library(path, function, arguments):
    lines = run(BUILD / "tests/benchmarks/ask-library", path, function, *arguments).stdout
    return {name: float(seconds) for name, seconds in map(str.split, lines.splitlines())}


def time_window(screen, path, function, arguments):
    """As a screen reader sees it, which adds a few tenths of a second to each."""
    n_steps = len(steps("run.phitrace", "-f", function))
    times, start = {}, time.perf_counter()
    window = display.Window(screen, Path.cwd(), path, "-p", "O2", "-f", function, "--step", 1)

    def lap(name, probe):
        nonlocal start
        window.wait(probe, window.texts)
        times[name], start = time.perf_counter() - start, time.perf_counter()

    lap("record", lambda: f" of {n_steps} " in window.title() and not window.shows("Cancel"))
    lap("first verdict", lambda: window.find("(Proved|Tested|Unknown).*"))
    window.press("End", "x")
    window.type(", ".join(arguments) + "\n")
    start = time.perf_counter()
    lap("run", lambda: window.shows("Returns"))
    window.close()
    return times


def main(path, function, *arguments):
    path = Path(path).resolve()
    display.PATIENCE = 3600
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        is_large = path.stat().st_size > 2e6
        times = {"command line": time_commands(path, function, arguments, 1 if is_large else 3)}
        times["library"] = time_library(path, function, arguments)
        screen = display.Display(Path(folder))
        try:
            times["window"] = time_window(screen, path, function, arguments)
        finally:
            screen.close()
    opt = times["command line"].pop("opt")
    print(f"{path.name}: opt -O2 takes {opt:.3g} s")
    for way, questions in times.items():
        ratios = (f"{name} {seconds / opt:.2f}" for name, seconds in questions.items())
        print(f"  {way}:", ", ".join(ratios))


if __name__ == "__main__":
    main(*sys.argv[1:])
