"""A plugin for pytest that skips what `build-aux/test --sanitize` cannot run, or need not."""

import inspect
import os
import re

import pytest

# By a part of the test's name.
REASONS = {
    "free_twice": "ASan reports it before the C library can",
    "test_runaway_memory": "the guard cannot tell when ASan's allocator is at work",
    "pkg_config": "it links with gcc, which lacks the sanitizers' runtime",
    "test_example.py": "it too links with gcc",
    "test_csmith": "it is slow, and the tests on random control flow reach the same code",
    "test_deb.py": "the package is not made from this build",
    "test_tally.py": "it runs no C",
    "without_the_checkout": "the suppressions and the reports are in the checkout",
}

# GTK leaks in its file dialogs, clipboard and drops. Its libraries have no frame pointers, so only
# a far slower run can tell those leaks from ours. These files use next to none of them.
WINDOW_TESTS_FOR_LEAKS = {"test_graph.py", "test_window_mid_run.py", "test_window_stepping.py"}
LEAKS_IN_GTK = re.compile(r"ctrl\+(shift\+)?[cv]\b|answer_dialog")


@pytest.fixture(autouse=True)
def choose_leak_detection(request, monkeypatch):
    if not hasattr(request.module, "Display") and "display" not in request.fixturenames:
        return
    source = inspect.getsource(request.function)
    is_checked = request.path.name in WINDOW_TESTS_FOR_LEAKS and not LEAKS_IN_GTK.search(source)
    # Without an exit status, it is left to build-aux/tally.py to judge the report.
    options = os.environ["ASAN_OPTIONS"] + (":exitcode=0" if is_checked else ":detect_leaks=0")
    monkeypatch.setenv("ASAN_OPTIONS", options)
    if "display" in request.fixturenames:
        monkeypatch.setitem(request.getfixturevalue("display").env, "ASAN_OPTIONS", options)


def pytest_runtest_setup(item):
    for part, reason in REASONS.items():
        if part in item.nodeid:
            pytest.skip(reason)
