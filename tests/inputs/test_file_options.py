"""LLVM options that come from a file, here a saved trace, are taken only if they are harmless."""

import os

import pytest
from support.programs import LLVM_VERSIONS, cli, steps

HARMLESS = [
    "-inline-threshold=-100000",
    "-enable-newgvn",
    "-prefer-predicate-over-epilogue=scalar-epilogue",
    "-mcpu=generic",
    "-sve-tail-folding=all",
    "-aa-pipeline=basic-aa",
    "-passes-ep-peephole=dce",
]


def record(*options, version=LLVM_VERSIONS[0], pipeline="O1"):
    given = [f"--llvm-option={option}" for option in options]
    cli("record", "program.ll", "-p", pipeline, "--llvm", version, *given, "-o", "a.phitrace")
    return given


@pytest.mark.parametrize("version", LLVM_VERSIONS)
def test_harmless_options_need_not_be_given_again(version):
    given = [*record(*HARMLESS, version=version), "--llvm", version]
    assert cli("emit", "a.phitrace").stdout == cli("emit", "program.ll", "-p", "O1", *given).stdout
    assert steps("a.phitrace", "-p", "inline") == steps("program.ll", "-p", "inline", *given)


@pytest.mark.skipif(LLVM_VERSIONS[0] < 22, reason="the option is newer")
def test_an_option_whose_parser_exits():
    given = record("-opt-bisect=1-5")
    assert cli("emit", "a.phitrace").stdout == cli("emit", "program.ll", "-p", "O1", *given).stdout
    asking = ["program.ll", "--llvm", LLVM_VERSIONS[0], "--llvm-option=-opt-bisect=some"]
    assert "“-opt-bisect=some” is wrong" in cli("check", *asking, status=2).stderr


@pytest.mark.parametrize(
    "option",
    [
        "-info-output-file=notes",
        "-internalize-public-api-file=names.ll",
        "-cfg-func-name=total",
        "-view-block-freq-propagation-dags=count",
        "-pgo-view-counts=graph",
        "-attributor-dump-dep-graph",
        "-memprof-export-to-dot",
        "-passes-ep-peephole=dot-cfg",
        "-profile-remapping-file=names.ll",
    ],
)
def test_other_options_are_named_and_left_out(option):
    given = record("-inline-threshold=1", option, pipeline="mem2reg")
    before = set(os.listdir())
    error = cli("emit", "a.phitrace", status=2).stderr
    assert f"harmless: {option}. Those are never taken from a file" in error
    assert f"harmless: {option}\n" in cli("steps", "a.phitrace", "-p", "O1").stderr
    assert set(os.listdir()) == before
    assert "define" in cli("emit", "a.phitrace", *given).stdout
