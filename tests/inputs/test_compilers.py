"""IR from other versions of LLVM."""

import platform
import re
import tarfile
from pathlib import Path

import pytest
from support.programs import CORPUS, LLVM_VERSION, LLVM_VERSIONS, cli, install_alone, llvm

with tarfile.open(Path(__file__).parent / "programs/ir.tar.xz") as archive:
    SAMPLES = {member.name: archive.extractfile(member).read().decode() for member in archive}

OLDEST = LLVM_VERSIONS[-1]
needs_two = pytest.mark.skipif((OLDEST, LLVM_VERSION) != (19, 22), reason="needs LLVM 19 and 22")


def writer_of(name):
    return 22 if name.startswith("rustc") else int(re.search(r"\d+", name)[0])


def assert_runs(name, version):
    module = cli("emit", "-", "-p", "O2", "--llvm", version, stdin=SAMPLES[name]).stdout
    assert "@llvm.coro.end(" not in re.sub(r"(?m)^declare.*", "", module)
    assert ("DICompileUnit" in module) == name.endswith("-g.ll")
    if platform.machine() == "x86_64":
        llvm("lli", stdin=module, version=version, status=42)


def test_the_samples_are_complete():
    compilers = ["rustc", *(f"clang-{version}" for version in range(14, 23))]
    assert set(SAMPLES) == {f"{name}{debug}.ll" for name in compilers for debug in ("", "-g")}


@pytest.mark.parametrize("name", SAMPLES)
def test_each_compiler(name):
    if writer_of(name) > LLVM_VERSION:
        pytest.skip("newer than this LLVM")
    assert_runs(name, LLVM_VERSION)


@needs_two
@pytest.mark.parametrize("version", range(14, 20))
def test_each_clang_on_the_older_llvm(version):
    assert_runs(f"clang-{version}-g.ll", OLDEST)


@needs_two
def test_ir_that_is_too_new_says_so():
    advice = "LLVM 22 reads this IR. Open it with --llvm 22.\n"
    llvm("llvm-as", "-o", "new.bc", stdin=SAMPLES["clang-22.ll"])
    assert cli("show", "new.bc", "--llvm", 19, status=2).stderr.endswith(advice)
    error = cli("show", "-", "--llvm", 19, stdin=SAMPLES["clang-22.ll"], status=2).stderr
    assert re.match(r"<stdin>:\d+:\d+: ", error) and error.endswith(advice)


@needs_two
def test_bitcode_that_is_newer_than_any_worker(monkeypatch, tmp_path):
    llvm("llvm-as", "-o", "new.bc", stdin=SAMPLES["clang-22.ll"])
    monkeypatch.setenv("LD_LIBRARY_PATH", install_alone("19", tmp_path))
    error = cli("show", "new.bc", status=2).stderr
    assert "LLVM 22 wrote this, and it may be too new for LLVM 19" in error


def test_ir_from_a_clang_that_is_newer_than_any_worker():
    text = 'declare void @f() futuristic\n!0 = !{!"Debian clang version 99.1.0"}'
    assert "LLVM 99 wrote this" in cli("show", "-", stdin=text, status=2).stderr


COROUTINE_END = """
define void @f(ptr %frame) presplitcoroutine {{
  call {0} @llvm.coro.end(ptr %frame, i1 false, token none)
  {1}
  ret void
}}
declare i1 @llvm.coro.is_in_ramp()
"""


@pytest.mark.parametrize("version", LLVM_VERSIONS)
@pytest.mark.parametrize("result", ["i1", "void"])
def test_either_form_of_coro_end_on_each_llvm(result, version):
    text = COROUTINE_END.format(result, "")
    shown = cli("show", "-", "--llvm", version, stdin=text).stdout
    assert f"call {'void' if version >= 22 else 'i1'} @llvm.coro.end(ptr %frame" in shown


@needs_two
def test_what_only_the_newer_verifier_accepts():
    text = COROUTINE_END.format("void", "%in.ramp = call i1 @llvm.coro.is_in_ramp()")
    assert "valid in LLVM 22" in cli("show", "-", "--llvm", 19, stdin=text, status=2).stderr


@pytest.mark.skipif(not CORPUS, reason="needs PHISTEP_CORPUS")
def test_every_coroutine_in_the_corpus():
    files = [file for file in CORPUS.rglob("*.ll") if b"@llvm.coro." in file.read_bytes()]
    assert files
    for file in files:
        assert cli("check", file).stdout.startswith("No fault")


def test_typed_pointers():
    text = "define i8 @f(i8** %p) {\n %q = load i8*, i8** %p\n %v = load i8, i8* %q\n ret i8 %v\n}"
    assert "%q = load ptr, ptr %p" in cli("show", "-", stdin=text).stdout


def test_asm_goto_keeps_its_result_attributes_and_metadata():
    text = """
    define i32 @f(i32* %p) {
      %r = callbr i32 asm "", "=r,=*m,i,~{memory}"(i32* elementtype(i32) %p,
          i8* blockaddress(@f, %out)) to label %on [label %out], !srcloc !0
    on:
      ret i32 %r
    out:
      ret i32 0
    }
    !0 = !{i64 7}"""
    assert (
        '%r = callbr i32 asm "", "=r,=*m,!i,~{memory}"(ptr elementtype(i32) %p)\n'
        "          to label %on [label %out], !srcloc !0"
    ) in cli("show", "-", stdin=text).stdout


def with_constant(expression):
    expression = expression.replace("ADDRESS", "i64 ptrtoint (ptr @g to i64)")
    return f"@g = extern_weak global i8\ndefine i64 @f() {{\n  ret i64 {expression}\n}}\n"


@pytest.mark.parametrize(
    "expression",
    ["and (ADDRESS, i64 15)", "udiv (ADDRESS, i64 3)", "zext (i1 icmp ne (ADDRESS, i64 0) to i64)"],
)
def test_a_removed_constant_expression(expression):
    error = cli("show", "-", stdin=with_constant(expression), status=2).stderr
    assert error.startswith("<stdin>:3:11: ")
    assert f"no constant expression “{expression.split()[0]}”. Write it as an instruction" in error


@needs_two
def test_both_ways_out_for_a_removed_constant_expression():
    text = with_constant("mul (ADDRESS, i64 3)")
    assert "or open the file with --llvm 19" in cli("show", "-", stdin=text, status=2).stderr
    assert "ret i64 mul (" in cli("show", "-", "--llvm", 19, stdin=text).stdout
    llvm("llvm-as", "-o", "old.bc", stdin=text, version=19)
    assert " = mul i64 ptrtoint" in cli("show", "old.bc").stdout


def test_a_pointer_attribute_without_its_type():
    error = cli("show", "-", stdin="declare void @f(i32* byval %p)", status=2).stderr
    assert "as in byval(i32)" in error


@needs_two
def test_a_trace_keeps_its_llvm_unless_another_is_asked_for():
    text = COROUTINE_END.format("i1", "")
    cli("record", "-", "--llvm", 19, "-p", "dce", "-o", "old.phitrace", stdin=text)
    assert "call i1 @llvm.coro.end" in cli("show", "old.phitrace", "-p", "sroa").stdout
    assert "call void @llvm.coro.end" in cli("show", "old.phitrace", "--llvm", 22).stdout
