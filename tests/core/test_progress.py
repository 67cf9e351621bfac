"""Long work shows a line of progress on a terminal, and takes it away again."""

import contextlib
import os
import signal
import subprocess
from pathlib import Path

import pytest
from support.programs import CLI, cli

ERASE = "\r\033[K"


def watch(arguments, line, release):
    """What a terminal gets after the last erasure. The work waits until the line has come."""
    screen, terminal = os.openpty()
    shown = b""
    with open("out", "w") as out:
        options = {"stdout": out, "stderr": terminal, "env": os.environ | {"TERM": "xterm"}}
        process = subprocess.Popen([CLI, *arguments], **options)
    os.close(terminal)
    while line.encode() not in shown:
        shown += os.read(screen, 4096)
    release()
    with contextlib.suppress(OSError):
        while piece := os.read(screen, 4096):
            shown += piece
    os.close(screen)
    process.wait()
    return shown.decode().rpartition(ERASE)[2].replace("\r", "")


@pytest.mark.parametrize("command", ["check", "steps"])
def test_a_slow_input_is_announced(command):
    text = Path("program.ll").read_text()
    arguments = (command, "program.ll", "-p", "mem2reg")
    plain = cli(*arguments)
    os.remove("program.ll")
    os.mkfifo("program.ll")
    after = watch(arguments, "Reading the input", lambda: Path("program.ll").write_text(text))
    assert (Path("out").read_text(), after) == (plain.stdout, plain.stderr)


def test_a_slow_test_is_announced():
    test = "until test -e go; do sleep 0.01; done; true"
    watch(("bisect", "program.ll", "-p", "mem2reg", "--test", test), "run 1", Path("go").touch)
    assert Path("out").read_text().startswith("The test passes on the input and after")


def test_a_recording_outlasts_hangups_of_its_group_under_nohup():
    sums = "".join(f"%v{i + 1} = add i32 %v{i}, 0\n" for i in range(20000))
    Path("chain.ll").write_text(f"define i32 @f(i32 %v0) {{\n{sums} ret i32 %v20000 }}\n")
    with subprocess.Popen(
        [CLI, "record", "chain.ll", "-p", "instcombine", "-o", "run.phitrace"],
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN),
        start_new_session=True,
        stdout=subprocess.DEVNULL,
    ) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        n_hangups = 0
        while process.poll() is None:
            with contextlib.suppress(OSError):  # it has just ended
                for child in children.read_text().split():
                    if "worker" in Path(f"/proc/{child}/exe").readlink().name:
                        os.killpg(process.pid, signal.SIGHUP)
                        n_hangups += 1
    assert n_hangups > 0 and process.returncode == 0


def test_bisect_outlasts_a_hangup_under_nohup():
    result = subprocess.run(
        [CLI, "bisect", "program.ll", "-p", "mem2reg", "--test", "kill -HUP $PPID; true"],
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0 and result.stdout.startswith("The test passes")
