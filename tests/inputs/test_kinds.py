"""What is not a module to step gets a message that says what it is."""

import gzip
from pathlib import Path

import pytest
from support.programs import cli, llvm

FUNCTION = "define i32 @f(i32 %x) {\n  %y = add i32 %x, 0\n  ret i32 %y\n}\n"


def refusal(file="bad.ll"):
    error = cli("show", file, status=2).stderr
    assert error.startswith(f"{file}:")
    return error


@pytest.mark.parametrize(
    "contents, message",
    [
        (b"", "the file is empty"),
        (b"\xef\xbb\xbf", "the file is empty"),
        (b"\xff\xfe", "the file is empty"),
        (b"\xff\xfe;\0\0\xd8;\0", "starts as UTF-16, but is damaged"),
        (b"\xff\xfe;\0;", "starts as UTF-16, but is damaged or cut short"),
        (FUNCTION.encode("utf-16-le"), "UTF-16 without a byte-order mark"),
        (gzip.compress(FUNCTION.encode()), "a compressed file"),
        (bytes(range(256)), "binary data"),
        (b"PHITRACE", "the trace is cut short"),
        (b"Dear reader", "1:1: expected top-level entity"),
        (b"#include <stdio.h>\n", "this is C or C++"),
        (b"pub fn main() {}\n", "this is Rust"),
        (b"module {\n  func.func @f() { return }\n}\n", "this is MLIR"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_ir(contents, message):
    Path("bad.ll").write_bytes(contents)
    assert message in refusal()


@pytest.mark.parametrize(
    "flags, message",
    [
        ("-mtriple=x86_64-linux -filetype=obj", "compiled machine code"),
        ("-mtriple=arm64-apple-macos -filetype=obj", "compiled machine code"),
        ("-mtriple=x86_64-windows -filetype=obj", "compiled machine code"),
        ("-mtriple=wasm32 -filetype=obj", "compiled machine code"),
        ("-mtriple=x86_64-linux", "assembly for a processor"),
    ],
)
def test_what_llc_writes(flags, message):
    llvm("llc", *flags.split(), "-o", "bad.ll", stdin=FUNCTION)
    assert message in refusal()


def test_an_archive():
    llvm("llvm-as", "-o", "member.bc", stdin=FUNCTION)
    llvm("llvm-ar", "rc", "bad.ll", "member.bc")
    assert "this is an archive" in refusal()


@pytest.mark.parametrize("flag", ["-print-changed", "-print-after-all", "-debug-pass-manager"])
def test_a_log_of_passes(flag):
    Path("bad.ll").write_text(llvm("opt", "-O1", flag, "-disable-output", stdin=FUNCTION).stderr)
    assert "a log of passes" in refusal()


def test_what_cannot_be_read():
    assert refusal(".") == ".: Is a directory\n"
    assert refusal("missing.c") == "missing.c: No such file or directory\n"


def test_bitcode_that_is_cut_short():
    llvm("llvm-as", "program.ll", "-o", "whole.bc")
    whole = Path("whole.bc").read_bytes()
    for size in (4, 5, 1000, len(whole) // 2):
        Path("bad.ll").write_bytes(whole[:size])
        assert "bitcode, but damaged, cut short" in refusal()


@pytest.mark.parametrize(
    "text, note",
    [
        ("declare void @f()\n@g = global i8 0", "only declarations"),
        ("; nothing\n\n  ; yet", "only comments"),
        ('target triple = "x86_64"', "no functions or globals"),
    ],
)
def test_a_module_without_bodies(text, note):
    for pipeline in ("", "O2"):
        result = cli("show", "-", "-p", pipeline, stdin=text)
        assert result.stdout == "" and note in result.stderr


def test_invalid_ir_is_shown_and_blamed_on_the_input():
    text = "define i32 @f() {\n %a = add i32 %b, 1\n %b = add i32 1, 1\n ret i32 %a\n}"
    result = cli("show", "-", "-p", "instcombine", stdin=text, status=2)
    assert "%a = add i32 %b, 1" in result.stdout
    assert "the input is not valid IR" in result.stderr and "%a uses %b" in result.stderr
    assert "--llvm" not in result.stderr


def test_a_test_of_several_files():
    start = "; RUN: split-file %s %t\n;--- counts.txt\nnot IR\n;--- a.ll\n"
    assert "@f" in cli("show", "-", stdin=start + FUNCTION + ";--- b.yaml\n- 1").stdout
    error = cli("show", "-", stdin=start + FUNCTION + ";--- b.ll\n" + FUNCTION, status=2).stderr
    assert error.startswith("<stdin>:10:12: invalid redefinition") and "split-file" in error


def test_only_the_place_of_an_error_is_quoted_from_a_long_line():
    Path("bad.ll").write_text(f"@g = global [9999 x i8] [{'i8 0, ' * 5000}oops{', i8 0' * 4998}]")
    _, quote, caret = refusal().splitlines()
    assert len(quote) < 200 and quote[caret.index("^"):].startswith("oops")
