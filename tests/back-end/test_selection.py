"""The steps of instruction selection."""

import json
import re
from pathlib import Path
from typing import Any

import pytest
from support.programs import cli, llvm, steps

TRIPLES = ["x86_64-linux", "aarch64-linux", "riscv64-linux"]
X86 = ("nodes.ll", "--triple=x86_64-linux")

Step = dict[str, Any]


def selecting(*arguments: str) -> list[Step]:
    return [s for s in steps(*arguments) if re.fullmatch(r"(?!finalize)\w+-isel", s["pass"])]


def of_function(name: str, pipeline: str = "llc") -> list[Step]:
    return selecting(*X86, "-p", pipeline, "-f", name)


def find(found: list[Step], rule: str) -> Step:
    return next(step for step in found if step["rule"] == rule)


def texts(step: Step, kind: str) -> list[str]:
    return [edit["text"] for edit in step["edits"] if edit["kind"] == kind]


def test_rows_read_as_in_llvms_dumps() -> None:
    built = find(of_function("scaled"), "SelectionDAGBuilder")
    assert built["summary"] == "Build the DAG of %bb.0"
    assert texts(built, "insert")[:7] == [
        "t0: ch,glue = EntryToken",
        "t2: i64,ch = CopyFromReg t0, Register:i64 %0",
        "t4: i32,ch = CopyFromReg t0, Register:i32 %1",
        "t7: i8,ch = load<(load (s8) from %ir.p)> t0, t2, undef:i64",
        "t8: i32 = zero_extend t7",
        "t10: i32 = mul t8, Constant:i32<8>",
        "t11: i32 = add nsw t4, t10",
    ]
    assert len(texts(built, "erase")) == 5


def test_each_combine_is_a_step_with_its_rule_and_reason() -> None:
    combines = [s for s in of_function("scaled") if "SelectionDAG::Combine" in s["stack"]]
    assert [(step["rule"], step["entry"]) for step in combines] == [
        ("visitMUL", "dag-multiplication-to-shift"),
        ("tryToFoldExtOfLoad", "extending-load"),
    ]
    assert texts(combines[0], "erase") == ["t10: i32 = mul t8, Constant:i32<8>"]
    assert combines[0]["summary"] == "Multiply t8 by 8 with a shift"


def test_a_pattern_takes_in_the_nodes_that_it_covers() -> None:
    step = next(s for s in of_function("scaled") if s["summary"].endswith("for t11 (add)"))
    assert (step["rule"], step["entry"]) == ("SelectCodeCommon", "pattern-covers-nodes")
    assert step["summary"].startswith("Select LEA")
    assert [" = shl " in text for text in texts(step, "erase")] == [True]


def test_types_and_vector_operations_are_legalized_node_by_node() -> None:
    halves = find(of_function("wide"), "ExpandIntRes_ADDSUB")
    assert re.fullmatch(r"Expand the result of t\d+ \(add\) into two halves", halves["summary"])
    assert [text.split()[3] for text in texts(halves, "insert")] == ["uaddo", "uaddo_carry"]

    titles = "\n".join(step["summary"] for step in of_function("lanes"))
    assert re.search(r"^Split the result of t\d+ \(sra\) into two vectors$", titles, re.M)
    assert re.search(r"^Widen the result of t\d+ \(mul\) to more elements$", titles, re.M)
    assert len(re.findall(r"^Legalize t\d+ \(sra\) as t\d+ \(X86ISD::VSRAI\)$", titles, re.M)) == 2


def test_a_values_history_crosses_its_nodes() -> None:
    told = cli("history", *X86, "-p", "llc", "-f", "scaled", "%times").stdout
    assert re.search(
        r"%times: replaced by t10\n.*t10: replaced by (t\d+)\n.*\1: replaced by t11\n"
        r".*t11: replaced by (%\d+)\n.*Assign \$eax to \2\n",
        told,
        re.S,
    )
    assert "deleted" not in told


def test_fastisel_leaves_a_call_to_a_dag() -> None:
    outline = [
        (step["rule"], [text.split()[0] for text in texts(step, "erase")])
        for step in of_function("mixed", "llc<O0>")
        if step["rule"] in ("FastISel", "SelectionDAGBuilder")
    ]
    assert outline[:3] == [
        ("FastISel", ["%after", "br"]),
        ("SelectionDAGBuilder", ["%told"]),
        ("FastISel", ["%before"]),
    ]


def replay(found: list[Step]) -> None:
    """Checks after each step that a node's operands have rows above its own."""
    nodes: list[tuple[int, str]] = []
    for step in found:
        if step["rule"] == "EmitSchedule":  # by now each constant is an immediate, or has a row
            assert [text for _, text in nodes if " Constant:" in text] == []
        for edit in (e for e in step["edits"] if re.match(r"t\d+: ", e["text"])):
            place = next((i for i, (id, _) in enumerate(nodes) if id == edit["id"]), None)
            if place is not None:
                del nodes[place]
            if edit["kind"] in ("insert", "move"):
                above = (edit["after"] or "").partition(":")[0] + ":"
                place = 1 + next((i for i, n in enumerate(nodes) if n[1].startswith(above)), -1)
            if edit["kind"] != "erase":
                nodes.insert(place or 0, (edit["id"], edit["text"]))
        defined = set()
        for _, text in nodes:
            name, *operands = re.findall(r"(?:^| )(t\d+)\b", text)
            assert defined.issuperset(operands), (step["step"], text)
            defined.add(name)
    assert nodes == []


