"""What is said of the allocator's steps: their reasons, live intervals, pressure and slots."""

import html
import re
from collections import defaultdict
from pathlib import Path

import pytest
from support.programs import BUILD, ROOT, cli, run, steps

SPILL = ROOT / "data/lessons/register-spill.ll"
SWAP = ROOT / "data/lessons/out-of-ssa.ll"
PRINT_INTERVALS = (BUILD / "tests/back-end/print-trace", "intervals", "run.phitrace")
TRIPLES = ["x86_64-linux", "aarch64-linux", "riscv64-linux"]


def write_crowd(count: int) -> str:
    """A loop that keeps `count` values live, and its pointer as well."""
    loads = "".join(f"  %v{i} = load volatile i64, ptr %p\n" for i in range(count))
    stores = "".join(f"  store volatile i64 %v{i}, ptr %p\n" for i in range(count))
    Path("crowd.ll").write_text(
        f"define void @crowd(ptr %p) nounwind {{\nentry:\n{loads}  br label %loop\n"
        f"loop:\n{stores}  br label %loop\n}}\n"
    )
    return "crowd.ll"


def read_figure(step: dict, *request: object) -> list[str]:
    cli("export", *request, "--step", step["step"], "-o", "figure.svg")
    texts = re.findall(r"<text[^>]*>(.*?)</text>", Path("figure.svg").read_text(), re.S)
    return [html.unescape(re.sub("<[^>]*>", "", text)) for text in texts]


def find(found: list[dict], entry: str) -> dict:
    return next(step for step in found if step.get("entry") == entry)


@pytest.mark.parametrize("triple, registers", zip(TRIPLES, [15, 31, 28]))
def test_pressure_is_counted_against_the_registers_of_the_target(triple, registers):
    request = (write_crowd(36), f"--triple={triple}", "-p", "llc")
    found = [step for step in steps(*request) if not step["pass"].endswith("isel")]
    assert sum("entry" in step for step in found) >= 0.9 * len(found)
    first = next(step for step in found if step["pass"] == "greedy")
    figure = read_figure(first, *request)
    assert f"37 live, {registers} fit" in figure
    assert first["summary"].split()[1] in figure


@pytest.mark.parametrize("triple", TRIPLES)
@pytest.mark.parametrize("file", ["crowd.ll", "shapes.ll"])
def test_intervals_that_llvm_gives_one_register_do_not_overlap(triple, file):
    write_crowd(36)
    cli("record", file, f"--triple={triple}", "-p", "llc", "-o", "run.phitrace")
    taken = defaultdict(set)
    for line in run(*PRINT_INTERVALS, "greedy").stdout.splitlines():
        function, name, home, *places = line.split()
        assert home.startswith("$") and taken[function, home].isdisjoint(places), line
        taken[function, home].update(places)
    assert len(taken) > 3 and any(taken.values())


def test_a_row_that_writes_part_of_a_new_register_reads_its_operand():
    Path("part.mir").write_text(
        "---\nname: widen\ntracksRegLiveness: true\nbody: |\n  bb.0:\n    liveins: $edi\n"
        "    %0:gr32 = COPY $edi\n    NOOP\n"
        "    undef %1.sub_32bit:gr64_with_sub_8bit = MOV32rr %0\n    RET 0, %1\n...\n"
    )
    flags = ("--triple=x86_64", "-p", "llc", "--llvm-option=-run-pass=greedy")
    cli("record", "part.mir", *flags, "-o", "run.phitrace")
    lines = [line.split() for line in run(*PRINT_INTERVALS, "greedy").stdout.splitlines()]
    assert {name: places for _, name, _, *places in lines} == {"%0": ["1", "2"], "%1": ["3"]}


def test_an_eviction_names_the_heavier_register():
    found = steps(write_crowd(20), "--triple=x86_64-linux", "-p", "llc")
    evictions = [i for i, step in enumerate(found) if step["summary"].startswith("Evict")]
    assert evictions
    for i in evictions:
        physical, rival = re.findall(r"from (\S+), for (\S+)$", found[i]["summary"])[0]
        assert found[i + 1]["summary"] == f"Assign {physical} to {rival}"
        if weights := re.search(r"is (\S+) against (\S+)\. ", found[i]["why"]):
            assert float(weights[1]) >= float(weights[2])


def test_slots_are_where_the_assembly_has_them():
    request = (SPILL, "-p", "llc")
    figure = read_figure(find(steps(*request), "prologue"), *request)
    offsets = [int(figure[figure.index(f"%stack.{i}", figure.index("holds")) + 1]) for i in (0, 1)]
    # The frame has 24 bytes, below the return address.
    written = re.findall(r"(\d+)\(%rsp\) .*Spill", cli("emit", *request).stdout)
    assert sorted(offsets) == sorted(int(offset) - 32 for offset in written)


def test_only_the_two_that_trade_places_and_the_counter_are_live_in_the_loop():
    request = (SWAP, "-p", "llc")
    found = steps(*request)
    assert re.search(r"puts its input in (%\d+) .* to %0\.", find(found, "phi-lowered")["why"])
    assert "3 live, 15 fit" in read_figure(find(found, "assigned-as-hinted"), *request)


def test_the_fast_allocator_says_why_it_spills_and_shows_its_slots():
    request = (SPILL, "-p", "llc<O0>")
    found = steps(*request)
    assert "needs or overwrites that register" in find(found, "reloaded-fast-displaced")["why"]
    assert "Stack frame" in read_figure(find(found, "spilled-fast"), *request)


def test_no_intervals_are_shown_while_values_have_two_names():
    cli("record", SPILL, "-p", "llc<O0>", "-o", "run.phitrace")
    assert run(*PRINT_INTERVALS, "twoaddressinstruction").stdout
    assert not run(*PRINT_INTERVALS, "regallocfast", "8").stdout
