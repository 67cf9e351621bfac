"""Times recording and replay beside opt, and measures how exact and readable the steps are.

PHISTEP_REAL names a folder with a .ll file for each of PROGRAMS; see docs/recording.md.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from costs import SKIPPED, report, side_by_side, sum_peaks  # noqa: E402
from scaling import diamonds  # noqa: E402
from support.ir_text import normalise  # noqa: E402
from support.programs import CLI, LLVM_VERSION, ROOT, cli, install_alone, llvm  # noqa: E402

OPT = f"opt-{LLVM_VERSION}"
# An ordinary function of each, and its main one.
PROGRAMS = {
    "stb_image": ("stbi__gif_header", "stbi__load_main"),
    "duktape": ("duk_js_compile", "duk__js_execute_bytecode_inner"),
    "json": ("dump_escaped", "tidy"),
    "sqlite": ("sqlite3BtreeInsert", "sqlite3VdbeExec"),
}


def stream(*command):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(map(str, command), **pipes) as process:
        yield from process.stdout


def names_only_the_pass(step):
    rule = step["rule"]
    return rule == step["pass"] or re.search(r"(^|::)run|^simplifyFunctionCFG", rule)


def measure_steps(trace):
    steps = small = exact = 0
    for step in map(json.loads, stream(CLI, "steps", "--json", trace)):
        steps += 1
        small += len(step["edits"]) <= 8
        exact += not names_only_the_pass(step) and not step.get("rule_inferred")
    print(f"  {steps} steps: {small / steps:.1%} have at most 8 edits, {exact / steps:.1%} a rule")


def measure_refusals(source, n_samples=300):
    """Of the steps that `emit` is asked for, with the worker that can visit many in one run."""
    n_steps = sum(1 for _ in stream(CLI, "steps", "--json", f"{source.stem}.phitrace"))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "visit-every").write_text(f"{n_steps // n_samples} count")
        library = {"LD_LIBRARY_PATH": install_alone(f"{LLVM_VERSION}-listing", folder)}
        command = [CLI, "record", source, "-p", "O2", "-o", os.devnull]
        subprocess.run(command, cwd=folder, env=os.environ | library, check=True)
        refused, given = (len(list(folder.glob(kind))) for kind in ("*.refused", "*.ll"))
    print(f"  emit would refuse {refused} of {refused + given} evenly spaced steps")


def list_steps_unnumbered(*arguments):
    return re.sub(r"[!#]\d+", "", cli("steps", *arguments).stdout)


def measure_times(source, functions):
    trace = Path(f"{source.stem}.phitrace")
    recording = (CLI, "record", source, "-p", "O2", "-o", trace)
    opt, record, *alone = side_by_side(
        (OPT, "-O2", source, "-o", "out.bc"),
        recording,
        *((CLI, "steps", source, "-p", "O2", "-f", function) for function in functions),
    )
    report("record", record.seconds, opt.seconds, "s", "opt -O2; at most 1.5")
    report("its CPU time", record.cpu, opt.cpu, "s", "opt -O2")
    for function, one in zip(functions, alone):
        report(f"steps of {function}", one.seconds, opt.seconds, "s", "opt -O2; at most 1.2")
    report("memory", sum_peaks(*recording), opt.megabytes, "MB", "opt -O2; at most 2")

    function = functions[-1]
    last = sum(1 for _ in stream(CLI, "steps", "--json", trace, "-f", function))
    read, show = side_by_side(
        (OPT, "-disable-output", source), (CLI, "show", trace, "-f", function, "--step", last // 2)
    )
    report("show", show.seconds, read.seconds, "s", "opt reading the file")
    report("memory to browse", show.megabytes, opt.megabytes, "MB", "opt -O2; at most 4")


def measure_program(source, functions):
    trace = Path(f"{source.stem}.phitrace")
    measure_steps(trace)
    if source.stem == "stb_image":
        measure_refusals(source)
    expected = llvm("opt", "-O2", "-S", source).stdout
    assert normalise(cli("show", trace).stdout) == normalise(expected)
    print("  the replay ends where opt ends")
    alone = list_steps_unnumbered(source, "-p", "O2", "-f", functions[-1])
    assert alone == list_steps_unnumbered(trace, "-f", functions[-1])
    print("  one function alone has the same steps")


def measure_log(source):
    """The whole log can take an hour, so it is read only until it is 50 times the trace."""
    size = Path(f"{source.stem}.phitrace").stat().st_size
    command = [OPT, "-O2", "-print-changed", "-disable-output", source]
    start = time.perf_counter()
    log = 0
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        while log < 50 * size and (piece := process.stderr.read(1 << 20)):
            log += len(piece)
        process.kill()
    ending = "stopped" if log >= 50 * size else "ended"
    print(f"{source.name}: opt -print-changed {ending} after {time.perf_counter() - start:.0f} s")
    report("size", size / 1e6, log / 1e6, "MB", "at most 0.025")


def measure_scaling():
    print("a function ten times larger")
    pipeline = ("-p", "sroa,instcombine,simplifycfg")
    microseconds = []
    for length in (2000, 20000):
        source = Path("chain.ll")
        source.write_text(diamonds(length))
        steps = map(json.loads, stream(CLI, "steps", "--json", source, *pipeline))
        edits = sum(len(step["edits"]) for step in steps)
        (record,) = side_by_side((CLI, "record", source, *pipeline, "-o", "run.phitrace"), rounds=3)
        microseconds.append(record.seconds * 1e6 / edits)
    report("an edit", microseconds[1], microseconds[0], "µs", "at most 1.5")


def measure_small_file():
    print("a small file")
    source = ROOT / "data/examples/pick.ll"
    opt, steps = side_by_side(
        (OPT, "-O2", "-print-changed", "-disable-output", source),
        (CLI, "steps", source, "-p", "O2"),
        rounds=21,
    )
    report("steps", steps.seconds * 1e3, opt.seconds * 1e3, "ms", "opt -O2 -print-changed")


def main():
    real = os.environ.get("PHISTEP_REAL") and Path(os.environ["PHISTEP_REAL"]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        measure_small_file()
        measure_scaling()
        if not real:
            print("Set PHISTEP_REAL for the rest.")
            return SKIPPED
        for name, functions in PROGRAMS.items():
            print(name)
            measure_times(real / f"{name}.ll", functions)
        # Afterwards, since this process grows, which would count as the memory of its children.
        for name, functions in PROGRAMS.items():
            print(name)
            measure_program(real / f"{name}.ll", functions)
        for name in PROGRAMS:
            measure_log(real / f"{name}.ll")
    return 0


if __name__ == "__main__":
    sys.exit(main())
