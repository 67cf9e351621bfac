"""`phistep-cli export`, read back by the programs that people open figures with."""

import json
import os
import resource
import shutil
import signal
import subprocess
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
from support.programs import CLI, cli, run, steps

EXAMPLES = Path(__file__).parent / "examples"
SHAPES = EXAMPLES / "shapes.ll"
SVG = "{http://www.w3.org/2000/svg}"
ODD_NAME = "</script><b>&'\"\\N"
PICK = ("-f", "pick", "-p", "explain-phi-types")


@pytest.fixture
def export(tmp_path):
    def write(name, *options, source=SHAPES, status=0):
        cli("export", source, *options, "-o", tmp_path / name, status=status)
        return tmp_path / name

    return write


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def texts(element):
    return ["".join(text.itertext()) for text in element.iter(SVG + "text")]


def marked(element, name):
    return [group for group in element.iter(SVG + "g") if name in group.get("class").split()]


def rows(element, name):
    """The IR in the groups of this class, without their signs and notes."""
    groups = marked(element, name)
    return [text for group in groups for text in texts(group)[1:2]]


def sides(path):
    return marked(ET.parse(path).getroot(), "panel")


def panels(path):
    return json.loads(path.read_text())["panels"]


def by_name(panel):
    return {block["name"]: block for block in panel["blocks"]}


def test_one_graph_without_a_pipeline(export):
    (panel,) = sides(export("a.svg", "-f", "pick"))
    assert rows(panel, "phi") == ["%w = phi i32 [ %bits, %entry ], [ %raw, %cached ]"]
    assert {"true", "false", "%raw = load i32, ptr %slot"} <= set(texts(panel))


def test_details_on_request(export):
    (panel,) = sides(export("a.svg", "-f", "pick", "--details"))
    assert "%raw = load i32, ptr %slot, align 4" in texts(panel)


def test_before_and_after(export):
    before, after = sides(export("a.svg", *PICK))
    assert "%f = bitcast i32 %w to float" in rows(before, "deleted")
    assert rows(before, "changed") == ["%r = fadd float %f, %x"]
    assert any("= phi float" in row for row in rows(after, "inserted"))
    assert marked(before, "insertion-point")
    assert not marked(before, "inserted") and not marked(after, "deleted")


def test_one_step_has_its_words(export):
    step = next(s for s in steps(SHAPES, *PICK) if s["edits"] and s["edits"][0]["kind"] == "insert")
    root = ET.parse(export("a.svg", *PICK, "--step", step["step"])).getroot()
    assert texts(root)[0] == "@pick: " + step["summary"]
    assert step["why"] in " ".join(texts(root))
    assert len(rows(root, "inserted")) == 1
    assert texts(marked(root, "insertion-point")[0])[0].startswith("insertion point: ")


def test_a_move_names_both_ends(export):
    before, after = sides(export("a.svg", "-f", "grid", "-p", "loop-mssa(licm)"))
    weight = "%weight = mul i32 %scale, %scale"
    assert ["«", weight, "to %entry"] in map(texts, marked(before, "moved"))
    assert ["»", weight, "from %cell"] in map(texts, marked(after, "moved"))


def test_inputs_have_the_colours_of_their_edges(export):
    (panel,) = sides(export("a.svg", "-f", "pick"))
    inputs = {
        span.text.strip(): span.get("fill") for span in marked(panel, "phi")[0].iter(SVG + "tspan")
    }
    edges = {tuple(texts(edge)): edge[0].get("stroke") for edge in marked(panel, "edge")}
    assert inputs["%entry"] == edges[("false",)] != edges[()] == inputs["%cached"]


