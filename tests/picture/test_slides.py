"""Slides, and the page that is handed out."""

import html
import json
import os
import re
import shutil
import struct
import subprocess
import xml.etree.ElementTree as ET
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Callable, Iterator

import pytest
from support.programs import ROOT, cli, run, steps

SHAPES = Path(__file__).parent / "examples/shapes.ll"
LESSONS = ROOT / "data/lessons"
SVG = "{http://www.w3.org/2000/svg}"
GRID = ("-f", "grid", "-p", "mem2reg,instcombine,simplifycfg,loop-mssa(licm)")
SUM = """int sum(const int *v, int n) {
  int total = 0;
  for (int i = 0; i < n; i++)
    total += v[i] * 8;
  return total;
}
"""


def needs(program: str) -> pytest.MarkDecorator:
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def slides(folder: Path, source: Path, *options: object) -> dict[str, ET.Element]:
    cli("export", source, *options, "--slides", "-o", folder / "s.svg")
    paths = sorted(folder.glob("s-*.svg"))
    return {path.stem.removeprefix("s-"): ET.parse(path).getroot() for path in paths}


def texts(root: ET.Element) -> list[str]:
    return ["".join(text.itertext()) for text in root.iter(SVG + "text")]


def prose(root: ET.Element) -> str:
    return " ".join(texts(root))


def marked(root: ET.Element, name: str) -> list[ET.Element]:
    return [group for group in root.iter(SVG + "g") if name in group.get("class", "").split()]


def code(
    parent: ET.Element, scale: float, x: float = 0, y: float = 0
) -> Iterator[tuple[float, float, float]]:
    """The size, the right end and the baseline of each line of code, in pixels of 1080."""
    for child in parent:
        if child.tag == SVG + "text" and not child.get("font-family"):
            width = 0 if child.get("text-anchor") else 8 * len("".join(child.itertext()))
            yield (
                13.288 * scale,
                x + (float(child.attrib["x"]) + width) * scale,
                y + float(child.attrib["y"]) * scale,
            )
        match re.split(r"[( )]", child.get("transform", "")):
            case ["scale", factor, _]:
                yield from code(child, scale * float(factor), x, y)
            case ["translate", dx, dy, _]:
                yield from code(child, scale, x + float(dx) * scale, y + float(dy) * scale)
            case _ if child.tag == SVG + "g":
                yield from code(child, scale, x, y)


def notes(lesson: Path) -> list[str]:
    lines = cli("lessons", "--run", lesson, "--json").stdout.splitlines()
    return [part for line in lines for part in json.loads(line).get("note", "").split("\n") if part]


def test_each_step_has_a_readable_slide(tmp_path: Path) -> None:
    deck = slides(tmp_path, SHAPES, *GRID)
    expected = steps(SHAPES, *GRID)
    assert len([name for name in deck if name.isdigit()]) == len(expected) + 2
    for root in deck.values():
        assert (root.get("width"), root.get("height")) == ("1920", "1080")
        lines = list(code(root, 1080 / float(root.attrib["viewBox"].split()[3])))
        assert lines and all(size >= 22 and x < 1920 and y < 1080 for size, x, y in lines)
    for step in expected:
        root = deck[f"{step['step']:02}"]
        assert texts(root)[0] == "@grid: " + step["summary"]
        assert (step["why"] or "") in prose(root)
    result = deck[f"{len(expected) + 1:02}"]
    assert texts(result)[0] == "@grid: the result"
    assert not any(marked(result, name) for name in ("inserted", "deleted", "changed", "moved"))


def test_a_wide_row_in_a_tall_loop_keeps_its_size(tmp_path: Path) -> None:
    rows = "store volatile i8 0, ptr %p\n" * 30
    name = "i" * 33
    source = tmp_path / "wide.ll"
    source.write_text(
        f"define void @f(ptr %p, i64 %{name}) {{\nbr label %loop\nloop:\n{rows}"
        f"%element.ptr = getelementptr inbounds i8, ptr %p, i64 %{name}\nbr label %loop\n}}"
    )
    deck = slides(tmp_path, source).values()
    assert sum(prose(root).count("store volatile") for root in deck) == 30
    assert all(size >= 22 for root in deck for size, _, _ in code(root, 1080 / 648))