@pytest.mark.parametrize("triple", TRIPLES)
@pytest.mark.parametrize("level", ["O2", "O0"])
def test_operands_come_first_and_the_code_is_llcs(triple: str, level: str) -> None:
    flags = [f"-{level}", f"-mtriple={triple}", "-global-isel=0"]
    arguments = ["nodes.ll", f"--triple={triple}", "-p", f"llc<{level}>"]
    arguments.append("--llvm-option=-global-isel=0")
    found = selecting(*arguments)
    replay(found)
    assert "Update the DAG" not in {step["summary"] for step in found}
    assert sum("entry" in step for step in found) > 0.8 * len(found) > 40
    assert cli("emit", *arguments).stdout == llvm("llc", *flags, "nodes.ll", "-o", "-").stdout


def test_a_node_that_cannot_be_selected_is_placed() -> None:
    Path("aes.ll").write_text(
        "define <2 x i64> @round(<2 x i64> %x) {\n"
        "  %y = call <2 x i64> @llvm.x86.aesni.aesimc(<2 x i64> %x)\n"
        "  ret <2 x i64> %y\n"
        "}\n"
        "declare <2 x i64> @llvm.x86.aesni.aesimc(<2 x i64>)\n"
    )
    arguments = ("aes.ll", "--triple=x86_64-linux", "-p", "llc")
    fault = json.loads(cli("check", *arguments, "--json", status=1).stdout)
    assert (fault["pass"], fault["rule"]) == ("x86-isel", "SelectCodeCommon")
    assert "Cannot select" in fault["message"]
    assert "= llvm.x86.aesni.aesimc " in cli("show", *arguments, status=None).stdout


def test_combines_that_undo_each_other_are_a_cycle() -> None:
    Path("low.ll").write_text(
        "define i1 @low(i64 %a, i64 %b, ptr %p) {\n"
        "  %high = shl i64 %a, 33\n  %short = lshr i64 %b, 40\n"
        "  %both = add i64 %high, %short\n  store i64 %both, ptr %p\n"
        "  %half = and i64 %both, 4294967295\n  %is = icmp eq i64 %half, 7\n"
        "  ret i1 %is\n}\n"
    )
    checked = cli("check", "low.ll", "--triple=riscv64", "-p", "llc", "--json", status=None)
    if checked.returncode == 0:
        pytest.skip("the combiner of this LLVM comes to an end, unlike that of 22.1")
    fault = json.loads(checked.stdout)
    assert (fault["fault"], fault["pass"]) == ("cycle", "riscv-isel")
    assert fault["last_step"] == fault["step"] + 1
    assert "performSETCCCombine" in fault["message"]
    assert "visitSIGN_EXTEND_INREG" in fault["message"]


def test_what_a_target_selects_in_place_is_a_step_of_its_own_code() -> None:
    Path("field.ll").write_text(
        "define i32 @field(i32 %x) {\n"
        "  %low = lshr i32 %x, 4\n"
        "  %bits = and i32 %low, 63\n"
        "  ret i32 %bits\n"
        "}\n"
    )
    found = selecting("field.ll", "--triple=aarch64-linux", "-p", "llc")
    (step,) = [step for step in found if step["summary"].startswith("Select UBFMWri for ")]
    assert step["rule"] in ("tryBitfieldExtractOp", "Select")  # the first may be inlined
    assert [" = srl " in text for text in texts(step, "erase")] == [True]


@pytest.mark.parametrize("operation", ["sdiv", "srem"])
def test_an_instruction_whose_result_is_copied_names_its_step(operation: str) -> None:
    Path("divide.ll").write_text(
        f"define i32 @divide(i32 %x, i32 %y) {{\n  %z = {operation} i32 %x, %y\n  ret i32 %z\n}}\n"
    )
    found = selecting("divide.ll", "--triple=x86_64-linux", "-p", "llc")
    step = next(step for step in found if "IDIV32r" in "".join(texts(step, "insert")))
    assert re.fullmatch(r"Select IDIV32r for t\d+ \(sdivrem\)", step["summary"])
    assert step["entry"] == "selected-by-code"


@pytest.mark.parametrize("triple", TRIPLES)
def test_a_load_that_only_its_chain_keeps_is_deleted(triple: str) -> None:
    Path("dead.ll").write_text(
        "define i32 @dead(ptr %p, ptr %q, i32 %x) {\n"
        "  %v = load i32, ptr %p\n  store i32 %x, ptr %q\n"
        "  %low = and i32 %v, 1\n  %none = lshr i32 %low, 1\n  ret i32 %none\n}\n"
    )
    found = selecting("dead.ll", f"--triple={triple}", "-p", "llc")
    (step,) = [step for step in found if " = load<" in "".join(texts(step, "erase"))]
    assert re.fullmatch(r"Delete t\d+ \(load\)", step["summary"])
