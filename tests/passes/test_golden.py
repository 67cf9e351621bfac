"""Compares the steps of a pass with those written in each .ll file under this folder.

A golden file is ordinary IR with one or more comments of the form `; PIPELINE: explain-gep-phi`.
What each pipeline does follows the IR, as comments. To write that part, or to accept a change:

    PHISTEP_UPDATE_GOLDEN=1 pytest-3 tests/passes/test_golden.py -k NAME

Other versions than LLVM 22 print IR in their own way, so there only rules and faults are compared.
"""

import json
import os
import re
from pathlib import Path

import pytest
from support.older import respelled
from support.programs import LLVM_VERSION, cli, llvm, steps

FOLDER = Path(__file__).parent
PIPELINE = re.compile(r"^; PIPELINE: (.+)$", re.MULTILINE)
DIVIDER = "; ======== Expected, written by test_golden.py ========\n"
SIGNS = {"insert": "+", "erase": "-", "change": "~", "move": ">"}
GOLDEN_FILES = [path for path in sorted(FOLDER.rglob("*.ll")) if PIPELINE.search(path.read_text())]


def describe_step(step):
    assert step.get("why"), f"step {step['step']} gives no reason"
    assert not re.search(r"\{\d\}", step["summary"] + step["why"]), "a word is missing"
    yield f"{step['step']}. {step['rule']}: {step['summary']}"
    if step.get("point"):
        yield f"     at: {step['point']}"
    for edit in step["edits"]:
        role = f"  ({edit['role']})" if edit.get("role") else ""
        text = " ".join(edit["text"].split())
        yield f"     {SIGNS[edit['kind'].split('-')[0]]} {text}{role}"


def describe_run(path, pipeline):
    arguments = (respelled(path), "-p", pipeline)
    verdict = json.loads(cli("check", "--json", *arguments, status=None).stdout)
    status = 1 if verdict["fault"] else 0
    last_step = verdict.get("last_step")  # of a cycle's first lap
    yield f"---- {pipeline}"

    function = None
    for step in steps(*arguments, status=status)[:last_step]:
        if step["function"] != function:
            function = step["function"]
            yield f"In @{function}:"
        yield from describe_step(step)

    if verdict["fault"]:
        yield f"Fault: {verdict['fault']} at step {verdict['step']}"
    else:
        llvm("opt", "-passes=verify", "-disable-output", stdin=cli("emit", *arguments).stdout)
    yield "Result:"
    until = ["--step", last_step] if last_step else []
    yield from cli("show", *arguments, *until, status=None).stdout.splitlines()


def outline(description):
    return re.findall(r"^; (\d+\. [\w-]+|Fault.*|In @.*)", description, re.MULTILINE)


@pytest.mark.parametrize("path", GOLDEN_FILES, ids=lambda path: str(path.relative_to(FOLDER)))
def test_golden(path):
    source, _, expected = path.read_text().partition(DIVIDER)
    lines = [line for name in PIPELINE.findall(source) for line in describe_run(path, name)]
    actual = [f"; {line}".rstrip() for line in lines]

    if LLVM_VERSION != 22:
        assert outline("\n".join(actual)) == outline(expected)
    elif os.environ.get("PHISTEP_UPDATE_GOLDEN"):
        path.write_text(source.rstrip() + "\n\n" + DIVIDER + "\n".join(actual) + "\n")
    else:
        assert "\n".join(actual) == expected.rstrip("\n")
