"""`record`, and the commands on a saved trace."""

import ctypes
import json
import struct
import subprocess
from pathlib import Path

import pytest
from support.ir_text import normalise
from support.programs import CLI, cli, llvm, run, steps

# LLVM loads this library, which leaves a file to say so, and gets no passes from it.
PLUGIN = r"""
#include <stdio.h>
struct Info { unsigned version; const char *name, *release; void (*hook)(void *); void *more; };
static void hook(void *builder) {}
struct Info llvmGetPassPluginInfo(void) { return (struct Info){2, "marker", "1", hook}; }
__attribute__((constructor)) static void mark(void) { fclose(fopen("was-loaded", "w")); }
"""


def record(*options, file="program.ll", status=0):
    assert cli("record", file, *options, "-o", "saved.phitrace", status=status).stdout == ""
    return Path("saved.phitrace")


@pytest.mark.parametrize(
    "command", ["steps", "steps --json -f total", "show --step 9", "emit", "check"]
)
def test_a_trace_stands_for_the_run(command):
    expected = cli(*command.split(), "program.ll", "-p", "O2")
    trace = record("-p", "O2")
    Path("program.ll").unlink()
    result = cli(*command.split(), trace)
    assert result.stdout == expected.stdout
    assert result.stderr.split("The same as")[0] == expected.stderr.split("The same as")[0]


def test_a_trace_through_a_pipe():
    trace = record("-p", "O2")
    piped = subprocess.check_output([CLI, "show", "-"], input=trace.read_bytes())
    assert piped.decode() == cli("show", trace).stdout


def test_another_pipeline_runs_on_the_traces_input():
    assert steps(record("-p", "O2"), "-p", "licm") == steps("program.ll", "-p", "licm")


def test_other_options_run_the_traces_pipeline_again():
    option = "--llvm-option=-inline-threshold=-100000"
    expected = steps("program.ll", "-p", "inline", option)
    assert steps(record("-p", "inline"), option) == expected != steps("saved.phitrace")


def test_a_trace_opens_without_llvm(tmp_path, monkeypatch):
    trace = record("-p", "O2")
    expected = cli("show", trace).stdout
    # A copy of the library has no worker beside it.
    for library in CLI.parents[1].glob("engine/libphistep.so.?"):
        Path(library.name).write_bytes(library.read_bytes())
        monkeypatch.setenv("LD_PRELOAD", str(tmp_path / library.name))
    assert "installation is incomplete" in cli("show", "program.ll", status=2).stderr
    assert cli("show", trace).stdout == expected


def test_a_fault_is_saved():
    pipeline = ["-p", "function(mem2reg),trigger-crash-module"]
    trace = record(*pipeline, status=1)
    expected = cli("check", "--json", "program.ll", *pipeline, status=1).stdout
    assert cli("check", "--json", trace, status=1).stdout == expected


def test_a_failed_run_keeps_the_old_trace():
    old = record("-p", "O2").read_bytes()
    assert record("-p", "no-such-pass", status=2).read_bytes() == old


def cut_short(fraction):
    trace = record("-p", "O2")
    whole = steps(trace)
    trace.write_bytes(trace.read_bytes()[: int(trace.stat().st_size * fraction)])
    return trace, whole


def test_a_trace_that_is_cut_short_keeps_its_steps():
    trace, whole = cut_short(0.75)
    part = steps(trace, status=2)
    assert 0 < len(part) < len(whole) and part == whole[: len(part)]
    assert "define" in cli("show", trace, status=2).stdout


@pytest.mark.parametrize(
    "command",
    [
        "check",
        "check --json",
        "steps -f classify",
        "show",
        "emit --step 0",
        "history sum",
        "reproduce",
        "bisect --test true",
        "bisect --test true --json",
        "record -o copy.phitrace",
        "export --step 1 -o out.svg",
    ],
)
def test_a_trace_that_is_cut_short_has_no_verdict(command):
    name, *options = command.split()
    result = cli(name, cut_short(0.75)[0], *options, status=2)
    assert "No verdict: the run was cut short" in result.stderr
    for claim in "No fault", "Nothing changed", "test passes", '"fault": null', '"step": null':
        assert claim not in result.stdout + result.stderr


def test_only_the_last_byte_is_missing():
    trace = record("-p", "O2")
    trace.write_bytes(trace.read_bytes()[:-1])
    verdict = json.loads(cli("check", "--json", trace, status=2).stdout)
    assert (verdict["fault"], verdict["step"]) == ("unknown", len(steps(trace, status=2)))


