"""A full disk, a closed pipe or a signal leaves the old file or the new one, and nothing else."""

import contextlib
import os
import random
import select
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support.programs import CLI, ROOT, cli, run

PROGRAM = (ROOT / "tests/core/inputs/program.ll", "-p", "O2")
EXPORT = ("export", *PROGRAM, "-f", "total")
WRITERS = {
    "out.phitrace": ("record", *PROGRAM),
    "out.ll": ("emit", PROGRAM[0], "-p", "debugify"),
    **{f"out.{kind}": EXPORT for kind in ("svg", "pdf", "png", "dot", "json", "html")},
}
OLD = "last week's work"


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def start(*arguments, **options):
    return subprocess.Popen([CLI, *map(str, arguments)], **options)


@pytest.mark.parametrize("name", WRITERS)
def test_a_device_that_is_full(name):
    Path(name).symlink_to("/dev/full")
    result = cli(*WRITERS[name], "-o", name, status=2)
    assert result.stderr == f"Cannot write {name}: No space left on device\n"


@pytest.mark.parametrize("name", ["out.phitrace", "out.ll", "out.svg", "out.png"])
def test_a_limit_on_the_size_of_files(name):
    Path(name).write_text(OLD)
    limit = f"--fsize={PROGRAM[0].stat().st_size + 500}"
    result = run("prlimit", limit, CLI, *WRITERS[name], "-o", name, status=2)
    assert result.stderr == f"Cannot write {name}: File too large\n"
    assert contents() == {name: OLD.encode()}


def test_a_limit_below_the_size_of_the_input():
    result = run("prlimit", "--fsize=100", CLI, "record", *PROGRAM, "-o", "out", status=2)
    assert "File too large" in result.stderr and contents() == {}


@pytest.mark.parametrize("name", ["out.phitrace", "out.pdf"])
def test_a_disk_that_fills_up(name):
    """The old file takes one of its two pages."""
    private = ["unshare", "--mount", *(["--map-root-user"] if os.geteuid() else []), "sh", "-c"]
    mount = 'mount -t tmpfs -o size=8k none "$PWD" && cd "$PWD"'
    if run(*private, mount, status=None).returncode:
        pytest.skip("this system allows no private mounts")
    script = f'{mount} && echo old >{name} && "$@"; echo $?; ls -A; cat {name}'
    result = run(*private, script, "sh", CLI, *WRITERS[name], "-o", name)
    assert result.stderr == f"Cannot write {name}: No space left on device\n"
    assert result.stdout.split() == ["2", name, "old"]


def test_a_replaced_file_keeps_its_permissions_and_any_name_will_do():
    path = Path("n" * 255)
    path.write_text(OLD)
    path.chmod(0o662)
    cli("record", *PROGRAM, "-o", path)
    assert path.stat().st_mode & 0o777 == 0o662
    assert contents()[path.name].startswith(b"PHITRACE") and len(contents()) == 1


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write anything")
def test_a_read_only_file_is_not_replaced():
    Path("out").write_text(OLD)
    Path("out").chmod(0o444)
    assert "Permission denied" in cli("record", *PROGRAM, "-o", "out", status=2).stderr
    assert contents() == {"out": OLD.encode()}


def test_standard_output_reaches_the_file_that_the_caller_holds():
    with open("out", "w+b") as held:
        assert start("record", *PROGRAM, "-o", "-", stdout=held).wait() == 0
        assert held.read(8) == b"PHITRACE"


def test_without_standard_streams():
    run("sh", "-c", '"$@" <&- >&- 2>&-', "sh", CLI, "record", *PROGRAM, "-o", "out")
    assert cli("steps", "out").stdout == cli("steps", *PROGRAM).stdout


# ---- Signals


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """An input that takes a while to record, and whose trace takes a while to write."""
    path = tmp_path_factory.mktemp("large") / "large.ll"
    body = "(i32 %x) {\n%a = add i32 %x, 0\n%b = mul i32 %a, 2\nret i32 %b\n}\n"
    noise = random.Random(1).randbytes(2000000).hex()
    path.write_text("".join(f"define i32 @f{i}{body}" for i in range(1500)) + f"; {noise}\n")
    return path


def open_worker(process, has_started=False):
    """Waits for the worker, and returns a descriptor that is readable once it has ended."""
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    while not (child := children.read_text()):
        assert process.poll() is None
    worker = open(os.pidfd_open(int(child)))
    with contextlib.suppress(OSError):
        while has_started and "phistep-worker" not in Path(f"/proc/{int(child)}/comm").read_text():
            pass
    return worker


def count_filters(pid):
    return int(Path(f"/proc/{pid}/status").read_text().split("Seccomp_filters:")[1].split()[0])


def test_a_pass_that_is_not_known_to_write_files_cannot(large):
    command = [CLI, "record", large, "-p", "O2", "-o", os.devnull]
    with subprocess.Popen(command) as process, open_worker(process):
        worker = int(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text())
        while count_filters(worker) == count_filters("self"):
            assert process.poll() is None
        process.terminate()


def is_writing(process):
    with contextlib.suppress(OSError):
        files = [os.readlink(link) for link in Path(f"/proc/{process.pid}/fd").iterdir()]
        return any(file.startswith(os.getcwd()) for file in files)
    return False


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_in_mid_write(large, number):
    trace = large.with_suffix(".phitrace")
    cli("record", large, "-o", trace)
    for _ in range(3):
        Path("out").write_text(OLD)
        # In the instant before it replaces a file, a draft has a name. Other signals wait that out.
        if number == signal.SIGKILL:
            Path("out").unlink()
        before = contents()
        with start("record", trace, "-o", "out") as process:
            while process.poll() is None and not is_writing(process):
                pass
            process.send_signal(number)
        assert process.returncode in (0, -number)
        assert contents() in (before, {"out": trace.read_bytes()})


@pytest.mark.parametrize("delay", [0, 0.001, 0.01, 0.1])
@pytest.mark.parametrize("is_stopped", [False, True])
def test_the_worker_ends_with_a_caller_that_is_killed(large, delay, is_stopped):
    """Also a worker that is stopped, and so never notices that nobody listens."""
    with start("record", large, "-p", ",".join(["default<O2>"] * 50), "-o", "out") as process:
        with open_worker(process, has_started=is_stopped) as worker:
            time.sleep(delay)
            if is_stopped:
                signal.pidfd_send_signal(worker.fileno(), signal.SIGSTOP)
            process.kill()
            assert select.select([worker], [], [], 60)[0]
    assert contents() == {}


@pytest.mark.parametrize("ignores_signal", [False, True])
@pytest.mark.parametrize("command", [("steps",), ("show",), ("record", "-o", "-")])
def test_a_closed_pipe(large, command, ignores_signal):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # Python ignores SIGPIPE, as do some programs that would start Phistep.
    options["restore_signals"] = not ignores_signal
    with start(*command, large, "-p", "O1", **options) as process:
        process.stdout.close()
        with open_worker(process) as worker:
            errors = process.stderr.read().decode()
            assert select.select([worker], [], [], 60)[0]
    assert process.returncode == (2 if ignores_signal else -signal.SIGPIPE)
    assert ("Broken pipe" in errors) == ignores_signal
