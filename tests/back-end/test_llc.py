"""Stepping the back end, through the command line."""

import json
import re
import shlex
from pathlib import Path

import pytest
from support.programs import cli, llvm, run, steps

X86 = ("shapes.ll", "--triple=x86_64-linux")


def of_pass(name, function, pipeline="llc"):
    return [s for s in steps(*X86, "-p", pipeline, "-f", function) if s["pass"] == name]


def texts(step, kind):
    return [edit["text"] for edit in step["edits"] if edit["kind"] == kind]


def test_each_phi_is_lowered_in_one_step():
    lowerings = of_pass("phi-node-elimination", "swap")
    assert len(lowerings) == 3
    for step in lowerings:
        (phi,) = texts(step, "erase")
        assert " = PHI " in phi
        copies = [edit for edit in step["edits"] if edit["kind"] == "insert"]
        assert [" = COPY " in edit["text"] for edit in copies] == [True] * 3
        assert len({edit["block"] for edit in copies}) == 2


def test_a_critical_edge_is_split_before_the_phi_goes():
    split, lowering = of_pass("phi-node-elimination", "crowded")
    assert split["rule"] == "SplitCriticalEdge"
    (block,) = texts(split, "insert-block")
    assert block.lstrip("%") in {edit["block"].lstrip("%") for edit in lowering["edits"]}


@pytest.mark.parametrize("allocator, pipeline", [("greedy", "llc"), ("regallocfast", "llc<O0>")])
def test_spills_and_reloads_have_their_roles(allocator, pipeline):
    edits = [edit for step in of_pass(allocator, "crowded", pipeline) for edit in step["edits"]]
    for role, access in ("spill", "into %stack."), ("reload", "from %stack."):
        with_role = [edit for edit in edits if edit.get("role") == role]
        assert with_role and all(access in edit["text"] for edit in with_role)


def test_a_chain_of_copies_is_coalesced_one_at_a_time():
    Path("chain.ll").write_text(
        "define i32 @chain(i32 %x, i32 %y) {\n"
        "  %q = sdiv i32 %x, 7\n  %r = add i32 %q, %y\n  ret i32 %r\n}\n"
    )
    found = steps("chain.ll", "--triple=x86_64-linux", "-p", "llc")
    joins = [step for step in found if step.get("entry") == "coalesced"]
    assert len(joins) > 5 and {len(texts(step, "erase")) for step in joins} == {1}


def test_an_epilogue_that_starts_with_a_loop_is_one_step():
    found = steps("shapes.ll", "--triple=riscv64", "-p", "llc", "-f", "crowded")
    assert [step["summary"] for step in found].count("Insert the epilogue") == 1


def test_a_values_history_goes_on_in_its_registers():
    told = cli("history", *X86, "-p", "llc", "-f", "swap", "%x").stdout
    assert re.search(r"replaced by %\d+\n.*Assign \$\w+ to .*replaced by \$\w+\n", told, re.S)
    assert "deleted" not in told


def test_the_last_rows_are_the_lines_of_the_assembly():
    assembly = cli("emit", *X86, "-p", "llc").stdout
    lines = [" ".join(line.split()) for line in assembly.splitlines() if re.match(r"\t[a-z]", line)]
    rows = [line.strip() for line in cli("show", *X86, "-p", "llc").stdout.splitlines()
            if re.match(r"  (?!successors)[a-z]", line)]  # fmt: skip
    assert rows == lines


def test_llc_goes_on_from_the_machine_ir_of_a_step():
    last = of_pass("register-coalescer", "swap")[-1]["step"]
    cli("emit", *X86, "-p", "llc", "-f", "swap", "--step", last, "-o", "at.mir")
    body = re.compile(r"^swap:.*?\.Lfunc_end", re.M | re.S)
    resumed = llvm("llc", "-start-after=register-coalescer", "at.mir", "-o", "-").stdout
    assert body.search(resumed)[0] == body.search(cli("emit", *X86, "-p", "llc").stdout)[0]


def test_a_files_name_gets_what_it_promises():
    cli("emit", *X86, "-p", "llc", "-o", "end.mir")
    assert "RET64" in Path("end.mir").read_text()
    for name, step in ("a.s", 0), ("a.mir", 0), ("a.s", of_pass("livevars", "swap")[0]["step"]):
        cli("emit", *X86, "-p", "llc", "--step", step, "-o", name, status=2)
        assert not Path(name).exists()


@pytest.mark.parametrize("pipeline", ["llc<O1>", "instcombine,simplifycfg,llc"])
def test_the_printed_command_writes_the_same(pipeline):
    arguments = (*X86, "-p", pipeline, "--llvm-option=-asm-verbose=0", "--llvm-option=-mcpu=znver2")
    command = cli("steps", *arguments, "--opt-command").stdout
    assert run("sh", "-c", command).stdout == cli("emit", *arguments).stdout