def test_both_ends_of_a_move_share_a_slide(tmp_path: Path) -> None:
    options = ("-f", "grid", "-p", "licm", "-m", "edit:move value:%weight")
    deck = slides(tmp_path, SHAPES, *options).values()
    assert len(deck) == len(steps(SHAPES, *options)) > 0
    for root in deck:
        assert sorted(texts(group)[0] for group in marked(root, "moved")) == ["«", "»"]


def test_a_saved_trace_gives_the_same_slides(tmp_path: Path) -> None:
    cli("record", SHAPES, *GRID[2:], "-o", tmp_path / "a.phitrace")
    cli("export", tmp_path / "a.phitrace", *GRID[:2], "--slides", "-o", tmp_path / "saved.html")
    cli("export", SHAPES, *GRID, "--slides", "-o", tmp_path / "fresh.html")
    assert (tmp_path / "saved.html").read_text() == (tmp_path / "fresh.html").read_text()


@needs("pdfinfo")
def test_pages_have_one_size(tmp_path: Path) -> None:
    cli("export", SHAPES, *GRID, "--slides", "--to", 3, "-o", tmp_path / "a.pdf")
    report = run("pdfinfo", "-l", 99, tmp_path / "a.pdf").stdout
    assert set(re.findall(r"size: +(\d+ x \d+)", report)) == {"960 x 540"}
    cli("export", SHAPES, *GRID, "--slides", "--step", 3, "-o", tmp_path / "a.png")
    (path,) = tmp_path.glob("*.png")
    assert struct.unpack(">II", path.read_bytes()[16:24]) == (1920, 1080)


def test_slides_of_a_lesson_have_its_notes_and_its_table(tmp_path: Path) -> None:
    lesson = LESSONS / "coro-split.ll"
    sheets = list(slides(tmp_path, lesson, "--notes").values())
    result = [root for root in sheets if texts(root)[0].endswith(": the result")]
    assert result[-1] is sheets[-1] and not marked(sheets[-1], "deleted")
    deck = [root for root in sheets if "Where a coroutine spills a PHI" not in prose(root)]
    deck = deck[: -len(result)]
    assert sheets[0] not in deck
    assert all(any(note in prose(root) for root in deck) for note in notes(lesson))
    assert all(any(note in prose(root) for note in notes(lesson)) for root in deck)
    assert any("Coroutine frame" in prose(root) for root in deck)


@pytest.mark.parametrize("name", ["a.svg", "a.html", "a.json", "a.dot"])
def test_no_export_drops_a_note(tmp_path: Path, name: str) -> None:
    lesson = LESSONS / "mem2reg.ll"
    cli("export", lesson, "-p", "mem2reg", "-o", tmp_path / name)
    written = html.unescape((tmp_path / name).read_text()).replace("\\n", " ")
    if name == "a.svg":
        written = prose(ET.parse(tmp_path / name).getroot())
    assert notes(lesson) and all(note in written for note in notes(lesson))


def test_a_long_note_goes_on_to_another_sheet(tmp_path: Path) -> None:
    words = [f"word{i}" for i in range(400)]
    lesson = tmp_path / "long.ll"
    lesson.write_text(
        f"; LESSON: Long\n; PASSES: instsimplify\n; STEP: edit:erase\n;   {' '.join(words)}\n"
        "define i8 @f(i8 %x) {\n  %y = add i8 %x, 0\n  ret i8 %y\n}\n"
    )
    deck = slides(tmp_path, lesson, "--notes")
    assert list(deck)[:2] == ["00", "00b"]
    assert [word for root in deck.values() for word in re.findall(r"word\d+", prose(root))] == words


def test_a_range_of_one_step_is_still_a_range(tmp_path: Path) -> None:
    lesson = tmp_path / "two.ll"
    body = "(i8 %x) {\n  %y = OP i8 %x, 3\n  ret i8 %x\n}\n"
    lesson.write_text(
        "; LESSON: Two\n;   Welcome.\n; PASSES: instsimplify\n; STEP: op:xor\n;   Elsewhere.\n"
        f"define i8 @f{body.replace('OP', 'add')}define i8 @g{body.replace('OP', 'xor')}"
    )
    run_f = ("-p", "instsimplify", "-f", "f")
    assert len(steps(lesson, *run_f)) == 1
    (alone,) = slides(tmp_path, lesson, *run_f, "--step", 1).values()
    assert "Elsewhere." not in prose(alone)
    first, _, other, last = map(prose, slides(tmp_path, lesson, *run_f).values())
    assert "Welcome." in first and "Elsewhere." in other and "the result" in last
    cli("export", lesson, *run_f, "-o", tmp_path / "a.json")
    assert "Elsewhere." in (tmp_path / "a.json").read_text()


