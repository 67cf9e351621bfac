"""The Debian package, unpacked: it has what a lesson needs, and says what it depends on."""

import json
import re
import shutil

import pytest
from support.programs import BUILD, ROOT, run, steps

pytestmark = pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="needs dpkg-dev")


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deb") / "a folder"
    pack = ("env", "DPKG_DEB_COMPRESSOR_TYPE=none", ROOT / "build-aux/deb-pack", BUILD, folder)
    yield run(*pack).stdout.strip()
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def tree(package, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpacked")
    run("dpkg-deb", "--extract", package, folder)
    yield folder
    shutil.rmtree(folder)


def test_a_lesson_runs_with_its_rules_named(tree):
    (program,) = tree.rglob("bin/phistep-cli")
    alone = ("env", "PATH=/nowhere", f"XDG_DATA_HOME={tree}", program, "lessons", "--json")
    assert all(f'"path": "{tree}/' in line for line in run(*alone).stdout.splitlines())

    packed = [json.loads(line) for line in run(*alone, "--run", "licm").stdout.splitlines()]
    built = steps(ROOT / "data/lessons/licm.ll", "-p", "licm")
    assert [step["rule"] for step in packed] == [step["rule"] for step in built]
    assert packed[0]["rule"] == "hoist" and "invariant" in packed[0]["note"]


def test_it_depends_on_libraries_and_on_no_tools(package):
    depends = run("dpkg-deb", "--field", package, "Depends").stdout
    names = {each.split()[0] for each in re.split("[,|]", depends)}
    assert {"libc6", "libgtk-4-1", "libadwaita-1-0", "libgvc6", "libunwind8"} <= names
    assert not [name for name in names if re.search("llvm|clang|phistep|-dev$", name)]


def test_files_belong_to_root_and_include_the_manuals(package):
    listing = run("dpkg-deb", "--contents", package).stdout
    assert all(re.match(r"(l.{9}|.{5}-..-.) root/root ", line) for line in listing.splitlines())
    for name in ["man1/phistep.1.gz", "completions/phistep-cli", "phistep/copyright", "phistep.h"]:
        assert f"/{name}\n" in listing