@pytest.mark.parametrize("count", [10, 30])
def test_many_inputs_keep_their_colours(export, tmp_path, count):
    cases = "".join(f"i32 {i}, label %c{i}\n" for i in range(1, count))
    blocks = "".join(f"c{i}:\n  br label %join\n" for i in range(count))
    inputs = ", ".join(f"[ {i}, %c{i} ]" for i in range(count))
    source = tmp_path / "many.ll"
    source.write_text(
        f"define i32 @f(i32 %x) {{\nswitch i32 %x, label %c0 [\n{cases}]\n{blocks}"
        f"join:\n  %p = phi i32 {inputs}\n  ret i32 %p\n}}\n"
    )
    (panel,) = sides(export("a.svg", "--details", source=source))
    spans = marked(panel, "phi")[0].iter(SVG + "tspan")
    colours = [span.get("fill") for span in spans if span.text.startswith("%c")]
    for colour, edge in zip(colours, marked(panel, "edge")[count:], strict=True):
        assert colour in {path.get("stroke") for path in edge}
    assert len(set(colours[:10])) == 10


def test_a_new_terminator_goes_in_above_the_old(export, tmp_path):
    source = tmp_path / "fold.ll"
    source.write_text(
        "define i8 @f() {\n  br i1 true, label %a, label %b\na:\n  ret i8 1\nb:\n  ret i8 2\n}\n"
    )
    before, _ = sides(export("a.svg", "-p", "simplifycfg", "--step", 1, source=source))
    entry = marked(before, "block")[0]
    (point,), (branch,) = marked(entry, "insertion-point"), marked(entry, "deleted")
    assert float(point.find(SVG + "rect").get("y")) < float(branch.find(SVG + "rect").get("y"))


def test_loops_are_shaded_and_left_downwards(export):
    (panel,) = sides(export("a.svg", "-f", "grid"))
    assert len(marked(panel, "loop")) == 2
    blocks = by_name(panels(export("a.json", "-f", "grid"))[0])
    assert blocks["give.up"]["y"] > blocks["row.end"]["y"] > blocks["cell.end"]["y"]


def test_a_cycle_with_two_entries_is_no_loop(export):
    (panel,) = sides(export("a.svg", "-f", "tangle"))
    assert not marked(panel, "loop")
    assert {"default", "1", "2, 3"} <= set(texts(panel))


def test_blocks_have_one_place_in_both_panels(export):
    before, after = panels(export("a.json", "-f", "grid", "-p", "mem2reg,simplifycfg"))
    old, new = by_name(before), by_name(after)
    assert old["give.up"]["mark"] == "deleted" and "give.up" not in new
    assert all((old[n]["x"], old[n]["y"]) == (new[n]["x"], new[n]["y"]) for n in new)
    assert {"from": "cell", "to": "exit", "mark": "inserted"} in [
        {key: edge.get(key) for key in ("from", "to", "mark")} for edge in after["edges"]
    ]


def test_an_inverted_branch_keeps_its_sides(export, tmp_path):
    source = tmp_path / "invert.ll"
    source.write_text(
        "define i8 @f(i1 %c) {\n  %n = xor i1 %c, true\n  br i1 %n, label %a, label %b\n"
        "a:\n  ret i8 1\nb:\n  ret i8 2\n}\n"
    )
    last = len(steps(source, "-p", "instcombine"))
    (panel,) = panels(export("a.json", "-p", "instcombine", "--from", last, source=source))
    assert {edge["to"]: edge["label"] for edge in panel["edges"]} == {"a": "false", "b": "true"}
    assert by_name(panel)["a"]["x"] < by_name(panel)["b"]["x"]


def test_a_side_without_most_blocks_has_its_own_layout(export, tmp_path):
    source = tmp_path / "chain.ll"
    chain = "".join(f"br label %b{i}\nb{i}:\n" for i in range(8))
    source.write_text(f"define void @f() {{\n{chain}ret void\n}}\n")
    before, after = panels(export("a.json", "-p", "simplifycfg", source=source))
    assert len(after["blocks"]) == 1 and after["height"] < before["height"] / 4


