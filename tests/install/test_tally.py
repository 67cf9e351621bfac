"""The last line of build-aux/test counts what really happened, from a real meson log."""

import sys

import pytest
from support.programs import ROOT, run

PROGRAMS = {
    "passes": "echo 1..3; echo ok 1; echo 'ok 2 # SKIP'; echo ok 3",
    "fails": "echo 1..3; echo not ok 1; echo ok 2; echo not ok 3; exit 1",
    "crashes-at-once": "kill -SEGV $$",
    "crashes-midway": "echo 1..2; echo ok 1; kill -SEGV $$",
    "crashes-at-exit": "echo 1..1; echo ok 1; kill -ABRT $$",
    "quits-before-its-cases": "echo 1..2",
    "quits-before-its-plan": "echo ok 1",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    lines = ["project('sample')", "test('plain', find_program('true'))"]
    for name, script in PROGRAMS.items():
        lines += [f"test('{name}', find_program('sh'), args: files('{name}'), protocol: 'tap')"]
        (folder / name).write_text(script)
    (folder / "meson.build").write_text("\n".join(lines))
    run("meson", "setup", folder / "build", folder)
    return folder / "build"


@pytest.mark.parametrize(
    "names, line",
    [
        ("passes plain", "3 passed, 0 failed, 1 skipped"),
        ("fails plain", "2 passed, 2 failed"),
        ("crashes-at-once plain", "1 passed, 1 failed"),
        ("crashes-midway crashes-at-exit", "2 passed, 2 failed"),
        ("quits-before-its-cases quits-before-its-plan", "1 passed, 2 failed"),
        ("no-such-test", "0 passed, 1 failed"),
    ],
)
def test_last_line(project, names, line):
    log = project / "meson-logs/testlog.json"
    log.unlink(missing_ok=True)
    tested = run("meson", "test", "-C", project, "--no-rebuild", *names.split(), status=None)
    tally = (sys.executable, ROOT / "build-aux/tally.py", log, tested.returncode)
    assert run(*tally, status=0 if " 0 failed" in line else 1).stdout.splitlines()[-1] == line