def test_the_first_slide_has_the_source_as_it_is_written(tmp_path: Path) -> None:
    source = tmp_path / "tabs.c"
    source.write_text(
        "int other(void) { return 0; }\nint f(int n)\n{\n\tif (n)\n"
        f"\t\tn++; // {'ö' * 200}\n\treturn n;\n}}\n"
    )
    lines = texts(slides(tmp_path, source, "-f", "f")["00"])
    assert " 2 int f(int n)" in lines and " 4     if (n)" in lines
    assert not any("other" in line or "\ufffd" in line for line in lines)


def test_a_slide_counts_the_blocks_that_it_leaves_out(tmp_path: Path) -> None:
    source = tmp_path / "chain.ll"
    chain = "".join(f"b{i}:\n  br label %b{i + 1}\n" for i in range(20))
    last = "b20:\n  %y = add i8 %x, 3\n  ret i8 %x\n"
    source.write_text(f"define i8 @f(i8 %x) {{\n{chain}{last}}}\n")
    (slide,) = slides(tmp_path, source, "-p", "dce", "--step", 1).values()
    n_shown = sum(bool(re.fullmatch(r"b\d+", text)) for text in texts(slide))
    assert f"{21 - n_shown} blocks further away are left out" in texts(slide)


def stubs(root: ET.Element) -> list[str]:
    return sorted(texts(group)[-1] for group in marked(root, "stub"))


def test_an_edge_to_a_block_that_is_left_out_is_a_stub(tmp_path: Path) -> None:
    rows = "store volatile i8 0, ptr %p\n" * 22
    cases = " ".join(f"i8 {i}, label %case{i}" for i in range(9))
    source = tmp_path / "fan.ll"
    source.write_text(
        f"define void @f(ptr %p, i8 %x, i1 %c) {{\nentry:\nswitch i8 %x, label %far [{cases}]\n"
        + "".join(f"case{i}:\nbr label %hub\n" for i in range(9))
        + f"hub:\n%dead = add i8 %x, 3\n{rows}br i1 %c, label %near, label %far\n"
        + "near:\nbr label %end\nfar:\nbr label %end\nend:\nret void\n}"
    )
    (slide,) = slides(tmp_path, source, "-p", "dce", "--step", 1).values()
    assert stubs(slide) == ["false, to %far", "from 9 blocks", "true, to %near"]
    cli("export", source, "-p", "dce", "--step", 1, "--near", "-o", tmp_path / "a.svg")
    after = marked(ET.parse(tmp_path / "a.svg").getroot(), "after")[0]
    assert stubs(after) == ["from %entry", "from 9 blocks", "to %end", "to %end"]


def test_a_row_that_is_wider_than_the_page_is_wrapped(tmp_path: Path) -> None:
    callee = "f" * 300
    arguments = ", ".join(f"i64 {1000 + i}" for i in range(40))
    source = tmp_path / "wide.ll"
    source.write_text(
        f"declare void @{callee}(...)\n"
        f"define void @f() {{\ncall void (...) @{callee}({arguments})\nret void\n}}"
    )
    (slide,) = slides(tmp_path, source, "--details").values()
    assert all(size >= 22 and x < 1920 for size, x, _ in code(slide, 1080 / 648))
    assert f"@{callee}({arguments})".replace(" ", "") in prose(slide).replace(" ", "")


def test_a_small_loop_and_its_result_take_one_sheet_each(tmp_path: Path) -> None:
    deck = slides(tmp_path, LESSONS / "loop-rotate.ll")
    assert [name for name in deck if not name.isdigit()] == ["01b"]


