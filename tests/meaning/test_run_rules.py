"""LangRef's rules on poison and undefined behaviour, as `run` follows them."""

import json

import pytest
from support.programs import LLVM_VERSION, cli

PRELUDE = """
@table = constant [3 x i16] [i16 1, i16 2, i16 3]
@link = global { i8, ptr } { i8 7, ptr getelementptr (i8, ptr @table, i64 4) }
declare ptr @malloc(i64)
declare void @free(ptr)
declare void @exit(i32)
define i8 @same(i8 %x) { ret i8 %x }
define ptr @leak() { %p = alloca i8 ret ptr %p }
define void @clear(ptr byval(i8) %p) { store i8 0, ptr %p ret void }
"""
START, END = (
    f"call void @llvm.lifetime.{word}.p0({'i64 1, ' if LLVM_VERSION < 22 else ''}ptr %p);"
    for word in ("start", "end")
)

# Rows that are parted by semicolons and define %r, and its value.
VALUES = {
    "%r = shl i8 1, 8": "i8 poison",
    "%r = and i8 poison, 0": "i8 poison",
    "%r = udiv i8 poison, 3": "i8 poison",
    "%r = select i1 true, i8 1, i8 poison": "i8 1",
    "%r = select i1 poison, i8 1, i8 1": "i8 poison",
    "%a = freeze i8 poison; %r = sub i8 %a, %a": "i8 0",
    "%r = add i8 undef, 1": "i8 undef",
    "%r = and i8 undef, 0": "i8 0",
    "%r = trunc nuw i16 256 to i8": "i8 poison",
    "%r = trunc nsw i16 -128 to i8": "i8 -128",
    "%r = zext nneg i8 -1 to i16": "i16 poison",
    "%r = call i8 @llvm.abs.i8(i8 -128, i1 true)": "i8 poison",
    "%r = call i8 @llvm.cttz.i8(i8 0, i1 true)": "i8 poison",
    "%r = fadd nnan float 0x7FF8000000000000, 1.0": "float poison",
    "%r = fdiv ninf float 1.0, 0.0": "float poison",
    "%r = fptosi float 128.0 to i8": "i8 poison",
    "%r = fptosi float -128.5 to i8": "i8 -128",
    "%r = fptoui float -0.5 to i8": "i8 0",
    "%r = call double @llvm.sqrt.f64(double 6.25)": "double 2.500000e+00",
    "%r = call half @llvm.experimental.constrained.fadd.f16(half 2048.0, half 0.5,"
    'metadata !"round.upward", metadata !"fpexcept.ignore")': "half 0xH6801",
    "%r = call double @llvm.pow.f64(double 2.0, double 3.0)": "double 8.000000e+00",
    "%r = extractelement <2 x i8> <i8 1, i8 2>, i8 2": "i8 poison",
    "%r = add <2 x i8> <i8 1, i8 poison>, <i8 1, i8 1>": "<2 x i8> <i8 2, i8 poison>",
    "%r = bitcast <2 x i8> <i8 1, i8 poison> to i16": "i16 poison",
    "%r = bitcast <4 x i1> <i1 1, i1 1, i1 0, i1 0> to i4": "i4 3",
    "%r = insertvalue { i8, i1 } poison, i1 true, 1": "{ i8, i1 } { i8 poison, i1 true }",
    "%r = getelementptr inbounds i16, ptr @table, i64 3": "ptr @table+6",
    "%r = getelementptr inbounds i16, ptr @table, i64 4": "ptr poison",
    "%r = getelementptr i16, ptr @table, i64 4": "ptr @table+8",
    "%r = getelementptr inbounds i8, ptr null, i64 0": "ptr null",
    "%r = getelementptr nuw i8, ptr @table, i64 -1": "ptr poison",
    "%a = load { i8, ptr }, ptr @link; %p = extractvalue { i8, ptr } %a, 1;"
    "%r = load i16, ptr %p": "i16 3",
    "%a = ptrtoint ptr @table to i64; %p = inttoptr i64 %a to ptr; %r = load i16, ptr %p": "i16 1",
    "%p = alloca i8; %r = load i8, ptr %p": "i8 undef",
    "%p = alloca i16; store i16 0, ptr %p; store i8 poison, ptr %p;"
    "%r = load i16, ptr %p": "i16 poison",
    f"%p = alloca i8; {START} store i8 1, ptr %p; {END} {START} %r = load i8, ptr %p": "i8 undef",
    "%r = load i16, ptr @table, !range !{i16 2, i16 5}": "i16 poison",
    "%r = load i16, ptr @table, !range !{i16 1, i16 2, i16 4, i16 5}": "i16 1",
    "%r = call range(i8 0, 4) i8 @same(i8 4)": "i8 poison",
    "%r = call i8 @same(i8 range(i8 -1, 4) 3)": "i8 3",
    "call void @clear(ptr byval(i8) @link); %r = load i8, ptr @link": "i8 7",
    "%a = atomicrmw add ptr @link, i8 2 seq_cst; %r = load i8, ptr @link": "i8 9",
    "%r = cmpxchg ptr @link, i8 7, i8 1 seq_cst seq_cst": "{ i8, i1 } { i8 7, i1 true }",
    "br label %l; l: %r = phi i8 [1, %0], [%b, %l]; %b = phi i8 [2, %0], [%r, %l];"
    "%c = phi i1 [true, %0], [false, %l]; br i1 %c, label %l, label %e; e:": "i8 2",
}

