"""Times pictures beside `opt -passes=dot-cfg` and `dot`, and checks those of whole real programs.

PHISTEP_REAL names a folder with interpreter.ll, and with stb_image, json and duktape both as
NAME.ll and, optimised, as NAME.O2.ll.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import window_frames  # noqa: E402
from support.programs import BUILD, cli, llvm, run  # noqa: E402

SHAPES = Path(__file__).resolve().parent / "examples/shapes.ll"
SKIPPED = 77


def seconds(action, repeats):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def draw_with_dot(source, function, *passes):
    pipeline = ",".join([*passes, "dot-cfg"])
    llvm("opt", f"-passes={pipeline}", f"-cfg-func-name={function}", "-disable-output", source)
    run("dot", "-Tsvg", f".{function}.dot", "-o", "peer.svg")


def compare(name, ours, peer, target):
    print(f"{name}: {ours * 1e3:.0f} ms, dot {peer * 1e3:.0f} ms, ", end="")
    print(f"{peer / ours:.1f} times faster (target {target})")


def small_figure():
    def peer():
        draw_with_dot(SHAPES, "grid")
        draw_with_dot(SHAPES, "grid", "mem2reg")

    ours = seconds(lambda: cli("export", SHAPES, "-f", "grid", "-p", "mem2reg", "-o", "a.svg"), 21)
    compare("before and after, 7 blocks", ours, seconds(peer, 21), 2)


def large_figure(source, function):
    llvm("opt", "-passes=dot-cfg", "-disable-output", source)
    peer = seconds(lambda: run("dot", "-Tsvg", f".{function}.dot", "-o", "peer.svg"), 1)
    compare("the interpreter", seconds(lambda: cli("export", source, "-o", "a.svg"), 5), peer, 50)


def frames(source, function):
    lines = run(BUILD / "tests/picture/bench-frames", source, function, "reg2mem").stdout
    return dict(line.split() for line in lines.splitlines())


def frames_in_window(folder, large, small, pipeline):
    small_costs = window_frames.measure(folder, *small, pipeline)
    for name, cost in window_frames.measure(folder, *large, pipeline).items():
        other = small_costs[name]
        print(
            f"in the window, {pipeline}, {name}: {cost.median:.1f} ms on the interpreter (worst"
            f" {cost.worst:.1f}), {other.median:.1f} ms on a small function ({other.worst:.1f}),"
            f" ratio {cost.median / other.median:.2f} (targets 16.7 ms and 2)"
        )


def main():
    real = os.environ.get("PHISTEP_REAL") and Path(os.environ["PHISTEP_REAL"]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        small_figure()
        if not real:
            print("Set PHISTEP_REAL for the rest.")
            return SKIPPED

        interpreter = (real / "interpreter.ll", "duk__js_execute_bytecode_inner")
        large_figure(*interpreter)
        small = frames(real / "stb_image.O2.ll", "stbi__free_jpeg_components")
        for name, large in frames(*interpreter).items():
            print(f"{name}: {large} ms on the interpreter, {small[name]} ms on a small function")
        frames_in_window(folder, interpreter, (real / "stb_image.ll", "stbi__getn"), "O2")
        for name, stride in ("stb_image", 7), ("json", 20), ("duktape", 40):
            room = run(BUILD / "tests/picture/bench-room", real / f"{name}.ll", "O2", stride)
            print(f"{name}, O2, every {stride}th function:\n{room.stdout}", end="")
        for source in sorted(real.glob("*.O2.ll")):
            run(BUILD / "tests/picture/test-scene", source, "")
            print(f"{source.name}: no overlap, and no edge through a block")
    return 0


if __name__ == "__main__":
    sys.exit(main())