@pytest.mark.parametrize("pipeline", ["llc<O0>", "O2,llc"])
def test_from_c_to_assembly(pipeline):
    Path("a.c").write_text("int total;\nint add(int n) {\n  return total += n;\n}\n")
    command = cli("steps", "a.c", "-p", pipeline, "--opt-command").stdout
    assert run("sh", "-c", command).stdout == cli("emit", "a.c", "-p", pipeline).stdout
    assert "# RUN: llc" in cli("reproduce", "a.c", "-p", pipeline, "--step",
                               steps("a.c", "-p", pipeline)[-2]["step"]).stdout  # fmt: skip


def test_machine_ir_opens_without_a_pipeline():
    shown = cli("show", "copies.mir", "--triple=x86_64").stdout
    assert "bb.0:\n  liveins: $edi\n  renamable $ecx = COPY $edi\n" in shown


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("shapes.ll -p llc,gvn", "llc must be the last"),
        ("shapes.ll -p llc<Os>", "llc must be the last"),
        ("shapes.ll -p gvn --llvm-option=-stop-after=greedy", "is an option of llc"),
        ("shapes.ll -p llc --llvm-option=-aa-pipeline=basic-aa", "is an option of opt"),
        ("shapes.ll -p llc --llvm-option=-filetype=obj", "-filetype=asm"),
        ("shapes.ll -p llc --llvm-option=-run-pass=greedy", "needs machine IR"),
        ("shapes.ll -p llc --llvm-option=-stop-after=no-such", "no-such"),
        ("shapes.ll -p llc<O0> --llvm-option=-print-after-all", "Give it to llc itself"),
        ("shapes.ll -p llc --llvm-option=-compile-twice", "-compile-twice"),
        ("copies.mir --triple=x86_64 -p gvn,llc", "Only llc runs on machine IR"),
        ("copies.mir --triple=x86_64 -p llc --llvm-option=-run-pass=no-such", "no-such"),
        ("copies.mir --triple=aarch64", "copies.mir:8:14: unknown register name 'edi'"),
    ],
)
def test_refusals(arguments, cause):
    assert cause in cli("steps", *shlex.split(arguments), status=2).stderr


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ("liveins: $edi", "", "Using an undefined physical register"),
        ("body: |", "bodies: |", "bad.mir:6:1: unknown key"),
        ("name: twice", "name: [", "bad.mir:"),
    ],
)
def test_bad_machine_ir(old, new, cause):
    Path("bad.mir").write_text(Path("copies.mir").read_text().replace(old, new))
    assert cause in cli("steps", "bad.mir", "--triple=x86_64", status=2).stderr


def test_every_decision_of_the_allocator_can_be_written():
    for step in of_pass("greedy", "crowded")[::4]:
        written = cli("emit", *X86, "-p", "llc", "-f", "crowded", "--step", step["step"]).stdout
        assert "name:            crowded" in written


def test_machine_code_is_neither_proved_nor_run():
    arguments = (*X86, "-p", "llc", "-f", "swap", "--json")
    verdicts = [json.loads(line) for line in cli("prove", *arguments).stdout.splitlines()]
    selected = next(i for i, verdict in enumerate(verdicts) if verdict["pass"] == "x86-isel")
    assert {verdict["verdict"] for verdict in verdicts[selected:]} == {"unknown"}
    outcome = json.loads(cli("run", *arguments, "--arg=1", "--arg=2", "--arg=3").stdout)
    assert outcome["outcome"] == "unsupported"


def check_late_pass(name):
    given = ("late-pass.mir", "--triple=x86_64", "-p", "llc", f"--llvm-option=-run-pass={name}")
    return json.loads(cli("check", "--json", *given, status=1).stdout)


def test_the_verifier_blames_a_step():
    fault = check_late_pass("tailduplication")
    assert (fault["fault"], fault["step"], fault["pass"]) == ("malformed", 1, "tailduplication")
    assert "Multiple virtual register defs" in fault["message"]


def test_the_verifier_runs_after_a_pass_that_changes_only_properties():
    flags = ("--triple=x86_64", "-p", "llc", "--llvm-option=-run-pass=phi-node-elimination")
    fault = json.loads(cli("check", "--json", "promise.mir", *flags, status=1).stdout)
    assert (fault["fault"], fault["pass"]) == ("malformed", "phi-node-elimination")
    assert "AdjustsStack not set" in fault["message"]


