"""A plugin for pytest that skips what `build-aux/test --sanitize` cannot run, or need not."""

import os

import pytest

# By a part of the test's name.
REASONS = {
    "free_twice": "ASan reports it before the C library can",
    "test_runaway_memory": "the guard cannot tell when ASan's allocator is at work",
    "pkg_config": "it links with gcc, which lacks the sanitizers' runtime",
    "test_deb.py": "the package is not made from this build",
    "test_tally.py": "it runs no C",
    "without_the_checkout": "the suppressions and the reports are in the checkout",
}

# GTK leaks in its file dialogs, clipboard and drops. Its libraries have no frame pointers, so only
# a far slower run can tell those leaks from ours. These tests of the window use none of them.
WINDOW_TESTS_FOR_LEAKS = {"test_graph.py", "test_window_mid_run.py", "test_window_stepping.py"}


def pytest_collection_finish(session):
    """Meson runs one file at a time."""
    for path in {item.path for item in session.items if "display" in item.fixturenames}:
        # Without an exit status, it is left to build-aux/tally.py to judge the report.
        is_checked = path.name in WINDOW_TESTS_FOR_LEAKS
        os.environ["ASAN_OPTIONS"] += ":exitcode=0" if is_checked else ":detect_leaks=0"


def pytest_runtest_setup(item):
    for part, reason in REASONS.items():
        if part in item.nodeid:
            pytest.skip(reason)
