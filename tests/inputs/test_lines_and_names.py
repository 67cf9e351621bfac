"""Source lines that no flag asked for, and names as the source has them."""

import re

import pytest
from support.programs import BUILD, LLVM_VERSION, cli, llvm, steps

HEADER = "static inline int twice(int x)\n{\n    return x * 2;\n}\n"
PROGRAM = """#include "twice.h"
static int eightfold(int x)
{
    return x * 8;
}
int main(int count, char **words)
{
    return twice(count) ^ eightfold(count + 1);
}
"""


@pytest.fixture
def program(tmp_path):
    (tmp_path / "twice.h").write_text(HEADER)
    (tmp_path / "main.c").write_text(PROGRAM)
    return tmp_path / "main.c"


def test_steps_have_lines_and_nothing_shows_locations(program):
    found = steps(program, "-p", "O2")
    shifts = {
        (step["source"]["file"].split("/")[-1], step["source"]["line"])
        for step in found
        if step["function"] != "main" and " = shl " in step["edits"][0]["text"]
    }
    assert shifts == {("main.c", 4), ("twice.h", 3)}
    assert {s["source"]["file"] for s in found if s["function"] == "main" and "source" in s} == {
        str(program)
    }
    for command in ["steps"], ["show"], ["emit"], ["emit", "--step", "0"], ["emit", "--step", "3"]:
        printed = cli(*command, program, "-p", "O2").stdout
        assert "!dbg" not in printed and "!DI" not in printed and "Debug Info" not in printed


@pytest.mark.skipif(
    not (BUILD / f"src/worker/hooks-{LLVM_VERSION}.inc").exists(), reason="LLVM is shared"
)
def test_inlined_loops_share_their_ids_as_under_clang(tmp_path):
    source = tmp_path / "loops.c"
    source.write_text(
        """static void drain(volatile int *level) { while (*level) --*level; }
        void both(int *a, int *b) { drain(a); drain(b); }"""
    )
    ours = cli("emit", source, "-p", "O2").stdout
    clangs = llvm("clang", "-O2", "-S", "-emit-llvm", "-o-", source).stdout
    ids = [re.findall(r"!llvm.loop (!\d+)", module) for module in (ours, clangs)]
    assert len(ids[0]) == 2 and ids[0] == ids[1]


def test_a_block_that_is_named_after_a_callee_reads_as_that(tmp_path):
    (tmp_path / "exit.ll").write_text(
        """declare void @_ZN5shape4drawEv()
        define void @caller() {
          call void @_ZN5shape4drawEv()
          br label %_ZN5shape4drawEv.exit2
        _ZN5shape4drawEv.exit2:
          ret void
        }"""
    )
    (step,) = steps(tmp_path / "exit.ll", "-p", "simplifycfg")
    assert "%shape::draw.exit2" in step["summary"]


def test_debug_info_that_was_asked_for_stays(program):
    assert "!dbg" in cli("show", program, "--cflag=-g").stdout
    assert "!DICompileUnit" in cli("emit", program, "-p", "O2", "--cflag=-g").stdout
    assert "!dbg" in cli("show", program, "-p", "debugify").stdout


def test_a_trace_keeps_its_lines_under_another_pipeline(program, tmp_path):
    cli("record", program, "-p", "O2", "-o", tmp_path / "main.phitrace")
    program.unlink()
    found = steps(tmp_path / "main.phitrace", "-p", "sroa,instcombine", "-m", "line:4 op:shl")
    assert [step["function"] for step in found] == ["eightfold"]


@pytest.mark.parametrize(
    "mangled, brief",
    [
        ("_ZN5shape4areaEi", "shape::area"),
        ("_ZN5shape4areaEi.resume", "shape::area.resume"),
        ("_ZN5shapelsEi", "shape::operator<<"),
        (
            "_ZNSt6vectorISt4pairIiiESaIS1_EE9push_backERKS1_",
            "std::vector<…>::push_back",
        ),
        (
            "_ZN4core3ptr30drop_in_place$LT$app..Tree$GT$17h0123456789abcdefE",
            "core::ptr::drop_in_place<app::Tree>",
        ),
        (
            "_ZN40_$LT$app..Tree$u20$as$u20$app..Shape$GT$4area17hfedcba9876543210E",
            "<app::Tree as app::Shape>::area",
        ),
        ("_ZZ3sumiENK3$_0clIiEEDaT_", "auto sum(int)::$_0::operator()<int>(int) const"),
        ("_RNvNtCs1234_3app4tree6insert", "app::tree::insert"),
    ],
)
def test_people_read_source_names(tmp_path, mangled, brief):
    (tmp_path / "call.ll").write_text(
        f"""define i32 @"{mangled}"(i32 %x) {{
          %same = add i32 %x, 0
          ret i32 %same
        }}
        define i32 @caller(i32 %x) {{
          %result = call i32 @"{mangled}"(i32 %x)
          ret i32 %result
        }}"""
    )
    given = tmp_path / "call.ll", "-p", "function(instsimplify),cgscc(inline)"
    simplified, *_, inlined = steps(*given)
    assert simplified["function"] == mangled and f"@{brief} [" in cli("steps", *given).stdout
    assert brief in inlined["summary"] and inlined["remarks"][0].startswith(f"'{brief}' inlined")
    assert mangled not in inlined.get("why", "")