def with_ending(tag, *fields):
    """The trace of an input, with a record of one-byte fields in place of its end record."""
    trace = record()
    saved = trace.read_bytes()
    start, records = 12, b""
    while start < len(saved):
        stored, size = struct.unpack_from("<II", saved, start)
        chunk = saved[start + 8 : start + 8 + stored]
        records += chunk if stored == size else unzstd(chunk, size)
        start += 8 + stored
    assert records[-2:] == bytes([10, 0])
    records = records[:-2] + bytes([tag, len(fields), *fields])
    trace.write_bytes(saved[:12] + struct.pack("<II", len(records), len(records)) + records)
    return trace


def unzstd(chunk, size):
    out = ctypes.create_string_buffer(size)
    library = ctypes.CDLL("libzstd.so.1")
    library.ZSTD_decompress(out, ctypes.c_size_t(size), chunk, ctypes.c_size_t(len(chunk)))
    return out.raw


def zeros(size):
    """A Zstandard frame of blocks that each repeat one byte."""
    block = 128 << 10
    frame = struct.pack("<IBBI", 0xFD2FB528, 0x80, 7 << 3, size)
    more, last = ((block << 3 | 2 | end).to_bytes(3, "little") + b"\0" for end in (0, 1))
    return frame + more * (size // block - 1) + last


@pytest.mark.parametrize("command", ["show", "show -f total", "steps"])
def test_a_trace_that_would_fill_the_machine_is_refused(command):
    frame = zeros(1 << 30)
    chunk = struct.pack("<II", len(frame), 1 << 30) + frame
    Path("bomb.phitrace").write_bytes(b"PHITRACE\4\0\0\0" + chunk * 256)
    assert "unpacks to 262144 MiB" in cli(*command.split(), "bomb.phitrace", status=2).stderr


def crash_in(function):
    return [9, 2, function, 0, 0, 0, 1, ord("x"), 0, 0, 0, 0, 0]


def test_a_fault_in_an_unknown_function_is_damage():
    assert "is damaged" in cli("check", with_ending(*crash_in(127)), status=2).stderr


def test_a_crash_before_any_pass_is_not_put_down_to_the_input():
    assert cli("check", with_ending(*crash_in(0)), status=1).stdout == "crash: after step 0\nx\n"


def test_a_trace_never_loads_the_plugin_that_it_names(tmp_path):
    run("cc", "-shared", "-fPIC", "-xc", "-", "-o", "marker.so", stdin=PLUGIN)
    plugin = ["--load-pass-plugin", tmp_path / "marker.so"]
    trace = record("-p", "mem2reg", *plugin)
    Path("was-loaded").unlink()
    for command in "steps", "show", "check", "steps -p sroa", "emit -p sroa", "export -o out.svg":
        cli(*command.split(), trace)
    assert "never taken from a file" in cli("emit", trace, status=2).stderr
    assert not Path("was-loaded").exists()
    cli("emit", trace, *plugin)
    assert Path("was-loaded").exists()


def test_a_trace_never_runs_a_pass_that_writes_files():
    trace = record("-p", "mem2reg,dot-cfg")
    Path(".total.dot").unlink()
    assert "never taken from a file" in cli("emit", trace, status=2).stderr
    cli("steps", trace, "--ignore-optnone")
    assert not Path(".total.dot").exists()


def test_a_trace_of_format_version_1_opens_whole():
    """People keep their traces. If this fails, mend the reader: never record the file again."""
    trace = Path("version-1.phitrace")
    assert trace.read_bytes().startswith(b"PHITRACE\x01\0\0\0")
    checked = cli("check", trace)
    assert checked.stdout.startswith("No fault in 74 steps.\n") and checked.stderr == ""

    spill = steps(trace, "-f", "countdown")[4]
    assert (spill["summary"], spill["point"]) == ("Spill %n to field 2", "after the last PHI")
    assert [edit["role"] for edit in spill["edits"]] == ["spill", "spill"]
    assert [field["offset"] for field in spill["frame"]["fields"]] == [0, 8, 16, 20, 24]
    (shift,) = steps(trace, "-f", "shape::perimeter")
    assert (shift["pass"], shift["rule"]) == ("instcombine", "visitMul") and shift["stack"]
    assert steps(trace, "-f", "twice")[-1]["source"] == {"file": "twice.c", "line": 3}
    assert cli("show", trace, "-f", "twice").stdout.splitlines()[2:4] == [
        "    #dbg_value(i32 %n, !4, !DIExpression(), !5)",
        "  %new = shl i32 %n, 1, !dbg !2",
    ]
    assert steps(trace, "-p", "mem2reg")[0]["function"] == "twice"  # it holds its input


def test_a_trace_of_format_version_2_opens_whole():
    """As above: never record the file again."""
    trace = Path("version-2.phitrace")
    assert trace.read_bytes().startswith(b"PHITRACE\x02\0\0\0")
    fault = json.loads(cli("check", "--json", trace, status=1).stdout)
    assert (fault["fault"], fault["step"]) == ("crash", 24)
    assert fault["places"] == ["./culprits.cpp:63"]
    assert steps(trace, "-m", "rule:swap", status=1)[0]["rule_place"] == "./culprits.cpp:22"
    for value, event in (
        ("tax", "copied from %tax in @taxed"),
        ("old", "replaced by %sum.0"),
        ("count", "replaced by 4"),
    ):
        assert event in cli("history", trace, value, status=1).stdout


def test_a_trace_of_format_version_3_opens_whole():
    """As above: never record the file again."""
    trace = Path("version-3.phitrace")
    assert trace.read_bytes().startswith(b"PHITRACE\x03\0\0\0")
    assert cli("check", trace).stdout.startswith("No fault in 300 steps.\n")
    placed = steps(trace, "-f", "total")[10]
    assert (placed["summary"], placed["rule_inferred"]) == ("Place the PHI %index.0 in %test", True)
    assert "#dbg_value(" in cli("show", trace, "-f", "shape::perimeter").stdout
    assert "copied from" in cli("history", trace, "-f", "total", "product.i").stdout


def test_a_trace_of_format_version_4_opens_whole():
    """As above: never record the file again. It has columns, and its input is in parts."""
    trace = Path("version-4.phitrace")
    assert trace.read_bytes().startswith(b"PHITRACE\x04\0\0\0")
    assert cli("check", "--effort", 0, trace).stdout.startswith("No fault in 459 steps.\n")
    shown = cli("show", trace, "-f", "f399").stdout
    assert "%twice = shl i32 %x, 1\n  %sum = add i32 %twice, 399" in shown
    assert "copied from" in cli("history", trace, "-f", "total", "product.i").stdout


def without_index(trace):
    saved = trace.read_bytes()
    start = last = 12
    while start < len(saved):
        last, start = start, start + 8 + struct.unpack_from("<I", saved, start)[0]
    size = struct.unpack_from("<I", saved, last + 4)[0]
    assert unzstd(saved[last + 8 :], size)[0] == 15
    Path("whole.phitrace").write_bytes(saved[:last])
    return "whole.phitrace"


@pytest.mark.parametrize("function", ["total", "scaled", "shape::perimeter", "shape::area", "none"])
@pytest.mark.parametrize("version", [3, 4])
def test_the_index_changes_no_output(function, version):
    trace = Path(f"version-{version}.phitrace")
    whole = without_index(trace)

    def use(file):
        results = []
        for command in "show", "steps", "steps --json", "export --near --to 2 -o out.svg":
            result = cli(*command.split(), file, "-f", function, status=None)
            results += result.returncode, result.stdout, result.stderr.replace(str(file), "")
        return results, Path("out.svg").exists() and Path("out.svg").read_text()

    assert use(trace) == use(whole)


@pytest.mark.parametrize("file", ["program.ll", "scale.c"])
def test_one_function_is_read_without_the_input_and_the_later_steps(file):
    Path("scale.c").write_text("void f() {}\nint total(int n) { return n ? n + 1 : 7; }")
    trace = record("-p", ",".join(["sroa"] + ["reg2mem,mem2reg"] * 200), file=file)
    whole = without_index(trace)

    def use(saved, command):
        result = cli(*command.split(), saved, "-f", "total")
        drawn = "-o" in command and Path("out.svg").read_text()
        return result.stdout, result.stderr.replace(str(saved), ""), drawn

    for command in "steps", "show --step 0", "show --step 2", "export --step 2 -o out.svg":
        assert use(trace, command) == use(whole, command)
    Path(file).write_text("; edited since")
    assert use(trace, "steps") == use(whole, "steps")


def test_a_call_can_be_drawn_from_a_trace_that_has_an_index():
    rounds = ",".join(["reg2mem,mem2reg"] * 10)
    trace = record("-p", rounds)
    without_index(trace)
    cli("export", trace, *"-f total --arg fresh --arg 2 --arg 3 --step 9 -o out.svg".split())
    assert "<svg" in Path("out.svg").read_text()


def test_edits_to_other_functions_are_not_the_change_that_is_drawn():
    options = "-p globalopt -f scaled --near --step 1 -o out.svg"
    cli("export", "program.ll", *options.split())
    assert "left out" not in Path("out.svg").read_text()


def test_an_older_trace_still_gives_its_result():
    """Release 0.2.0 recorded it, and showed the PHIs within other steps."""
    trace = Path("other-steps.phitrace")
    source = cli("emit", trace, "--step", 0).stdout
    assert len(steps(trace)) != len(steps("-", "-p", "mem2reg", stdin=source))
    assert "record that" in cli("emit", trace, "--step", 5, status=2).stderr
    emitted = cli("emit", trace, status=None)
    if "22.1.8" in llvm("opt", "--version").stdout:
        assert normalise(emitted.stdout) == normalise(cli("show", trace).stdout) != []