def test_near_leaves_out_what_is_far(export):
    path = export("a.json", "-f", "tangle", "-p", "unreachableblockelim", "--near")
    assert "dead" in by_name(panels(path)[0])
    path = export("a.json", "-f", "grid", "-p", "simplifycfg", "--near")
    assert "cell" in by_name(panels(path)[0]) and "entry" not in by_name(panels(path)[0])


def test_demangles(export):
    function = ("-f", "_ZN6shapes7guardedEi")
    assert "@shapes::risky(int)" in " ".join(texts(sides(export("a.svg", *function))[0]))
    (panel,) = sides(export("a.svg", *function, "--mangled"))
    assert "@_ZN6shapes5riskyEi" in " ".join(texts(panel)) and "unwind" in texts(panel)


def test_marks_the_fault(export):
    options = ("-p", "explain-scalarizer<before-fix>")
    path = export("a.svg", *options, source=EXAMPLES / "lanes.ll", status=1)
    before, after = sides(path)
    assert not marked(before, "fault") and len(marked(after, "fault")) == 1
    report = cli("check", "--json", EXAMPLES / "lanes.ll", *options, status=1)
    assert json.loads(report.stdout)["message"] in " ".join(texts(ET.parse(path).getroot()))


@pytest.mark.parametrize("role, opcode", [("spill", "store"), ("reload", "load")])
def test_spills_reloads_and_the_frame(export, role, opcode):
    source = EXAMPLES / "coroutine.ll"
    options = ("-f", "ticker", "-p", "coro-early,explain-coro-split")
    step = next(s for s in steps(source, *options) if role in (e.get("role") for e in s["edits"]))
    root = ET.parse(export("a.svg", *options, "--step", step["step"], source=source)).getroot()
    assert any(opcode in row for row in rows(root, role))
    assert {"Coroutine frame", "%tick"} <= set(texts(root))


def test_against_another_pipeline(export):
    source = EXAMPLES.parents[1] / "passes/coro-split/phis.ll"
    options = ("-f", "countdown", "-p", "explain-coro-split", "--step", 7)
    against = ("--against", "explain-coro-split<before-fix>")
    path = export("a.svg", *options, *against, source=source, status=1)
    broken, fixed = sides(path)
    assert marked(broken, "fault") and not marked(fixed, "fault")
    assert rows(broken, "spill") == rows(fixed, "spill") != []
    assert "explain-coro-split<before-fix>" in texts(ET.parse(path).getroot())


def test_names_stay_text(export):
    root = ET.parse(export("a.svg", "-f", ODD_NAME)).getroot()
    assert {"@" + ODD_NAME, '"выход"', '%"αβ" = add i32 %"a<b", 0'} <= set(texts(root))
    assert set(by_name(panels(export("a.json", "-f", ODD_NAME))[0])) == {']]> & "in"', "выход"}


@needs("dot")
def test_dot_reads_the_dot(export):
    path = export("a.dot", "-f", ODD_NAME, "-p", "instsimplify")
    drawn = texts(ET.fromstring(run("dot", "-Tsvg", path).stdout))
    assert any(ODD_NAME in text for text in drawn)
    assert any('ret i32 %"\\01\\FF"' in text for text in drawn)


def test_same_bytes_and_no_outside_references(export):
    first = export("a.svg", "-f", "grid", "-p", "O2").read_text()
    assert first == export("b.svg", "-f", "grid", "-p", "O2").read_text()
    assert "href" not in first and "url(" not in first


@needs("rsvg-convert")
@needs("compare")
@pytest.mark.parametrize("theme", ["light", "dark", "print"])
def test_png_and_svg_show_the_same(export, tmp_path, theme):
    drawn = tmp_path / "drawn.png"
    run("rsvg-convert", "-z2", export("a.svg", *PICK, "--theme", theme), "-o", drawn)
    painted = export("a.png", *PICK, "--theme", theme)
    report = run("compare", "-metric", "MAE", drawn, painted, "null:", status=None).stderr
    assert float(report.partition("(")[2].rstrip(")")) < 0.01


