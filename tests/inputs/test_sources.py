"""C and C++, through the installed clang."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support.programs import CLI, LLVM_VERSION, LLVM_VERSIONS, cli, steps

SAMPLE = Path(__file__).parent / "programs/sample.cpp"
SOURCE = """static int twice(int number) { return 2 * number; }
int total(int count) { int sum = 0; while (count--) sum += twice(count); return sum; }
"""


def write(name, text=SOURCE):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, "utf-8")
    return name


@pytest.fixture
def install(monkeypatch):
    """Leaves only the scripts that it is then given on the PATH."""
    folder = Path("bin").resolve()
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))

    def install_script(name, script):
        write(folder / name, f"#!/bin/sh\n{script}\n").chmod(0o755)

    return install_script


def test_names_are_kept_and_passes_have_work():
    assert "%sum = alloca i32" in cli("show", write("total.c")).stdout
    module = cli("emit", "total.c").stdout
    assert 'source_filename = "total.c"' in module
    assert "optnone" not in module and "noinline" not in module
    assert {"sroa", "inline"} <= {step["pass"] for step in steps("total.c", "-p", "O2")}


@pytest.mark.parametrize("version", LLVM_VERSIONS)
def test_coroutines_are_not_yet_split(version):
    options = ("--llvm", version, "--triple", "x86_64-linux-gnu")
    assert ".resume(" not in cli("show", SAMPLE, *options).stdout.replace("coro.resume(", "")
    split = cli("show", SAMPLE, *options, "-p", "coro-early,cgscc(coro-split)").stdout
    assert "@_Z3addP5Shapei.resume(" in split


@pytest.mark.parametrize("suffix", [".cc", ".cxx", ".C", ".hpp", ".h"])
def test_the_suffix_chooses_the_language(suffix):
    assert ("@_Z5totali(" in cli("show", write(f"total{suffix}")).stdout) == (suffix != ".h")


def test_the_users_flags_come_last():
    write("include/limit.h", "#define LIMIT (BASE + 1)")
    write("flags.c", '#include "limit.h"\nint limit(void) { return LIMIT; }')
    flags = [f"--cflag={flag}" for flag in ("-Iinclude", "-DBASE=41", "-O0", "-g")]
    module = cli("emit", "flags.c", *flags).stdout
    assert "ret i32 42" in module and "noinline" in module and "optnone" not in module
    assert 'DIFile(filename: "flags.c"' in module and "/dev/" not in module


def test_standard_input_with_a_language():
    assert "@_Z5totali(" in cli("show", "-", "--cflag=-xc++", stdin=SOURCE).stdout


def test_the_triple_reaches_clang():
    write("size.c", "int size(void) { return sizeof(void *); }")
    assert "ret i32 4" in cli("show", "size.c", "--triple", "riscv32").stdout


ODD_NAMES = ["-x.c", "@flags.c", "@flags/a.c", '"größe" \\ %s;.c', os.fsdecode(b"\xff.c")]


@pytest.mark.parametrize("name", ODD_NAMES, ids=ascii)
def test_any_file_name_stays_a_name(name):
    expected = steps(write("plain.c"), "-p", "O1")
    write("flags.c", "--no-such-option")
    write("flags", "--no-such-option")
    Path(write(name)).write_bytes(("\ufeff" + SOURCE.replace("\n", "\r\n")).encode("utf-16-le"))
    for step in expected:
        if "source" in step:
            step["source"]["file"] = os.fsencode(name).decode(errors="replace")
    assert steps("-p", "O1", "--", name) == expected


def test_headers_are_sought_beside_the_file():
    write("value.h", "#define VALUE 1")
    write("folder/value.h", "#define VALUE 2")
    write("folder/a.c", '#include "value.h"\nint value(void) { return VALUE; }')
    assert "ret i32 2" in cli("show", "folder/a.c").stdout


def test_errors_have_a_position():
    write("my größe/bad.c", "int f(void) {\n  return missing;\n}")
    error = cli("show", "my größe/bad.c", status=2).stderr
    assert error.startswith("my größe/bad.c:2:10: error: use of undeclared identifier 'missing'")
    assert "return missing;" in error and "^" in error


@pytest.mark.parametrize(
    "flag, message", [("--nonsense", "'--nonsense'"), ("-fsyntax-only", "clang made no IR")]
)
def test_unfit_flags(flag, message):
    error = cli("show", write("a.c"), f"--cflag={flag}", status=2).stderr
    assert error.startswith("a.c: ") and message in error


def test_a_crash_of_clang_leaves_no_files(monkeypatch, tmp_path):
    write("crash.c", "#pragma clang __debug crash\n")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    before = set(tmp_path.iterdir())
    assert "crash.c: clang crashed" in cli("show", "crash.c", status=2).stderr
    assert set(tmp_path.iterdir()) == before


def test_a_trace_never_runs_clang(request):
    cli("record", write("a.c"), "-p", "sroa", "-o", "trace.c")
    expected = cli("emit", "a.c", "-p", "O2").stdout
    request.getfixturevalue("install")(f"clang-{LLVM_VERSION}", ": > ran")
    assert cli("emit", "trace.c", "-p", "O2", "--cflag=-xc").stdout == expected
    assert not Path("ran").exists()


def test_which_clang_is_chosen(install):
    error = cli("show", write("a.c"), status=2).stderr
    assert f"not installed; install clang-{LLVM_VERSION}" in error
    for name in ("clang", "clang-14", f"clang-{LLVM_VERSION}"):
        install(name, f"echo 'define void @{name}() {{ ret void }}'")
        install(f"clang-{LLVM_VERSION + 1}", "exit 1")
        assert f"@{name}(" in cli("show", "a.c").stdout


HANG = f"echo $$ > pid.new; {shutil.which('mv')} pid.new pid; exec {shutil.which('sleep')} 600"


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def clang_is_gone():
    try:
        return "State:\tZ" in Path(f"/proc/{int(Path('pid').read_text())}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return True


def test_the_time_limit(install):
    install("clang", HANG)
    error = cli("show", write("a.c"), "--timeout", 1, status=2).stderr
    assert error == "a.c: clang was stopped at the time limit of 1 s\n" and clang_is_gone()


def test_clang_does_not_outlive_us(install):
    install("clang", HANG)
    with subprocess.Popen([CLI, "show", write("a.c")]) as process:
        wait_until(Path("pid").exists)
        assert not clang_is_gone()
        process.kill()
    wait_until(clang_is_gone)


def test_ctrl_c_reaches_what_a_wrapper_of_clang_started(install):
    install("clang", f"{shutil.which('sh', path=os.defpath)} -c '{HANG}'; true")
    with subprocess.Popen(
        [CLI, "show", write("a.c")],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        start_new_session=True,
    ) as process:
        wait_until(Path("pid").exists)
        os.killpg(process.pid, signal.SIGINT)
    wait_until(clang_is_gone)
