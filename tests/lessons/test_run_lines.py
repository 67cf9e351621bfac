"""What is taken from the RUN lines of an LLVM test, and above all what is not."""

import json
import re

import pytest
from support.programs import BUILD, CORPUS, LLVM_VERSION, run

PRINT_RUNS = BUILD / "tests/lessons/print-runs"


@pytest.fixture
def read(tmp_path):
    def read_all(*texts, fit=0):
        paths = [tmp_path / f"{number}.ll" for number in range(len(texts))]
        for path, text in zip(paths, texts):
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        printed = run(PRINT_RUNS, f"--fit={fit}", *paths).stdout
        files = [json.loads(line) for line in printed.splitlines()]
        return files if len(files) > 1 else files[0]

    return read_all


def brief(runs):
    return [(each["pipeline"], each["options"], each["left_out"]) for each in runs]


@pytest.mark.parametrize(
    "command, pipelines",
    [
        ("opt -S -passes=gvn < %s | FileCheck %s", ["gvn"]),
        ("opt<%s --passes='default<O2>,dce' -S|FileCheck %s", ["default<O2>,dce"]),
        ('opt -p "loop-unroll<O3;partial>" %s -o - 2>&1', ["loop-unroll<O3;partial>"]),
        ("opt -passes sroa -o %t %s", ["sroa"]),
        (r"opt -p=default\<O1\> %s", ["default<O1>"]),
        ("opt -Oz -S %s > %t", ["default<Oz>"]),
        ("opt < %s -sroa -lowerswitch -O1", ["sroa,lower-switch,default<O1>"]),
        ("llvm-as < %s | opt -p sroa | opt -p gvn | llvm-dis", ["sroa,gvn"]),
        ("opt -p sroa %s && opt -p gvn %s; opt -p sroa %s", ["sroa", "gvn"]),
        ("not --crash env A=1 /usr/bin/opt-19 -p dce %s", ["dce"]),
        ("%if x86-registered-target %{ opt -p dce %s %}", ["dce"]),
        ("opt -p dce -pass-remarks='a|b' -debug-only=dce -disable-output %s", ["dce"]),
        ("opt -sroa %s # and not -gvn", ["sroa"]),
        ("opt -S %s", []),
        ("echo opt -p dce", []),
        ("llc -O2 < %s | grep 'opt -p dce'", ["llc<O2>"]),
        ("llc -o - %s -verify-machineinstrs -filetype=obj | llvm-objdump -d -", ["llc"]),
        ("opt -p sroa %s | llc -O=0 | FileCheck %s", ["sroa,llc<O0>"]),
        ("opt -passes", []),
        ("opt -passes=sroa -passes=gvn %s", ["gvn"]),
        ("opt -p 'dce %s", []),
        ("%if x86-registered-target %{ opt -p dce %s %} %else %{ opt -p gvn %s %}", ["dce"]),
        ("%if system-windows %{ opt -p dce %s %} %else %{ opt -p gvn %s %}", ["gvn"]),
        ("opt -p %if !asserts && (shell || no) %{%if no %{a%} %else %{b%}%} %s", ["b"]),
        ("%if no || shell && no %{ opt -p dce %s %}", []),
        ("%if shell %{ opt -p dce %s", []),
        ("opt -p sroa %s | opt -S -enable-pre=0 | opt -p gvn", ["sroa,gvn"]),
        ("opt -p sroa %s | opt -p gvn %s", ["sroa", "gvn"]),
    ],
)
def test_pipelines(read, command, pipelines):
    runs = read(f"; RUN: {command}\n")
    assert [each["pipeline"] for each in runs if each["pipeline"]] == pipelines
    assert not pipelines or brief(runs) == [(pipeline, [], []) for pipeline in pipelines]


TEST = """; RUN: opt < %s -mtriple riscv64 \\
; Between the two.
;; RUN:   --unroll-count 4 -mattr=+v,-c \\
  ;RUN: -unroll-runtime -passes=loop-unroll | FileCheck %s
@text = constant [16 x i8] c"; RUN: opt -p no"
; XFAIL: and RUN: opt -p no
; RUN: opt -mtriple=x86_64-- -p gvn %s
"""


def test_continuations_triples_and_options(read, as_really_saved):
    options = ["-unroll-count=4", "-mattr=+v,-c", "-unroll-runtime"]
    assert read(as_really_saved(TEST)) == [
        dict(line=1, pipeline="loop-unroll", triple="riscv64", options=options, left_out=[]),
        dict(line=7, pipeline="gvn", triple="x86_64--", options=[], left_out=[]),
    ]


DEFINITIONS = """; DEFINE: %{passes} = sroa
; DEFINE: %{run} = opt %s \\
; DEFINE:   -passes=%{passes} %{later}
; DEFINE: %{later} = -never
; RUN: %{run}
; REDEFINE: %{passes} = gvn
; RUN: %{run} -x=%%{passes}
define void @f() { ; RUN: opt -p lic\\
// RUN:m %s
; END. Not with more on its line.
; RUN: opt -p dce %s
; END.
; RUN: opt -p adce %s
"""


def test_definitions_and_the_end_of_the_script(read):
    runs = read(DEFINITIONS)
    assert [(each["line"], each["pipeline"]) for each in runs] == [
        (5, "sroa"),
        (7, "gvn"),
        (8, "licm"),
        (11, "dce"),
    ]
    assert (runs[1]["options"], runs[1]["left_out"]) == (["-x=%{passes}"], ["%{later}"])