# Rows, and the outcome with a part of its reason.
ENDINGS = {
    "udiv i8 1, 0": "undefined zero",
    "urem i8 1, poison": "undefined poison",
    "srem i8 -128, -1": "undefined overflows",
    "sdiv i8 poison, -1": "undefined overflows",
    "br i1 poison, label %e, label %e; e:": "undefined branch",
    "switch i8 undef, label %e []; e:": "undefined branch",
    "unreachable; e:": "undefined unreachable",
    "call void @llvm.assume(i1 false)": "undefined assumption",
    'call void @llvm.assume(i1 true) ["nonnull"(ptr null)]': "undefined defined",
    "call i8 @same(i8 noundef poison)": "undefined defined",
    "call noundef range(i8 0, 4) i8 @same(i8 4)": "undefined defined",
    "call void @free(ptr dereferenceable(7) @table)": "undefined dereferenceable",
    "call fastcc i8 @same(i8 1)": "undefined convention",
    "load i8, ptr null": "undefined null",
    "load i64, ptr @table, align 1": "undefined bounds",
    "store i8 1, ptr @table": "undefined constant",
    "%p = alloca i64, align 4; store i64 0, ptr %p, align 8": "undefined aligned",
    "%p = call ptr @leak(); alloca i8; store i8 0, ptr %p": "undefined returned",
    f"%p = alloca i8; store i8 0, ptr %p; {START}": "undefined lifetime",
    "%p = call ptr @malloc(i64 1); call void @free(ptr %p); load i8, ptr %p": "undefined freed",
    "%p = call ptr @malloc(i64 1); call void @free(ptr %p); call void @free(ptr %p)": (
        "undefined living"
    ),
    "%p = alloca i64; %q = getelementptr i8, ptr %p, i64 1;"
    "call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 2, i1 false)": "undefined overlap",
    "call void @exit(i32 0) willreturn": "undefined willreturn",
    "call void @f()": "limit nested",
    "call ptr @malloc(i64 -1)": "limit memory",
    'call void asm "nop", ""()': "unsupported assembly",
    "call i64 @llvm.readcyclecounter()": "unsupported llvm.readcyclecounter",
    "freeze <vscale x 2 x i8> poison": "unsupported vscale",
}


def run(text, *options):
    return json.loads(cli("run", "-", "-f", "f", "--json", *options, stdin=text).stdout)


def run_rows(rows, result_type="void"):
    body = rows.replace(";", "\n")
    result = "void" if result_type == "void" else f"{result_type} %r"
    return run(f"{PRELUDE}\ndefine {result_type} @f() {{\n{body}\nret {result}\n}}\n")


@pytest.mark.parametrize("rows", VALUES)
def test_value(rows):
    value = VALUES[rows]
    ends = {"<": ">", "{": "}"}
    result_type = value[: value.index(ends[value[0]]) + 1] if value[0] in ends else value.split()[0]
    assert run_rows(rows, result_type).get("value") == value


@pytest.mark.parametrize("rows", ENDINGS)
def test_ending(rows):
    outcome, word = ENDINGS[rows].split()
    answer = run_rows(rows)
    assert answer["outcome"] == outcome and word in answer["reason"]


def test_arguments_are_written_as_in_ir():
    text = "define <2 x i8> @f(<2 x i8> %v, i8 %x, i1 %c) {\n"
    text += "%r = insertelement <2 x i8> %v, i8 %x, i1 %c\nret <2 x i8> %r\n}"
    answer = run(text, "--arg", "<i8 1, i8 2>", "--arg", "poison", "--arg", "i1 true")
    assert answer["value"] == "<2 x i8> <i8 1, i8 poison>"


@pytest.mark.parametrize("kind, typed, value", [
    ("float", "2", "2.000000e+00"), ("float", "float 0.1", "0x3FB99999A0000000"),
    ("double", "-inf", "0xFFF0000000000000"),
    ("fp128", "0.1", "0xL999999999999999A3FFB999999999999"),
])
def test_a_decimal_is_rounded_to_its_type(kind, typed, value):
    text = f"define {kind} @f({kind} %x) {{\nret {kind} %x\n}}"
    assert run(text, "--arg", typed)["value"] == f"{kind} {value}"


def test_big_endian_memory():
    text = 'target datalayout = "E"\n@g = global i16 258\n'
    assert run(text + "define i8 @f() {\n%r = load i8, ptr @g\nret i8 %r\n}")["value"] == "i8 1"


def test_an_outside_call_is_not_made(tmp_path):
    victim = tmp_path / "kept"
    victim.touch()
    text = f'@name = constant [{len(str(victim)) + 1} x i8] c"{victim}\\00"\n'
    text += "declare i32 @remove(ptr)\ndefine void @f() {\ncall i32 @remove(ptr @name)\nret void\n}"
    assert run(text)["outcome"] == "returned" and victim.exists()


def test_a_constant_may_mention_what_is_unsupported():
    text = 'target datalayout = "ni:1"\n@g = addrspace(1) global i8 0\n'
    text += "define i64 @f() {\nret i64 ptrtoint (ptr addrspace(1) @g to i64)\n}"
    assert run(text)["outcome"] == "unsupported"


def test_each_outside_call_gets_a_result_of_its_own_type():
    calls = [f"%r{n} = call <{n} x i8> @g{n}()" for n in range(1, 9)]
    text = "".join(f"declare <{n} x i8> @g{n}()\n" for n in range(1, 9))
    text += "define i8 @f() {\n%p = alloca i64\nbr label %l\nl:\n"
    text += "%i = phi i8 [0, %0], [%j, %l]\n%j = add i8 %i, 1\n" + "\n".join(calls) + "\n"
    text += "".join(f"store <{n} x i8> %r{n}, ptr %p, align 1\n" for n in range(1, 9))
    text += "%c = icmp ult i8 %j, 100\nbr i1 %c, label %l, label %e\ne:\nret i8 %j\n}"
    assert run(text)["value"] == "i8 100"