def test_a_cycle_in_a_machine_pass_is_found_and_reproduced():
    given = ("endless.mir", "--triple=x86_64", "-p", "llc", "--llvm-option=-run-pass=legalizer")
    fault = json.loads(cli("check", "--json", *given, status=1).stdout)
    assert (fault["fault"], fault["pass"]) == ("cycle", "legalizer")
    assert fault["last_step"] == fault["step"] + 1
    assert "moreElementsVector" in fault["message"]
    cli("reproduce", *given, "-o", "test.mir", status=None)
    assert "-run-pass=legalizer" in Path("test.mir").read_text().splitlines()[0]
    assert "legalizer" in cli("check", "test.mir", *given[1:], status=1).stdout


def test_invalid_code_is_written_as_llc_writes_it():
    flags = ("-mtriple=x86_64", "-run-pass=tailduplication")
    given = ("late-pass.mir", "--triple=x86_64", "-p", "llc", f"--llvm-option={flags[1]}")
    expected = llvm("llc", *flags, "late-pass.mir", "-o", "-").stdout
    assert cli("emit", *given, status=1).stdout == expected


def bisect(pipeline, unwanted):
    Path("test").write_text(f'! grep -q {shlex.quote(unwanted)} "$1"\n')
    return json.loads(cli("bisect", *X86, "-p", pipeline, "--test", "sh test", "--json").stdout)


def test_bisect_finds_the_pass_of_llc():
    found = bisect("llc", "decl")
    assert (found["stage"], found["pass"], found["function"]) == (
        "code-generation",
        "x86-isel",
        "swap",
    )


def test_bisect_lists_the_steps_of_that_pass():
    found = bisect("llc", "decl")
    text = cli("bisect", *X86, "-p", "llc", "--test", "sh test").stdout
    own = [
        step["step"]
        for step in steps(*X86, "-p", "llc")
        if (step["pass"], step["function"]) == ("x86-isel", "swap")
    ]
    assert (found["step"], found["last_step"]) == (own[0], own[-1])
    assert [int(number) for number in re.findall(r"(?m)^ *(\d+)  x86-isel", text)] == own[:30]


def test_bisect_tells_the_optimizer_from_llc():
    """Only instcombine, and selection above O0, do without the subtraction of 1."""
    found = bisect("instcombine,llc", r"decl\|addl.$-1")
    assert (found["stage"], found["pass"]) == ("optimizer", "instcombine")


def test_a_zero_byte_does_not_end_the_assembly():
    expected = llvm("llc", "zero-byte.ll", "-o", "-").stdout
    assert "\0" in expected
    assert cli("emit", "zero-byte.ll", "-p", "llc").stdout == expected
    cli("record", "zero-byte.ll", "-p", "llc", "-o", "run.phitrace")
    assert cli("emit", "run.phitrace").stdout == expected


def test_global_isel_takes_one_rewrite_at_a_time():
    Path("scale.ll").write_text(
        "define i64 @f(i64 %a, i64 %b) {\n"
        "  %x = mul i64 %a, 4\n  %y = mul i64 %b, 8\n  %z = xor i64 %x, %y\n  ret i64 %z\n}\n"
    )
    found = steps("scale.ll", "--triple=aarch64", "-p", "llc<O0>")
    shifts = [[row for row in texts(step, "change") if "G_SHL" in row] for step in found
              if step["pass"].endswith("prelegalizer-combiner")]  # fmt: skip
    assert [len(rows) for rows in shifts if rows] == [1, 1]
    selecting = [step for step in found if step["pass"] == "instruction-select"]
    assert selecting[-1]["rule"] == "clearVirtRegTypes"
    assert "generic-pattern-selected" in {step.get("entry") for step in selecting}


def test_each_generic_combine_has_its_own_changes_and_reason():
    Path("pick.ll").write_text(
        "define i32 @pick(ptr %p) {\n"
        "  %at = getelementptr i8, ptr %p, i64 0\n  %byte = load i8, ptr %at\n"
        "  %wide = zext i8 %byte to i32\n  %is = icmp ult i32 %wide, 9\n"
        "  br i1 %is, label %yes, label %no\nyes:\n  ret i32 %wide\nno:\n  ret i32 1\n}\n"
    )
    found = steps("pick.ll", "--triple=aarch64", "-p", "llc<O0>")
    combines = {s.get("entry"): s for s in found if s["pass"].endswith("prelegalizer-combiner")}
    changed = {entry: " ".join(texts(step, "change")) for entry, step in combines.items()}
    assert " G_LOAD " in changed["generic-copy-bypassed"]
    assert "(s32) = G_ZEXTLOAD " in changed["generic-extending-load"]
    assert "G_ICMP" not in changed["generic-branch-turned"]
    assert "intpred(uge)" in changed["generic-comparison-inverted"]