@needs("pdftotext")
def test_pdf_has_a_page_of_text_for_each_step(export):
    pages = run("pdftotext", export("a.pdf", *PICK, "--series"), "-").stdout.split("\f")[:-1]
    assert len(pages) == len(steps(SHAPES, *PICK)) + 1
    assert all("ret float %r" in page for page in pages)


def test_series_holds_still(export, tmp_path):
    export("s.json", *PICK, "--series")
    slides = sorted(tmp_path.iterdir())
    assert [s.name for s in slides[:2]] == ["s-00.json", "s-01.json"]
    assert len(slides) == len(steps(SHAPES, *PICK)) + 1
    assert len({tuple((b["x"], b["y"]) for b in panels(s)[0]["blocks"]) for s in slides}) == 1


@needs("chromium")
def test_html_steps_in_a_browser(export, tmp_path):
    options = ("-f", ODD_NAME, "-p", "early-cse")
    page = export("a.html", *options)
    with page.open("a") as file:
        file.write(
            "<script>document.title = JSON.stringify(['ArrowRight', 'ArrowLeft'].map((key) => {"
            "document.dispatchEvent(new KeyboardEvent('keydown', {key}));"
            "return [document.querySelector('output').value,"
            "document.querySelectorAll('.deleted').length, document.querySelectorAll('b').length];"
            "}))</script>"
        )
    dom = run(
        "chromium",
        *"--headless --disable-gpu --disable-quic --no-first-run --disable-sync".split(),
        *"--disable-background-networking --disable-component-update --dump-dom".split(),
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
        f"--user-data-dir={tmp_path / 'profile'}",
        page.as_uri(),
    ).stdout
    last = len(steps(SHAPES, *options))
    seen = json.loads(dom.partition("<title>")[2].partition("</title>")[0])
    assert seen == [[f"1 / {last}", 1, 0], [f"0 / {last}", 0, 0]]


@pytest.mark.parametrize("name", ["a.html", "a.svg", "a.pdf", "a.png", "a.dot", "a.json"])
def test_a_huge_series_is_refused(tmp_path, name):
    source = tmp_path / "chain.ll"
    count = 8000 if name == "a.html" else 3000
    chain = "".join(f"%v{i + 1} = add i32 %v{i}, 0\n" for i in range(count))
    source.write_text(f"define i32 @f(i32 %v0) {{\n{chain}ret i32 %v{count}\n}}")
    result = cli("export", source, "-p", "early-cse", "--series", "-o", tmp_path / name, status=2)
    assert "too large" in result.stderr and "--to" in result.stderr and "--near" in result.stderr
    assert list(tmp_path.iterdir()) == [source]


def test_a_series_never_replaces_its_input(tmp_path):
    source = shutil.copy(SHAPES, tmp_path)
    (tmp_path / "a-01.svg").symlink_to(source)
    cli("export", source, *PICK, "--series", "-o", tmp_path / "a.svg", status=2)
    assert Path(source).read_text() == SHAPES.read_text() and not (tmp_path / "a-00.svg").exists()


def test_a_failed_write_leaves_the_old_file(export, tmp_path):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    path = tmp_path / "a.svg"
    path.write_text("old")
    result = subprocess.run(
        [CLI, "export", SHAPES, "-f", "grid", "-o", path],
        preexec_fn=limit_file_size,
        capture_output=True,
    )
    assert result.returncode == 2 and b"a.svg" in result.stderr
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "name, options, message",
    [
        ("a.gif", [], ".svg"),
        ("missing/a.svg", [], "missing"),
        ("a.svg", ["--step", "999"], "999"),
        ("a.svg", ["--from", "3", "--to", "2"], "--from"),
        ("a.svg", ["--step", "1", "--to", "2"], "--step"),
        ("a.svg", ["--theme", "sepia"], "dark"),
    ],
)
def test_refusals(tmp_path, name, options, message):
    result = cli("export", SHAPES, *PICK, *options, "-o", tmp_path / name, status=2)
    assert message in result.stderr and not list(tmp_path.iterdir())