def test_definitions_cannot_grow_without_bound(read):
    doubling = "".join(f"; DEFINE: %{{d{n + 1}}} = %{{d{n}}}%{{d{n}}}\n" for n in range(64))
    assert read(doubling + "; RUN: opt -p %{d64} %s\n") == []


@pytest.mark.parametrize(
    "command, expected",
    [
        ("opt -p a -x=1 %s | opt -x=1 -p b", ("a,b", ["-x=1"], [])),
        ("opt -p a -x=1 %s | opt -p b", ("a", ["-x=1"], ["| opt -p b"])),
        ("opt -p a %s | opt -p b -x=1 | opt -p c", ("a", [], ["| opt -p b -x=1", "| opt -p c"])),
        ("opt -p a %s | opt -p b -mtriple=arm", ("a", [], ["| opt -p b -mtriple=arm"])),
        ("opt -p a %s | llvm-extract -func f | opt -p b", ("a", [], ["| opt -p b"])),
        ("opt -S %s | opt -p b -x=1", ("b", ["-x=1"], [])),
        ("sed s/T/i32/ %s | opt -p a", ("a", [], ["sed |"])),
        ("opt -p a -x=1 -x=2 -x=1 %s", ("a", ["-x=1", "-x=2", "-x=1"], [])),
        ("opt -O2 -p a %s", ("a", [], ["-O2"])),
        ("opt -p a -x %t.bc", ("a", ["-x"], ["%t.bc"])),
        ("opt -p a -x %t.prof %s", ("a", ["-x=%t.prof"], [])),
        ("opt -p a < %t.bc", ("a", [], ["%t.bc"])),
        ("opt -p a @flags -mtriple=%target %s", ("a", [], ["@flags", "-mtriple=%target"])),
    ],
)
def test_what_one_run_cannot_do_is_named(read, command, expected):
    assert brief(read(f"; RUN: {command}\n")) == [expected]


@pytest.mark.parametrize(
    "option",
    [
        "-load-pass-plugin=x.so",
        "-info-output-file=out",
        "-ir-dump-directory=out",
        "-print-changed=dot-cfg",
        "-exec-on-ir-change=true",
        "-attributor-dump-dep-graph",
        "-attributor-view-dep-graph",
        "-view-block-freq-propagation-dags=integer",
        "-passes-ep-peephole=dot-cfg",
        "-retired=1",
        "-unroll-count=many",
    ],
)
def test_options_that_are_not_harmless_are_named_and_not_applied(
    read, option, tmp_path, monkeypatch
):
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    test = f"; RUN: opt {option} -enable-pre=0 -p dce %s\ndefine void @f() {{ ret void }}"
    (only,) = read(test, fit=LLVM_VERSION)
    notes = "\n".join(only["notes"])
    assert option in notes and "-enable-pre" not in notes
    assert not list((tmp_path / "empty").iterdir())


@pytest.mark.parametrize(
    "flag, pipeline, left_out",
    [
        ("-p dot-cfg", "", ["dot-cfg"]),
        ("-p sroa,view-cfg,dot-dom,gvn", "sroa,gvn", ["view-cfg", "dot-dom"]),
        ("-p 'cgscc(function(dot-cfg)),function(dce,view-dom)'", "function(dce)", None),
        ("-p insert-gcov-profiling,dce", "dce", ["insert-gcov-profiling"]),
        ("-p 'memprof-use<profile-filename=x>'", "", ["memprof-use<profile-filename=x>"]),
        ("-sroa -dot-cfg", "sroa", ["dot-cfg"]),
    ],
)
def test_passes_that_reach_outside_are_left_out(read, flag, pipeline, left_out):
    assert brief(read(f"; RUN: opt {flag} %s\n")) == [
        (pipeline, [], left_out or ["dot-cfg", "view-dom"])
    ]


@pytest.mark.parametrize(
    "flags, expected",
    [
        ("-loop-unroll -unroll-runtime -dce", ("loop-unroll,dce", ["-unroll-runtime"], [])),
        ("-basic-aa -licm -enable-new-pm=0", ("licm", ["-basic-aa"], [])),
        ("-licm -unroll-runtime | opt -loop-unroll", ("licm,loop-unroll", [], ["-unroll-runtime"])),
        ("-p misspelt", ("misspelt", [], [])),
    ],
)
def test_fitting_to_llvm(read, flags, expected):
    assert brief(read(f"; RUN: opt %s {flags}\n", fit=LLVM_VERSION)) == [expected]


def test_odd_files(read):
    long_line = "; RUN: opt -p " + "dce," * 100_000 + "\n"
    many_lines = "".join(f"; RUN: opt -p p{number:019}\n" for number in range(10_000))
    files = read(b"", b"\xff\xfe\x00", b"BC\xc0\xde\0\n; RUN: opt -p dce\n", long_line, many_lines)
    assert [len(runs) for runs in files] == [0, 0, 0, 0, 1024]


@pytest.mark.skipif(not CORPUS, reason="needs PHISTEP_CORPUS")
def test_corpus():
    paths = sorted(CORPUS.rglob("*.ll"))
    files = map(json.loads, run(PRINT_RUNS, *paths).stdout.splitlines())
    plain = re.compile(r"^; RUN: opt [^|\n]*-passes='?([^\s']+)[^|\n]*\| FileCheck", re.M)
    n_compared = 0
    for path, runs in zip(paths, files, strict=True):
        for pipeline in plain.findall(path.read_text(errors="replace")):
            assert pipeline.strip('"') in [each["pipeline"] for each in runs], path
            n_compared += 1
    assert n_compared
