"""What is taken from the RUN lines of an LLVM test, and above all what is not."""

import json
import re

import pytest
from support.programs import BUILD, CORPUS, LLVM_VERSION, LLVM_VERSIONS, llvm, run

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
        ("opt -S %s", []),
        ("echo opt -p dce", []),
        ("llc -O2 < %s | grep 'opt -p dce'", []),
        ("opt -passes", []),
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
; DONT-RUN: opt -p no
; RUN: opt -mtriple=x86_64-- -p gvn %s
"""


def test_continuations_triples_and_options(read, as_really_saved):
    options = ["-unroll-count=4", "-mattr=+v,-c", "-unroll-runtime"]
    assert read(as_really_saved(TEST)) == [
        dict(line=1, pipeline="loop-unroll", triple="riscv64", options=options, left_out=[]),
        dict(line=7, pipeline="gvn", triple="x86_64--", options=[], left_out=[]),
    ]


@pytest.mark.parametrize(
    "flags, left_out",
    [
        ("-load-pass-plugin=x.so", ["-load-pass-plugin=x.so"]),
        ("--load %shlibdir/x.so", ["-load=%shlibdir/x.so"]),
        ("-info-output-file 1", ["-info-output-file=1"]),
        ("-ir-dump-directory -x=1", ["-ir-dump-directory"]),
        ("-print-changed=diff", ["-print-changed=diff"]),
        ("-exec-on-ir-change=true", ["-exec-on-ir-change=true"]),
        ("-attributor-view-dep-graph", ["-attributor-view-dep-graph"]),
        ("@flags", ["@flags"]),
        ("-new-flag=%t", ["-new-flag=%t"]),
        ("-mtriple=$(uname)", ["-mtriple=$(uname)"]),
    ],
)
def test_options_that_reach_outside_are_left_out(read, flags, left_out):
    (only,) = read(f"; RUN: opt {flags} -p dce %s\n")
    assert (only["pipeline"], only["triple"], only["left_out"]) == ("dce", None, left_out)
    assert set(only["options"]) <= {"-x=1"}


@pytest.mark.parametrize(
    "flag, pipeline, left_out",
    [
        ("-p dot-cfg", "", ["dot-cfg"]),
        ("-p sroa,view-cfg,dot-dom,gvn", "sroa,gvn", ["view-cfg", "dot-dom"]),
        ("-p 'cgscc(function(dot-cfg)),function(dce,view-dom)'", "function(dce)", None),
        ("-p insert-gcov-profiling,dce", "dce", ["insert-gcov-profiling"]),
        ("-p 'memprof-use<profile-filename=x>'", "", ["memprof-use<profile-filename=x>"]),
        ("-sroa -dot-cfg", "sroa", ["-dot-cfg"]),
    ],
)
def test_passes_that_reach_outside_are_left_out(read, flag, pipeline, left_out):
    assert brief(read(f"; RUN: opt {flag} %s\n")) == [
        (pipeline, [], left_out or ["dot-cfg", "view-dom"])
    ]


@pytest.mark.parametrize("version", LLVM_VERSIONS)
def test_no_option_of_llvm_that_names_a_file_is_applied(read, version):
    help_text = llvm("opt", "--help-hidden", version=version).stdout
    options = re.findall(r"^  --([\w.-]+)\[?=(<.*?>)\S* +- (.*)", help_text, re.M)
    names = [
        name
        for name, value, words in options
        if re.search("file|path|dir", value, re.I)
        or value == "<string>"
        and re.search(r"\b(file(name)?s?|path|directory|executable|plugin)\b", words, re.I)
    ]
    assert len(names) > 50
    files = read(*(f"; RUN: opt -p dce -{name}=1\n" for name in names))
    assert [option for (only,) in files for option in only["options"]] == []


@pytest.mark.parametrize(
    "flags, expected",
    [
        ("-loop-unroll -unroll-runtime -dce", ("loop-unroll,dce", ["-unroll-runtime"], [])),
        ("-basic-aa -licm -enable-new-pm=0", ("licm", [], ["-basic-aa"])),
        ("-p gvn -retired -enable-pre=0", ("gvn", ["-enable-pre=0"], ["-retired"])),
        ("-p dce -unroll-count=many", ("dce", [], ["-unroll-count=many"])),
        ("-p misspelt", ("misspelt", [], [])),
    ],
)
def test_fitting_to_llvm(read, flags, expected):
    assert brief(read(f"; RUN: opt {flags} %s\n", fit=LLVM_VERSION)) == [expected]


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
