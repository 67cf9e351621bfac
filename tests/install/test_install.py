"""An installation works under any prefix, and needs nothing from the checkout."""

import json
import os
import re
import shlex
import shutil
from pathlib import Path

import pytest
from support.display import Display, Window
from support.ir_text import bodies
from support.programs import BUILD, ROOT, cli, run, steps

PICK = ROOT / "data/examples/pick.ll"
INSTALLED_PICK = "share/phistep/examples/pick.ll"
PHI_TYPES = ("-p", "explain-phi-types")


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Installs and then moves the tree, since configuring another prefix would build again."""
    folder = tmp_path_factory.mktemp("install")
    run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", folder / "staged")
    options = json.loads(run("meson", "introspect", "--buildoptions", BUILD).stdout)
    configured = next(option["value"] for option in options if option["name"] == "prefix")
    return (folder / "staged" / configured.lstrip("/")).rename(folder / "any prefix")


@pytest.fixture
def isolate(tmp_path):
    """Wraps a program in a script that runs it with empty folders over the checkout and build."""
    as_user = "--map-current-user --keep-caps" if os.geteuid() else ""
    hide = 'mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && shift 2 && exec "$@"'

    def wrap(program):
        words = shlex.join(map(str, ["sh", "-c", hide, "sh", BUILD, ROOT, program]))
        script = tmp_path / f"isolated-{Path(program).name}"
        script.write_text(f'#!/bin/sh\ncd / && exec unshare --mount {as_user} {words} "$@"\n')
        script.chmod(0o755)
        return script

    if run(wrap("true"), status=None).returncode:
        pytest.skip("this system allows no private mounts")
    run(wrap("test"), "-e", BUILD / "build.ninja", status=1)
    run(wrap("test"), "-e", PICK, status=1)
    return wrap


def test_no_installed_file_leads_back_to_the_checkout(prefix):
    files = [path for path in prefix.rglob("*") if not path.is_dir()]
    assert prefix / "bin/phistep" in files
    for path in files:
        assert path.resolve().is_relative_to(prefix.resolve())
    binaries = [path for path in files if os.access(path, os.X_OK)]
    for binary in binaries:
        libraries = run("ldd", binary).stdout
        assert "not found" not in libraries and f"=> {BUILD}/" not in libraries


@pytest.mark.parametrize("pipeline", ["explain-phi-types", "O2"])
def test_cli_steps_without_the_checkout(prefix, isolate, pipeline):
    installed = isolate(prefix / "bin/phistep-cli")
    printed = run(installed, "steps", "--json", prefix / INSTALLED_PICK, "-p", pipeline).stdout
    expected = steps(prefix / INSTALLED_PICK, "-p", pipeline)
    assert expected and [json.loads(line) for line in printed.splitlines()] == expected


@pytest.mark.parametrize("name", ["figure.svg", "slides.html"])
def test_cli_exports_without_the_checkout(prefix, isolate, tmp_path, name):
    export = ("export", prefix / INSTALLED_PICK, *PHI_TYPES, "-o")
    run(isolate(prefix / "bin/phistep-cli"), *export, tmp_path / name)
    cli(*export, tmp_path / f"built-{name}")
    assert (tmp_path / name).read_text() == (tmp_path / f"built-{name}").read_text()


def test_window_steps_without_the_checkout(prefix, isolate, tmp_path, monkeypatch, request):
    monkeypatch.setattr("support.display.APP", isolate(prefix / "bin/phistep"))
    display = Display(tmp_path)
    request.addfinalizer(display.close)
    # As a user starts it. Here that means software OpenGL, whose frames leave no idle time.
    del display.env["GSK_RENDERER"], display.env["GDK_DEBUG"]
    window = Window(display, tmp_path, prefix / INSTALLED_PICK, *PHI_TYPES)
    request.addfinalizer(window.close)
    count = len(steps(PICK, "-f", "pick", *PHI_TYPES))
    window.expect_title(f" of {count} ")
    window.press("End")
    window.expect_step(count, count)


def test_the_manuals_example_builds_with_pkg_config(prefix, tmp_path, monkeypatch):
    # The one file that names its prefix. Configuring is enough to write it for the new one.
    pc_file = next(prefix.rglob("phistep.pc"))
    libdir = pc_file.parents[1]
    run("meson", "setup", "--prefix", prefix, "--libdir", libdir, tmp_path / "build", ROOT)
    shutil.copy(tmp_path / "build/meson-private/phistep.pc", pc_file)

    monkeypatch.setenv("PKG_CONFIG_PATH", str(pc_file.parent))
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", "phistep").stdout)
    assert f"-I{prefix}/include" in flags
    (source,) = re.findall(r"```c\n(.*?)```", (ROOT / "docs/library.md").read_text(), re.S)
    assert len(source.splitlines()) <= 30
    program = tmp_path / "example"
    flags.append(f"-Wl,-rpath,{libdir}")
    run("gcc", "-Wall", "-Werror", "-xc", "-", *flags, "-o", program, stdin=source)

    expected = [f"{s['step']} {s['pass']}: {s['summary']}" for s in steps(PICK, *PHI_TYPES)]
    expected += bodies(cli("show", PICK, *PHI_TYPES).stdout)
    printed = run(program, prefix / INSTALLED_PICK, "explain-phi-types").stdout
    assert printed == "\n".join(expected) + "\n"


def test_lessons_are_found_under_the_prefix(prefix, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    link = tmp_path / "linked-cli"
    link.symlink_to(prefix / "bin/phistep-cli")
    listed = map(json.loads, run(link, "lessons", "--json").stdout.splitlines())
    assert {Path(lesson["path"]) for lesson in listed} == {
        prefix.resolve() / "share/phistep/lessons" / path.name
        for path in (ROOT / "data/lessons").glob("*.[lc]*")
    }
