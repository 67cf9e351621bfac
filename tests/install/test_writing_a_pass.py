"""The pass in docs/writing-a-pass.md builds, and prints what the page says."""

import json
import re
import shlex
from pathlib import Path

from support.programs import BUILD, CLI, LLVM_VERSION, ROOT, run

PAGE = (ROOT / "docs/writing-a-pass.md").read_text()
WORKER = f"phistep-worker-{LLVM_VERSION}"
ONLY_THIS_PASS = "const ExplainedPass *const explained_passes[] = {&explained_one_value, NULL};"


def block(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.S)[1]


def build_worker(folder):
    """With the build's own commands, so that the checkout stays as it is."""
    commands = json.loads((BUILD / "compile_commands.json").read_text())
    compiler = next(each["command"] for each in commands if each["file"].endswith("/gep-phi.c"))
    compiler = shlex.split(compiler.partition(" -MD ")[0])
    source = folder / "one-value.c"
    source.write_text(block("c") + ONLY_THIS_PASS)
    run("env", "-C", BUILD, *compiler, "-Werror", "-c", source, "-o", folder / "pass.o")

    link = run("ninja", "-C", BUILD, "-t", "commands", "-s", f"src/worker/{WORKER}").stdout
    linker, _, inputs = map(shlex.split, link.partition(f" -o src/worker/{WORKER} "))
    first = [folder / "pass.o", "-Wl,--allow-multiple-definition"]
    run("env", "-C", BUILD, *linker, "-o", folder / WORKER, *first, *inputs)


def test_example(tmp_path, monkeypatch):
    (tmp_path / "phistep").mkdir()
    build_worker(tmp_path / "phistep")
    (tmp_path / "libphistep.so.1").symlink_to(BUILD.resolve() / "src/engine/libphistep.so.1")
    monkeypatch.chdir(tmp_path)
    path = Path("tests/passes/one-value/choose.ll")
    path.parent.mkdir(parents=True)
    path.write_text(block("llvm"))

    sessions = re.findall(r"^\$ phistep-cli (.*)\n([^$]*)", block("console"), re.M)
    assert len(sessions) == 2
    for arguments, printed in sessions:
        command = ("env", f"LD_LIBRARY_PATH={tmp_path}", CLI, *shlex.split(arguments))
        assert run(*command, status=None).stdout == printed
    (tmp_path / "phistep" / WORKER).unlink()
