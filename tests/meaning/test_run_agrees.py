"""`run` against other authorities: Python's integers, LLVM's constant folder, and lli."""

import itertools
import json
import operator
import random
import re
import shutil
from pathlib import Path

import pytest
from support.programs import cli, llvm, run, steps


def interpret(source, *options, **keywords):
    return json.loads(cli("run", source, "--json", *options, **keywords).stdout)


def vector(scalar, values):
    return "<" + ", ".join(f"{scalar} {value}" for value in values) + ">"


def gather(rows):
    """A function that returns the values of all rows, which are pairs of a type and a text."""
    result = "{" + ", ".join(kind for kind, _ in rows) + "}"
    lines = [f"define {result} @f() {{"]
    so_far = "poison"
    for i, (kind, text) in enumerate(rows):
        lines += [f"%v{i} = {text}", f"%all{i} = insertvalue {result} {so_far}, {kind} %v{i}, {i}"]
        so_far = f"%all{i}"
    return "\n".join([*lines, f"ret {result} {so_far}", "}"])


def lanes_of(text, *options):
    """For each vector that @f returns, its lanes."""
    answer = interpret("-", "-f", "f", *options, stdin=text)
    assert answer["outcome"] == "returned", answer
    vectors = re.findall(r"> <([^>]*)>", answer["value"])
    return [[lane.split()[1] for lane in lanes.split(", ")] for lanes in vectors]


def signed(bits):
    return (bits + 8) % 16 - 8


def test_flags_make_poison_exactly_where_they_should():
    pairs = list(itertools.product(range(16), repeat=2))
    exact = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}
    rules = {}
    for name, f in exact.items():
        rules[f"{name} nuw"] = lambda a, b, f=f: not 0 <= f(a, b) < 16
        rules[f"{name} nsw"] = lambda a, b, f=f: not -8 <= f(signed(a), signed(b)) < 8
    rules["shl nuw"] = lambda a, b: b > 3 or a << b > 15
    rules["shl nsw"] = lambda a, b: b > 3 or not -8 <= signed(a) << b < 8
    rules["lshr exact"] = rules["ashr exact"] = lambda a, b: b > 3 or a % 2**b != 0
    rules["or disjoint"] = lambda a, b: a & b != 0
    operands = ", ".join(vector("i4", map(signed, side)) for side in zip(*pairs))
    found = lanes_of(gather([("<256 x i4>", f"{rule} <256 x i4> {operands}") for rule in rules]))
    for rule, lanes in zip(rules, found, strict=True):
        assert [lane == "poison" for lane in lanes] == [rules[rule](*p) for p in pairs], rule


N_LANES = 24


def check_against_folder(rows):
    text = gather(rows)
    folded = cli("emit", "-", "-p", "instsimplify", stdin=text).stdout
    assert not re.search(r"%v\d+ =", folded)
    for row, ours, theirs in zip(rows, lanes_of(text), lanes_of(folded), strict=True):
        is_nan = re.compile(r"0x[7F]FF[1-9A-F]|0xH[7F][EF]|0xL0*[7F]FFF8|0xK[7F]FFFC").match
        for a, b in zip(ours, theirs, strict=True):
            b = "poison" if b == "undef" else b  # as LLVM 19 folds abs
            assert a == b or (is_nan(a) and is_nan(b)), row


def call(kind, name, suffix, *arguments):
    return kind, f"call {kind} @llvm.{name}.{suffix}({', '.join(arguments)})"


@pytest.mark.parametrize("width", [2, 7, 16, 32, 64, 65, 128, 208])
def test_integers_agree_with_the_constant_folder(width):
    dice = random.Random(width)
    half = 2 ** (width - 1)
    edges = [0, 1, -1, -half, half - 1, width - 1]
    kind, suffix = f"<{N_LANES} x i{width}>", f"v{N_LANES}i{width}"

    def pick(fit=lambda value: value):
        values = [dice.choice([*edges, *[dice.randrange(-half, half)] * 6]) for _ in range(N_LANES)]
        return vector(f"i{width}", map(fit, values))

    def typed(count):
        return [f"{kind} {pick()}" for _ in range(count)]

    rows = [(kind, f"{op} {kind} {pick()}, {pick()}") for op in "add sub mul and or xor".split()]
    for op in "udiv sdiv urem srem".split():
        rows += [(kind, f"{op} {kind} {pick()}, {pick(lambda v: 1 if v in (0, -1) else v)}")]
    for op in "shl lshr ashr".split():
        rows += [(kind, f"{op} {kind} {pick()}, {pick(lambda v: v % (width + 1))}")]
    for test in "eq ne ugt uge ult ule sgt sge slt sle".split():
        rows += [(f"<{N_LANES} x i1>", f"icmp {test} {kind} {pick()}, {pick()}")]
    for op, to in [("zext", f"i{width + 9}"), ("sext", "i300"), ("trunc", "i1")] + [
        (op, to) for op in ("sitofp", "uitofp") for to in ("half", "double")
    ]:
        rows += [(f"<{N_LANES} x {to}>", f"{op} {kind} {pick()} to <{N_LANES} x {to}>")]
    for name in "smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat".split():
        rows += [call(kind, name, suffix, *typed(2))]
    for name in ["ctpop", "bitreverse"] + ["bswap"] * (width % 16 == 0):
        rows += [call(kind, name, suffix, *typed(1))]
    for name, flag in itertools.product(["abs", "ctlz", "cttz"], ["true", "false"]):
        rows += [call(kind, name, suffix, *typed(1), f"i1 {flag}")]
    rows += [call(kind, name, suffix, *typed(3)) for name in ("fshl", "fshr")]
    check_against_folder(rows)