def test_a_rotation_is_shown_as_a_whole_before_its_rows(tmp_path: Path) -> None:
    rows = "".join(f"%v{i} = add i32 %i, {i}\n" for i in range(50))
    lesson = tmp_path / "rotate.ll"
    lesson.write_text(
        "; LESSON: Rotate\n; PASSES: loop-rotate\n; STEP: edit:move\n;   Look.\n"
        "define void @f(ptr %p, i32 %n) {\nentry:\nbr label %test\ntest:\n"
        "%i = phi i32 [0, %entry], [%v1, %body]\n%c = icmp slt i32 %i, %n\n"
        f"br i1 %c, label %body, label %exit\nbody:\n{rows}br label %test\nexit:\nret void\n}}"
    )
    shape, *rest = slides(tmp_path, lesson, "-m", "edit:move").values()
    before, after = (texts(marked(shape, side)[0]) for side in ("before", "after"))
    assert {"entry", "test", "body", "exit"} <= set(before) and "body.lr.ph" not in before
    assert {"entry", "body.lr.ph", "body", "exit"} <= set(after) and "test" not in after
    assert sum(prose(root).count("= add") for root in rest) == 50
    assert not any("iterated frontier" in prose(root) for root in rest)
    (tmp_path / "notes").mkdir()
    deck = slides(tmp_path / "notes", lesson, "--notes").values()
    (noted,) = (root for root in deck if "Look." in texts(root))
    assert marked(noted, "before") and "only the shape of the graph" in texts(noted)


def test_no_frontier_explains_the_phi_at_an_exit(tmp_path: Path) -> None:
    source = tmp_path / "sum.c"
    source.write_text(SUM)
    (slide,) = slides(tmp_path, source, "-p", "mem2reg,lcssa", "-m", "pass:lcssa").values()
    assert "lcssa = phi" in prose(slide) and "frontier" not in prose(slide)


def test_a_block_without_a_mark_takes_no_room(tmp_path: Path) -> None:
    chain = "".join(f"br label %b{i}\nb{i}:\n" for i in range(12))
    source = tmp_path / "same.ll"
    source.write_text(
        "define i8 @f(ptr %p, i8 %x) {\nentry:\n%y = mul i8 %x, 8\nstore volatile i8 %y, ptr %p\n"
        f"{chain}br label %user\nuser:\nret i8 %y\n}}"
    )
    (slide,) = slides(tmp_path, source, "-p", "instcombine", "--step", 1).values()
    assert "%y = shl i8 %x, 3" in texts(slide) and "user" not in texts(slide)
    assert max(size for size, _, _ in code(slide, 1080 / 648)) > 28


def test_a_step_of_a_large_function_is_shown_near_the_change(tmp_path: Path) -> None:
    def count_stores(n_stores: int, *options: str) -> int:
        rows = "store volatile i8 0, ptr %p\n" * n_stores
        source = tmp_path / "tall.ll"
        source.write_text(f"define void @f(ptr %p) {{\n%dead = add i8 1, 3\n{rows}ret void\n}}")
        cli("export", source, "-p", "dce", *options, "-o", tmp_path / "a.svg")
        return prose(marked(ET.parse(tmp_path / "a.svg").getroot(), "before")[0]).count("store")

    assert count_stores(30, "--step", "1") == 30
    assert count_stores(120, "--step", "1") == 2
    assert count_stores(120, "--step", "1", "--whole") == count_stores(120) == 120


def test_an_inferred_rule_is_marked(tmp_path: Path) -> None:
    source = tmp_path / "sum.c"
    source.write_text(SUM)
    inferred = [bool(step.get("rule_inferred")) for step in steps(source, "-p", "sroa")]
    cli("export", source, "-p", "sroa", "-o", tmp_path / "a.html")
    subtitles = re.findall(r'"subtitle":"(sroa[^"]*)"', (tmp_path / "a.html").read_text())
    assert [subtitle.endswith(", inferred") for subtitle in subtitles] == inferred
    assert True in inferred and False in inferred


