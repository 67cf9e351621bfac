"""The man pages and the bash completion keep up with what --help lists."""

import os
import re
import shlex
from pathlib import Path

import pytest
from support.programs import APP, CLI, LLVM_VERSIONS, ROOT, cli, run

MAN = ROOT / "data/man"
BASH_COMPLETION = Path("/usr/share/bash-completion/bash_completion")
COMMANDS = re.findall(r"^  ([a-z]+) ", cli("--help").stdout, re.M)


def options_in_help(*command):
    """Each as it is spelt in full: "-p, --passes"."""
    return set(re.findall(r"^  ((?:-\w, )?--[\w-]+)", run(*command, "--help").stdout, re.M))


def options_in_roff(text):
    tags = re.findall(r"^\.TP\n(.*)", re.sub(r"\\f.|\\", "", text), re.M)
    return {tag.partition("=")[0] for tag in tags if tag.startswith("-")}


def test_the_cli_page_has_each_command_with_its_options():
    shared, *sections = (MAN / "phistep-cli.1").read_text().split("\n.SS ")
    documented = {section.split()[0]: options_in_roff(section) for section in sections}
    assert set(documented) == set(COMMANDS) and "steps" in COMMANDS
    for command in COMMANDS:
        assert documented[command] | options_in_roff(shared) == options_in_help(CLI, command)


def test_the_window_page_has_each_option():
    assert options_in_roff((MAN / "phistep.1").read_text()) == options_in_help(APP)


@pytest.mark.parametrize("name", ["phistep.1", "phistep-cli.1"])
def test_man_has_no_warning(name):
    shown = run("man", "--warnings", "--local-file", MAN / name)
    assert shown.stderr == "" and "SYNOPSIS" in shown.stdout


@pytest.fixture
def complete(tmp_path, monkeypatch):
    """What Tab offers at the end of a line."""
    if not BASH_COMPLETION.exists():
        pytest.skip("needs bash-completion")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{CLI.parent}:{APP.parent}:{os.environ['PATH']}")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    for name in ["loop.ll", "main.c", "notes.txt", "plugin.so"]:
        Path(name).touch()

    def offers(line):
        words = re.findall("[^ =]+|=", line) + [""] * line.endswith(" ")
        script = f"""
            source {BASH_COMPLETION}; source {shlex.quote(str(MAN / "completion.bash"))}
            COMP_LINE={shlex.quote(line)} COMP_POINT={len(line)} COMP_CWORD={len(words) - 1}
            COMP_WORDS=({shlex.join(words)})
            _phistep {words[0]}; printf '%s\\n' "${{COMPREPLY[@]}}"
        """
        return set(run("bash", "-c", script).stdout.split())

    return offers


def test_completion_offers_each_command_and_option(complete):
    assert complete("phistep-cli ") == {*COMMANDS, "--help", "--version"}
    for program in [["phistep"], *(["phistep-cli", command] for command in COMMANDS)]:
        offered = {option.rstrip("=") for option in complete(" ".join([*program, "--"]))}
        assert offered == {option.split()[-1] for option in options_in_help(*program)}


@pytest.mark.parametrize(
    "line, offers",
    [
        ("phistep ", {"loop.ll", "main.c"}),
        ("phistep-cli steps --json l", {"loop.ll"}),
        ("phistep-cli steps loop.ll -p mem2r", {"mem2reg"}),
        ("phistep-cli steps --passes=sroa,explain-g", {"sroa,explain-gep-phi"}),
        ("phistep -p 'function(mem2r", {"function(mem2reg"}),
        ("phistep-cli lessons --run s", {"scalarizer", "simplifycfg", "structurizecfg"}),
        ("phistep-cli lessons --run loop.", {"loop.ll"}),
        ("phistep-cli export --theme d", {"dark"}),
        ("phistep-cli export -o n", {"notes.txt"}),
        ("phistep-cli steps --load-pass-plugin ", {"plugin.so"}),
        ("phistep-cli steps --llvm ", set(map(str, LLVM_VERSIONS))),
        ("phistep-cli show --step ", set()),
        ("phistep-cli show -f ", set()),
    ],
)
def test_completion_of_values(complete, line, offers):
    assert complete(line) == offers
