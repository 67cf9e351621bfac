"""LLVM renames and inlines its functions, so each name that the recorder relies on is looked up."""

import fnmatch
import re

import pytest
from support.programs import BUILD, LLVM_VERSION, ROOT, cli, llvm

TABLE = (ROOT / "src/worker/stack/llvm-names.def").read_text()
LINES = re.findall(r'^(\w+)\("(.*?)", (.*)\)$', TABLE, re.M)
OF_PASSES = "PASS", "DISPATCH"


def short_name(signature):
    name = signature.replace("(anonymous namespace)::", "")
    while (shorter := re.sub(r"<[^<>]*>", "", name)) != name:
        name = shorter
    *scopes, function = name.partition("(")[0].split()[-1].split("::")
    return f"{scopes[-1]}::{function}" if scopes and not scopes[-1][:1].islower() else function


@pytest.mark.skipif(
    not (BUILD / f"src/worker/hooks-{LLVM_VERSION}.inc").exists(), reason="LLVM is shared"
)
def test_every_function_exists():
    worker = BUILD / f"src/worker/phistep-worker-{LLVM_VERSION}"
    symbols = llvm("llvm-nm", "--defined-only", "--demangle", "--no-sort", worker).stdout
    names = set(map(short_name, re.findall(r"^\w+ [TtWw] ([^(\n].*|\(an.*)", symbols, re.M)))
    patterns = [
        name for kind, name, rest in LINES if kind not in OF_PASSES and "OPTIONAL" not in rest
    ]
    assert len(patterns) > 80
    assert [pattern for pattern in patterns if not fnmatch.filter(names, pattern)] == []


def test_every_pass_exists():
    known = set(re.findall(r"^[\w-]+", cli("passes").stdout, re.M))
    named = {name for kind, name, _ in LINES if kind in OF_PASSES}
    assert named and named - known == set()