def test_source_lines_overlays_and_a_run(tmp_path: Path) -> None:
    source = tmp_path / "sum.c"
    source.write_text(SUM)
    deck = slides(tmp_path, source, "-p", "mem2reg,instcombine").values()
    assert any("sum.c:4: total += v[i] * 8;" in prose(root) for root in deck)
    placed = [prose(root) for root in deck if "in the iterated frontier" in prose(root)]
    assert len(placed) == 2
    assert all(said.count("store i32") >= 2 for said in placed)

    overlays = ("--overlay", "live", "--overlay", "dominators", "--select", "i.0", "--line", 4)
    cli("export", source, "-p", "mem2reg", *overlays, "-o", tmp_path / "a.svg")
    said = prose(ET.parse(tmp_path / "a.svg").getroot())
    assert all(words in said for words in ("where it is live", "dominated by it", "rows of line 4"))

    (tmp_path / "run").mkdir()
    moments = slides(tmp_path / "run", LESSONS / "phi-runs.ll", "--arg", 30, "--arg", 12)
    assert all(marked(root, "current") for root in list(moments.values())[1:])


@pytest.mark.parametrize(
    "name, options, message",
    [
        ("a.json", ["--slides"], ".pdf"),
        ("a.svg", ["--match", "op:load"], "slides"),
        ("a.pdf", ["--slides", "--match", "no-such-word"], "matches"),
        ("a.pdf", ["--slides", "--notes"], "note"),
        ("a.pdf", ["--slides", "--against", "sroa"], "--against"),
        ("a.svg", ["--overlay", "live"], "--select"),
        ("a.svg", ["--select", "nothing"], "%nothing"),
        ("a.svg", ["--line", "3"], "C++"),
        ("a.dot", ["--overlay", "dominators"], "--overlay"),
        ("a.json", ["--select", "entry"], "--select"),
        ("a.json", ["--theme", "dark"], "--theme"),
    ],
)
def test_refusals(tmp_path: Path, name: str, options: list[str], message: str) -> None:
    result = cli("export", SHAPES, *GRID, *options, "-o", tmp_path / name, status=2)
    assert message in result.stderr and not list(tmp_path.iterdir())


def chromium(page: Path, size: str) -> list[str]:
    return [
        *"chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync".split(),
        *"--disable-background-networking --disable-component-update".split(),
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
        f"--window-size={size}",
        f"--user-data-dir={page.parent / 'profile'}",
    ]


@contextmanager
def remote_control(page: Path) -> Iterator[Callable[..., Any]]:
    """Calls methods of the DevTools protocol in a tab, over the browser's descriptors 3 and 4."""
    shell = ["sh", "-c", 'exec "$@" --remote-debugging-pipe 3<&0 4>&1 >/dev/null 2>&1', "sh"]
    command = ["timeout", "120", *shell, *chromium(page, "500,850")]
    session: dict[str, str] = {}

    def call(method: str, **params: object) -> Any:
        assert browser.stdin and browser.stdout
        browser.stdin.write(json.dumps({"id": 1, "method": method, "params": params} | session))
        browser.stdin.write("\0")
        browser.stdin.flush()
        message = ""
        while letter := browser.stdout.read(1):
            if letter == "\0" and "id" in (reply := json.loads(message)):
                return reply["result"]
            message = "" if letter == "\0" else message + letter
        raise EOFError(method)

    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as browser:
        tab = call("Target.createTarget", url="about:blank")
        session |= call("Target.attachToTarget", **tab, flatten=True)
        call("Page.navigate", url=page.as_uri())
        yield call


