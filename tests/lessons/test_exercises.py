"""Each "Try it" of the lessons that ship does what it says."""

import json
import re

import pytest
from support.programs import ROOT, cli

FOLDER = ROOT / "data/lessons"


def test_no_exercise_lacks_its_test_here():
    counts = {path.stem: path.read_text().count("Try it") for path in FOLDER.glob("*.[lc]*")}
    tested = ["phi-runs", "simplifycfg", "out-of-ssa", "register-spill", "c-to-assembly"]
    assert {name: count for name, count in counts.items() if count} == dict.fromkeys(tested, 1)


def test_the_back_edge_loads_both_inputs_before_it_stores_either():
    result = cli("emit", FOLDER / "phi-runs.ll", "-p", "reg2mem").stdout
    edge = re.search(r"^loop.loop_crit_edge:.*?br label %loop", result, re.M | re.S)[0]
    assert re.findall(r"\b(load|store) ", edge) == ["load", "load", "store", "store"]
    call = cli("run", "-", "-f", "gcd", "--arg", 30, "--arg", 12, "--json", stdin=result).stdout
    assert json.loads(call)["value"] == "i32 6"


@pytest.mark.parametrize("which", [0, 1])
def test_a_division_stays_behind_its_branch(which):
    text = (FOLDER / "simplifycfg.ll").read_text()
    name = re.findall(r"(%\w+) = sub", text)[which]
    changed = text.replace(f"{name} = sub", f"{name} = sdiv")
    result = cli("show", "-", "-p", "simplifycfg", stdin=changed).stdout
    assert "br i1 %ahead" in result and "select" not in result


def test_the_notes_of_simplifycfg_stay_true_after_its_exercise(tmp_path):
    changed = tmp_path / "changed.ll"
    lesson = (ROOT / "data/lessons/simplifycfg.ll").read_text()
    changed.write_text(lesson.replace("= sub", "= sdiv", 1))
    taught = cli("lessons", "--run", changed, status=2).stdout
    assert "br i1" in cli("show", changed, "-p", "simplifycfg").stdout
    assert "can ever be taken" in taught and "No branch" not in taught


def compile_lesson(name, old="", new=""):
    text = (FOLDER / name).read_text().replace(old, new)
    return cli("emit", "-", "-p", "llc", stdin=text).stdout


def test_a_swap_takes_three_moves_and_its_exercise_fewer():
    def count_moves(*change):
        assembly = compile_lesson("out-of-ssa.ll", *change)
        return re.search(r"^\.LBB0_1:.*jne", assembly, re.M | re.S)[0].count("movl")

    assert count_moves() == 3
    assert count_moves("[ %mine, %loop ]", "[ %second, %loop ]") < 3


def test_values_are_spilled_across_a_call_unless_it_preserves_registers():
    assembly = compile_lesson("register-spill.ll")
    assert assembly.count("Spill") == 2 and "Folded Reload" in assembly and "$24, %rsp" in assembly
    assembly = compile_lesson("register-spill.ll", '"x86_64', '"aarch64')
    assert re.search(r"stp\sd9, d8", assembly) and re.search(r"fmul\s.*d[89]", assembly)
    assert re.search(r"fsub\s.*d[89]", assembly) and not re.search(r"(str|ldr)\sd", assembly)


def test_the_c_function_uses_the_stack_only_without_optimization():
    def count_stack_uses(pipeline):
        assembly = cli("emit", FOLDER / "c-to-assembly.c", "-p", pipeline).stdout
        return len(re.findall(r"\b(r[sb]p|sp|s0)\b", assembly))

    own = re.search("PASSES: (.*)", (FOLDER / "c-to-assembly.c").read_text())[1]
    assert count_stack_uses(own) == 0
    assert count_stack_uses("llc<O0>") >= 8
