"""Cancelling, closing and opening while LLVM is at work leave nothing behind."""

import os
import time

import pytest
from samples import endless_work
from support.programs import run


@pytest.fixture
def recording(start, tmp_path):
    text, pipeline = endless_work()
    (tmp_path / "long.ll").write_text(text)
    window = start("long.ll", "-p", pipeline)
    window.wait(lambda: list_workers(window))
    return window


def list_workers(window):
    return run("pgrep", "-P", window.process.pid, status=None).stdout.split()


def count_files(window):
    return len(os.listdir(f"/proc/{window.process.pid}/fd"))


def is_running(pid):
    return run("ps", "-o", "stat=", "-p", pid, status=None).stdout.strip()[:1] not in ("", "Z")


def test_cancel_keeps_the_steps_so_far(recording):
    recording.press("Right", "Right")
    recording.expect_title("Rewrite 2 of")
    recording.press("Escape")
    recording.expect("Recording was cancelled")
    recording.press("Right")
    recording.expect_title("Rewrite 3 of")


def test_closing_ends_the_worker(recording):
    workers = list_workers(recording)
    recording.close()
    deadline = time.monotonic() + 30
    while any(map(is_running, workers)):
        assert time.monotonic() < deadline


def test_another_file_takes_over(recording, tmp_path):
    recording.activate("open-uri", "(ss)", ((tmp_path / "pick.ll").as_uri(), "explain-phi-types"))
    recording.expect_title("pick.ll – @pick – Rewrite 0 of")
    recording.wait(lambda: not list_workers(recording))


def test_cancel_and_restart_200_times(recording):
    recording.activate("cancel")
    recording.wait(lambda: not list_workers(recording))
    files = count_files(recording)
    for lap in range(200):
        recording.activate("reload")
        time.sleep(lap % 8 * 0.004)
        recording.activate("cancel")
    recording.wait(lambda: not list_workers(recording))
    recording.wait(lambda: count_files(recording) <= files, lambda: count_files(recording))
    recording.run_pipeline("reg2mem")
    recording.expect("Press → for the first rewrite")