@needs("chromium")
def test_a_page_follows_the_mouse_and_the_fingers(tmp_path: Path) -> None:
    page = tmp_path / "grid.html"
    cli("export", SHAPES, *GRID, "--to", 1, "-o", page)

    def view() -> Any:
        """The zoom, and where the picture's origin is in the window."""
        script = """new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => {
            const matrix = document.querySelector('main > svg')?.getScreenCTM();
            done(matrix && [matrix.a, matrix.e, matrix.f]); })))"""
        reply = call("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
        return reply["result"].get("value")

    def touch(*moments: list[tuple[int, int]]) -> None:
        for i, fingers in enumerate([*moments, []]):
            kind = "touchStart" if i == 0 else "touchMove" if fingers else "touchEnd"
            points = [{"id": n, "x": x, "y": y} for n, (x, y) in enumerate(fingers)]
            call("Input.dispatchTouchEvent", type=kind, touchPoints=points)

    with remote_control(page) as call:
        while not view():
            pass
        zoom, x, y = view()
        for kind, down in [("mousePressed", 400), ("mouseMoved", 300), ("mouseReleased", 300)]:
            call("Input.dispatchMouseEvent", type=kind, x=250, y=down, button="left")
        call("Input.dispatchMouseEvent", type="mouseMoved", x=250, y=200)
        assert view() == pytest.approx([zoom, x, y - 100], abs=0.5)
        touch([(250, 400)], [(250, 350)], [(250, 280)])
        assert view() == pytest.approx([zoom, x, y - 220], abs=0.5)
        touch([(250, 260), (250, 340)], [(250, 240), (250, 360)], [(250, 220), (250, 380)])
        # What lay between the fingers stays there.
        assert view()[0] == pytest.approx(2 * zoom, rel=0.01)
        assert view()[1:] == pytest.approx([2 * x - 250, 2 * (y - 220) - 300], abs=2)
        zoom, x, y = view()
        touch([(200, 300), (300, 300)], [(200, 270), (300, 270)], [(200, 240), (300, 240)])
        assert view() == pytest.approx([zoom, x, y - 60], abs=2)


def browse(page: Path, anchor: str, size: str, script: str) -> Any:
    """What the body of an async function returns, once the page has shown a figure."""
    with page.open("a") as file:
        file.write(
            "<script>const $ = (query) => document.querySelector(query);"
            "const rest = () => new Promise((done) => setTimeout(done, 300));"
            "(async () => { while (!$('main > svg')) await rest();"
            f"document.title = JSON.stringify(await (async () => {{ {script} }})()); }})()</script>"
        )
    dom = run(
        *chromium(page, size),
        "--dump-dom",
        "--virtual-time-budget=600000",
        f"{page.as_uri()}#{anchor}",
    ).stdout
    return json.loads(html.unescape(dom.partition("<title>")[2].partition("</title>")[0]))


@needs("chromium")
def test_a_long_page_is_small_and_works_on_a_narrow_screen(tmp_path: Path) -> None:
    blocks = "".join(
        f"b{block}:\n"
        + "".join(f"%v{block}.{i} = add i32 %x, 0\n" for i in range(20))
        + f"store volatile i32 %v{block}.19, ptr %p\n"
        + f"%c{block} = load volatile i1, ptr %p\n"
        + f"br i1 %c{block}, label %b{block + 1}, label %b{min(block + 3, 100)}\n"
        for block in range(100)
    )
    source = tmp_path / "long.ll"
    source.write_text(f"define void @f(i32 %x, ptr %p) {{\n{blocks}b100:\nret void\n}}")
    page = tmp_path / "long.html"
    cli("export", source, "-p", "early-cse", "-o", page)
    assert page.stat().st_size < 2_000_000
    one = ("--from", 1500, "--to", 1500, "--series")
    cli("export", source, "-p", "early-cse", *one, "-o", tmp_path / "a.json")
    (panel,) = json.loads((tmp_path / "a-00.json").read_text())["panels"]

    seen = browse(
        page,
        "step-1500",
        "500,850",
        """
        const isInView = (query) => {
          const [box, stage] = [query, 'main'].map((each) => $(each).getBoundingClientRect());
          return box.top >= stage.top && box.bottom <= stage.bottom && box.left >= stage.left - 1;
        };
        const zoom = () => $('main > svg').getScreenCTM().a;
        const seen = { linked: $('output').value, inView: isInView('.deleted') };
        seen.corners = [...document.querySelectorAll('.block > rect:first-child')].map(
          ({ x, y }) => [x.baseVal.value, y.baseVal.value]);
        seen.overflows = document.documentElement.scrollWidth > innerWidth;
        const before = zoom();
        $('#larger').click();
        seen.zoomed = Math.round(100 * zoom() / before);
        $('main').dispatchEvent(new WheelEvent('wheel', { deltaY: 2000 }));
        seen.panned = !isInView('.deleted');
        $('#forward').click();
        await rest();
        seen.next = [location.hash, isInView('.deleted')];
        $('#toggle').click();
        $('#list a:last-child').click();
        seen.last = [$('h1').textContent, $('.deleted'), $('#list').hidden];
        return seen;
        """,
    )
    assert seen == {
        "linked": "1500 / 2000",
        "inView": True,
        "corners": [[block["x"], block["y"]] for block in panel["blocks"]],
        "overflows": False,
        "zoomed": 125,
        "panned": True,
        "next": ["#step-1501", True],
        "last": ["@f: the result", None, True],
    }
