"""Measures each command at the usual size of an input and at ten times that, beside opt.

The arguments may name shapes to measure.
"""

import collections
import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from costs import side_by_side  # noqa: E402
from support.programs import CLI, cli, llvm_tool  # noqa: E402

Shape = collections.namedtuple("Shape", "make size pipeline")


def function(name, *lines):
    return "\n".join([f"define i32 @{name}(i32 %n, ptr %p) {{", *lines, "}\n"])


def diamonds(count, name="f"):
    """Each has four blocks, a local to promote, arithmetic to combine and a block to fold."""
    lines = ["%v = alloca i32", "store i32 %n, ptr %v"]
    for i in range(count):
        lines += f"""
            %a{i} = load i32, ptr %v
            %b{i} = mul i32 %a{i}, 4
            %c{i} = icmp sge i32 %b{i}, {i}
            br i1 %c{i}, label %then{i}, label %else{i}
          then{i}:
            %d{i} = load volatile i32, ptr %p
            %e{i} = sub i32 %d{i}, 1
            store i32 %e{i}, ptr %v
            br label %join{i}
          else{i}:
            br label %join{i}
          join{i}:""".splitlines()
    return function(name, *lines, "%r = load i32, ptr %v", "ret i32 %r")


def many_functions(count):
    return diamonds(3) + "".join(diamonds(3, f"f{i}") for i in range(1, count))


def many_blocks(count):
    return diamonds(count // 3)


def long_block(length):
    lines = []
    for i in range(length // 4):
        lines += [
            f"%a{i} = load volatile i32, ptr %p",
            f"%b{i} = mul i32 %a{i}, 4",
            f"%c{i} = add i32 %b{i}, 0",
            f"store volatile i32 %c{i}, ptr %p",
        ]
    return function("f", *lines, "ret i32 0")


def wide_phi(width):
    """Each input of the PHI is rewritten."""
    cases = " ".join(f"i32 {i}, label %case{i}" for i in range(1, width))
    lines = [f"switch i32 %n, label %case0 [{cases}]"]
    for i in range(width):
        lines += [
            f"case{i}:",
            f"%a{i} = load volatile i32, ptr %p",
            f"%b{i} = sub i32 %a{i}, {i + 1}",
            "br label %join",
        ]
    inputs = ", ".join(f"[%b{i}, %case{i}]" for i in range(width))
    return function("f", *lines, "join:", f"%r = phi i32 {inputs}", "ret i32 %r")


def rounds(count):
    """The passes undo each other, so that steps grow and the function does not."""
    return f"function({','.join(['reg2mem,mem2reg'] * count)})"


CLEAN_UP = "function(sroa,instcombine<no-verify-fixpoint>,simplifycfg)"
SHAPES = {
    "functions": Shape(many_functions, 1000, lambda size: CLEAN_UP),
    "blocks": Shape(many_blocks, 2000, lambda size: CLEAN_UP),
    "block length": Shape(long_block, 10_000, lambda size: CLEAN_UP),
    "PHI width": Shape(wide_phi, 500, lambda size: CLEAN_UP),
    "steps": Shape(lambda size: diamonds(10), 300, rounds),
}


def measure(shape, size):
    Path("input.ll").write_text(shape.make(size))
    pipeline = shape.pipeline(size)
    trace = "input.phitrace"
    commands = {
        "opt": (llvm_tool("opt"), f"-passes={pipeline}", "input.ll", "-disable-output"),
        "record": (CLI, "record", "input.ll", "-p", pipeline, "-o", trace),
        "check": (CLI, "check", "input.ll", "-p", pipeline),
        "steps": (CLI, "steps", trace),
        "show": (CLI, "show", trace),
        "export": (CLI, "export", trace, "-f", "f", "-o", "figure.svg"),
    }
    repeats = int(os.environ.get("PHISTEP_REPEATS", 3))
    costs = dict(zip(commands, side_by_side(*commands.values(), rounds=repeats)))
    return costs, cli("check", trace).stdout.split()[3]


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[1:] or SHAPES:
            shape = SHAPES[name]
            usual, few = measure(shape, shape.size)
            large, many = measure(shape, 10 * shape.size)
            print(f"{name}: {shape.size} and {10 * shape.size}, with {few} and {many} steps")
            for command in usual:
                (time, _, memory), (long_time, _, more_memory) = usual[command], large[command]
                print(
                    f"  {command:7}{time:7.3f} to {long_time:7.3f} s, {long_time / time:5.1f} times"
                    f"{memory:7.0f} to {more_memory:5.0f} MB, {more_memory / memory:4.1f} times"
                )


if __name__ == "__main__":
    main()
