"""Following a C function through the passes: reasons, source lines, PHIs and dominators."""

from samples import GRAPH, chain
from support.programs import ROOT, steps

CLAMP = """\
int twice(int x) {
  return x * SCALE;
}

int clamp(int x, int most) {
  int y = x * 4;
  if (y > most)
    y = most;
  return y;
}
"""
SOURCE = "The function’s source"
PASSES = ("-p", "sroa,instcombine")


def open_clamp(start, tmp_path, *arguments):
    (tmp_path / "clamp.c").write_text(CLAMP)
    return start("clamp.c", "--cflag=-DSCALE=2", *arguments)


def expect_all(window, *texts):
    """Reading the window is slow, so it is read once for all of them."""

    def missing():
        shown = "\n".join(window.texts())
        return [text for text in texts if text not in shown]

    window.wait(lambda: not missing(), missing)


def test_source_and_graph_light_each_other(start, tmp_path):
    window = open_clamp(start, tmp_path, *PASSES, "-f", "twice")
    expect_all(window, SOURCE, "1 variable is kept in memory (%x.addr)")
    window.press("ctrl+8", "ctrl+Home", *["Down"] * 7, "Return")
    window.expect_title("@clamp")
    window.expect("3 rows of line 8")
    arguments = (tmp_path / "clamp.c", "--cflag=-DSCALE=2", *PASSES, "-f", "clamp")
    window.expect(f"{len(steps(*arguments, '-m', 'line:8'))} rewrites match")
    window.press("Escape")
    window.expect_no("rewrites match")
    window.press("F9", "slash")
    window.type("icmp")
    window.expect("clamp.c, line 7")

    window.activate("clang-flags")
    window.focus("^Clang")
    assert window.contents("Flags") == "-DSCALE=2"
    window.press("End")
    window.type(" '")
    window.expect("A quote is not closed")
    window.answer_dialog("^Clang", "-DSCALE=2 '-Dmost=my limit'")
    window.expect("clamp.c:5:")


def test_ir_finds_its_source_beside_it(start, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/one.rs").write_text("fn one() -> i32 {\n    1\n}\n")
    (tmp_path / "in/one.ll").write_text("""
    define i32 @one() !dbg !3 {
      %sum = add i32 0, 1, !dbg !4
      ret i32 %sum, !dbg !4
    }
    !llvm.dbg.cu = !{!0}
    !llvm.module.flags = !{!2}
    !0 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !1, emissionKind: LineTablesOnly)
    !1 = !DIFile(filename: "one.rs", directory: "")
    !2 = !{i32 2, !"Debug Info Version", i32 3}
    !3 = distinct !DISubprogram(name: "one", file: !1, spFlags: DISPFlagDefinition, unit: !0,
                                type: !DISubroutineType(types: !{}))
    !4 = !DILocation(line: 2, scope: !3)
    """)
    window = start("in/one.ll", "-p", "instsimplify", "--step", 1)
    window.expect("one.rs, line 2")
    window.activate("open-example")
    window.expect_no(SOURCE)


def test_reasons_phis_and_bookkeeping(start, tmp_path):
    window = open_clamp(start, tmp_path, *PASSES, "-f", "clamp")
    listed = steps(tmp_path / "clamp.c", "--cflag=-DSCALE=2", *PASSES, "-f", "clamp")
    rewrites = [step for step in listed if not step.get("bookkeeping")]
    phi = next(step for step in rewrites if "= phi" in step["edits"][0]["text"])
    shift = next(step for step in rewrites if step.get("pattern") == "x * 4 → x << 2")
    window.expect("steps of bookkeeping")
    assert not window.shows(listed[1]["summary"])
    window.click("▸ .* steps of bookkeeping")
    window.expect(listed[1]["summary"])

    window.press("b", *["Right"] * (rewrites.index(phi) + 1))
    window.expect_step(phi["step"], len(listed))
    window.press("F9")
    expect_all(
        window,
        phi["why"],
        "What sroa is for",
        "The PHI %y.0 is still being built",
        "2 definitions for %y.0",
        "1 block in the iterated frontier",
    )
    window.press("p")
    window.expect_no("iterated frontier")
    window.press(*["Right"] * (rewrites.index(shift) - rewrites.index(phi)))
    expect_all(window, shift["why"], shift["pattern"])


def test_facts_are_those_of_the_steps_command(start, tmp_path):
    (tmp_path / "low.ll").write_text(
        "define i1 @low(i8 %x) {\n%wide = zext i8 %x to i32\n%half = lshr i32 %wide, 1\n"
        "%is = icmp ult i32 %half, 200\nret i1 %is\n}\n"
    )
    listed = steps(tmp_path / "low.ll", "-p", "instcombine")
    step = next(each for each in listed if each.get("facts"))
    window = start("low.ll", "-p", "instcombine", "--step", step["step"])
    window.expect("\n".join(f"• {fact}" for fact in step["facts"]))


def test_the_dominator_tree_follows_the_step_and_the_selection(start, tmp_path):
    window = open_clamp(start, tmp_path, "-p", "sroa,simplifycfg", "-f", "clamp")
    window.expect_title("@clamp")
    window.press("ctrl+6")
    window.expect("%if.end, immediately dominated by %entry")
    window.click("%if.then, immediately dominated by %entry; frontier: %if.end")
    window.expect("%if.then does not survive simplifycfg.")
    window.press("End")
    window.expect_no("immediately dominated")
    assert window.shows("%entry, the root")


def test_a_history_brings_its_row_into_view(start, tmp_path):
    (tmp_path / "chain.ll").write_text(chain(30))
    window = start("chain.ll", "-p", "instsimplify")
    window.wait(lambda: window.find(GRAPH))
    window.press("F9", "slash")
    window.type("%v15 =")
    window.expect("%v15 does not survive instsimplify.")
    window.press("Escape", "End")
    window.expect("Graph of @f after rewrite 60")
    window.click("Go to rewrite 0: in the input")
    window.expect("Graph of @f after rewrite 0")
    window.expect("@sink(i32 %v15)")
    window.press("ctrl+6")
    window.expect("%b15, immediately dominated by %b14")


def test_what_passes_declined_leads_to_its_line(start, tmp_path):
    (tmp_path / "sum.c").write_text(
        "float sum(float *v, int n) {\n  float s = 0;\n  for (int i = 0; i < n; i++)\n"
        "    s += v[i];\n  return s;\n}\n"
    )
    window = start("sum.c", "-p", "O2")
    window.expect_title("@sum")
    window.press("ctrl+7")
    window.click(".*reorder.*")
    expect_all(window, "sum.c, line 4", "History of %add")
    window.run_pipeline("sroa")
    window.expect("No pass says that it declined anything")


def test_registers_and_slots_follow_the_step(start):
    request = (ROOT / "data/lessons/register-spill.ll", "-p", "llc")
    found = steps(*request)
    given = next(step for step in found if step.get("entry") == "slot-given")
    spilled = f"spilled {given['summary'].split()[1]}"
    window = start(*map(str, request), "--step", str(given["step"]))
    expect_all(window, "Live intervals", "live at once, for 16 registers", "Stack frame", spilled)
    window.press("Left")
    window.expect_no(spilled)
    window.press("Home")
    window.expect_no("Live intervals")