@pytest.mark.parametrize("scalar, bits", [("half", 16), ("float", 32), ("double", 64)])
def test_floats_agree_with_the_constant_folder(scalar, bits):
    dice = random.Random(bits)
    kind, suffix = f"<{N_LANES} x {scalar}>", f"v{N_LANES}f{bits}"
    notable = ["0.0", "-0.0", "0.5", "-1.5", "2.5", "127.5", "128.0", "-129.0", "255.5", "256.0"]
    notable += ["0x7FF0000000000000", "0xFFF0000000000000", "0x7FF8000000000000"]

    def pick():
        eighths = [dice.randrange(-999, 999) / 8 for _ in range(N_LANES // 2)]
        return vector(scalar, dice.choices(notable + eighths, k=N_LANES))

    rows = [(kind, f"{op} {kind} {pick()}, {pick()}") for op in "fadd fsub fmul fdiv frem".split()]
    for test in "oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une".split():
        rows += [(f"<{N_LANES} x i1>", f"fcmp {test} {kind} {pick()}, {pick()}")]
    for op, to in [("fptosi", "i8"), ("fptoui", "i8"), ("fptosi", "i99"), ("fpext", "fp128")]:
        rows += [(f"<{N_LANES} x {to}>", f"{op} {kind} {pick()} to <{N_LANES} x {to}>")]
    arities = dict.fromkeys("fabs floor ceil trunc round roundeven rint".split(), 1)
    for name, arity in {**arities, "copysign": 2, "minimum": 2, "maximum": 2, "fma": 3}.items():
        rows += [call(kind, name, suffix, *[f"{kind} {pick()}" for _ in range(arity)])]
    for name in ("fptosi.sat", "fptoui.sat"):
        rows += [call(f"<{N_LANES} x i8>", name, f"v{N_LANES}i8.{suffix}", f"{kind} {pick()}")]
    check_against_folder(rows)


def check_against_lli(source, *flags):
    module = source.with_suffix(".ll")
    front_end = ["-w", "-O2", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm"]
    llvm("clang", *front_end, *flags, source, "-o", module)
    printed = llvm("lli", "-O0", module).stdout
    for pipeline in ([], ["-p", "O2"]):
        answer = interpret(module, "-f", "main", *pipeline)
        assert (answer["outcome"], answer["output"]) == ("returned", printed)


@pytest.mark.skipif(not shutil.which("csmith"), reason="needs csmith")
@pytest.mark.parametrize("seed", [1, 5, 6])
def test_csmith_programs_print_what_they_do_under_lli(seed, tmp_path):
    source = tmp_path / "random.c"
    run("env", "-C", tmp_path, "csmith", "--no-argc", "--seed", seed, "-o", source)
    check_against_lli(source, "-I", Path(shutil.which("csmith")).parent.parent / "include/csmith")


LIBRARY_USER = r"""
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct big { long a[5]; };
static long total(struct big b) { b.a[0] += b.a[4]; return b.a[0]; }
static int twice(int x) { return 2 * x; }
static int (*volatile chosen)(int) = twice;

static double mix(int n, ...)
{
    va_list list, again;
    va_start(list, n);
    va_copy(again, list);
    double sum = va_arg(again, int);
    while (n--) {
        sum += va_arg(list, int);
        sum += va_arg(list, double);
        sum += va_arg(list, struct big).a[2];
    }
    va_end(list);
    va_end(again);
    return sum;
}

int main(void)
{
    char *text = calloc(4, 2);
    strcpy(text, "phi");
    text = realloc(text, 64);
    strcat(text, "step");
    memmove(text + 1, text, strlen(text) + 1);
    printf("[%-10s|%.3s|%c] %d %d\n", text, strchr(text, 's'), 'x', strcmp(text, "q") < 0,
           memcmp(text, "pp", 2));
    printf("%5d %-5u| %#lx %hhd %+.2f %g %*d %%\n", -42, 7, 1L << 40, 200, 2.675, 1e-7, 4, 9);
    struct big b = {{1, 2, 3, 4, 5}};
    int n = chosen(21), squares[n];
    for (int i = 0; i < n; i++)
        squares[i] = i * i;
    printf("%ld %ld %d\n", total(b), b.a[0], squares[n - 1]);
#ifdef __x86_64__
    printf("%f\n", mix(2, 1, 0.5, b, -4, 0.25, b));
#endif
    printf("%d ", snprintf(text + 2, 4, "%d", n * n * n));
    fprintf(stdout, "%s\n", text);
    fprintf(stdout, "word ");
    fputs(text, stdout);
    static void *const places[] = {&&even, &&odd};
    goto *places[n % 2];
odd:
    putchar('!');
even:
    puts(text);
    free(text);
    return 0;
}
"""


def test_the_library_behaves_as_under_lli(tmp_path):
    source = tmp_path / "library.c"
    source.write_text(LIBRARY_USER)
    check_against_lli(source)


def test_each_halfway_state_runs_or_says_why_not(tmp_path):
    source = tmp_path / "sum.c"
    source.write_text("int f(int n) { int s = 0; while (n > 0) s += n--; return s; }")
    options = ["-f", "f", "-p", "sroa,loop-rotate,simplifycfg"]
    answers = [
        interpret(source, *options, "--arg", "4", "--step", step)
        for step in range(len(steps(source, *options)) + 1)
    ]
    assert answers[0]["value"] == answers[-1]["value"] == "i32 10"
    assert any("PHI" in answer.get("reason", "") for answer in answers)
