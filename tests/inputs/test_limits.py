"""Just inside each limit the input is stepped. Past it, it is refused, under a cap on CPU time."""

import os
import resource
import subprocess
from pathlib import Path

import pytest
from support.ir_text import normalise
from support.programs import CLI, cli, llvm, steps

GIB = 1 << 30
IS_SANITIZED = b"__asan_init" in CLI.read_bytes()


def refusal(*arguments, memory=GIB, stdin=subprocess.DEVNULL):
    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
        resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, 8 << 20))
        if not IS_SANITIZED:  # it reserves terabytes
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))

    command = [CLI, "check", *map(str, arguments)]
    result = subprocess.run(command, stdin=stdin, capture_output=True, preexec_fn=cap, timeout=300)
    assert result.returncode == 2, result.stderr
    return result.stderr.decode()


def test_a_file_that_is_too_large_is_not_read():
    with open("large.ll", "wb") as file:
        file.truncate(GIB + 1)
    message = "the input is larger than the limit of 1024 MiB\n"
    assert refusal("large.ll") == f"large.ll: {message}"
    with open("large.ll", "rb") as file:
        assert refusal("-", stdin=file) == f"<stdin>: {message}"


@pytest.mark.skipif(IS_SANITIZED, reason="memory cannot be capped")
@pytest.mark.parametrize(
    "memory, message", [(2 * GIB, "larger than the limit"), (GIB // 4, "Cannot allocate memory")]
)
def test_endless_text(memory, message):
    with subprocess.Popen(["yes", "; more"], stdout=subprocess.PIPE) as writer:
        assert message in refusal("-", stdin=writer.stdout, memory=memory)


@pytest.mark.parametrize("device", ["/dev/zero", "/dev/urandom"])
def test_endless_bytes(device):
    assert refusal(device).startswith(f"{device}: this is ")
    with open(device, "rb") as file:
        assert refusal("-", stdin=file).startswith("<stdin>: this is ")


def test_a_fifo():
    os.mkfifo("pipe")
    assert "did not end within the time limit of 1 s" in refusal("pipe", "--timeout", 1)
    with subprocess.Popen(["sh", "-c", "cat program.ll > pipe"]):
        assert cli("show", "pipe").stdout == cli("show", "program.ll").stdout


def in_function(*lines):
    body = "\n".join([*lines, "%unused = add i8 1, 1", "ret void"])
    return f"define void @f(ptr %p) {{\n{body}\n}}\n"


def nested_arrays(depth):
    return f"@g = global {'[1 x ' * depth}i8{']' * depth} zeroinitializer\n" + in_function()


def nested_constants(depth):
    address = "i64 ptrtoint (ptr @f to i64)"
    return in_function(f"store {'i64 add (' * (depth - 2)}{address}"
                       f"{f', {address})' * (depth - 2)}, ptr %p")


def nested_metadata(depth):
    return f"!0 = {'!{' * depth}{'}' * depth}\n" + in_function("store i8 0, ptr %p, !note !0")


def chained_types(depth):
    types = "".join(f'%"t {i + 1}" = type {{ i8, %"t {i}" }}\n' for i in range(1, depth))
    return '%"t 1" = type {}\n' + types + in_function(f'%local = alloca %"t {depth}"')


@pytest.mark.parametrize(
    "make, place",
    [
        (nested_arrays, "1:5013"),
        (nested_constants, "2:"),
        (nested_metadata, "1:2007"),
        (chained_types, "1001:1"),
    ],
)
def test_nesting(make, place):
    assert steps("-", "-p", "O2", stdin=make(1000))
    for depth in (1001, 100_000):
        Path("deep.ll").write_text(make(depth))
        error = refusal("deep.ll")
        assert error.startswith(f"deep.ll:{place}") and "limit of 1000 levels" in error


def test_what_only_looks_nested():
    pointers = "".join(f"%t{i + 1} = type {{ %t{i}* }}\n" for i in range(2000))
    text = f'; {"(" * 2000}\n@g = global [2000 x i8] c"{"[" * 2000}"\n%t0 = type {{}}\n{pointers}'
    assert steps("-", "-p", "dce", stdin=text + in_function())


def chained_metadata(length):
    chain = "".join(f"!{i} = !{{!{i + 1}}}\n" for i in range(length)) + f"!{length} = !{{}}\n"
    return chain + in_function("store i8 0, ptr %p, !note !0")


def test_input_that_crashes_the_reader():
    assert steps("-", "-p", "O2", stdin=chained_metadata(10_000))
    Path("chain.ll").write_text(chained_metadata(100_000))
    error = refusal("chain.ll")
    assert error.startswith("chain.ll: LLVM failed while reading") and "in a chain" in error


def test_input_that_grows_while_it_is_read():
    Path("wide.ll").write_text("@g = global <2000000000 x i128> splat (i128 1)")
    assert refusal("wide.ll", "--memory-limit", 200).startswith("wide.ll: ")


def test_pipelines():
    def nest(depth):
        return "function(" * depth + "mem2reg" + ")" * depth

    assert steps("program.ll", "-p", nest(100))
    assert "deeper than the limit of 100" in refusal("program.ll", "-p", nest(101))
    assert steps("program.ll", "-p", "mem2reg" + " " * 99_990 + "dce")
    assert "longer than the limit of 100000" in refusal("program.ll", "-p", "dce," * 25_001)


def wide_phi(width):
    cases = " ".join(f"i32 {i}, label %case{i}" for i in range(1, width))
    blocks = [
        f"case{i}:\n%a{i} = load volatile i32, ptr %p\n%b{i} = sub i32 %a{i}, 1\nbr label %join"
        for i in range(width)
    ]
    inputs = ", ".join(f"[%b{i}, %case{i}]" for i in range(width))
    return in_function(
        f"%n = load i32, ptr %p\nswitch i32 %n, label %case0 [{cases}]",
        *blocks,
        f"join:\n%all = phi i32 {inputs}\nstore i32 %all, ptr %p",
    )


def line_of_blocks(length):
    """jump-threading moves all that it has merged so far into the next block."""
    blocks = [f"br label %b{i}\nb{i}:\nstore volatile i32 {i}, ptr %p" for i in range(length)]
    return in_function("br label %start\nstart:", *blocks)


@pytest.mark.parametrize(
    "make, pipeline", [(wide_phi, "instcombine"), (line_of_blocks, "jump-threading")]
)
def test_rewrites_are_joined_where_the_trace_would_be_quadratic(make, pipeline):
    def count_joined(size):
        Path("in.ll").write_text(make(size))
        cli("record", "in.ll", "-p", pipeline, "-o", "in.phitrace")
        expected = llvm("opt", "-S", f"-passes={pipeline}", "in.ll").stdout
        assert normalise(cli("show", "in.phitrace").stdout) == normalise(expected)
        return cli("steps", "in.phitrace", "--json").stdout.count("Make a series of rewrites")

    assert count_joined(300) == 0
    assert count_joined(1500) > 0
