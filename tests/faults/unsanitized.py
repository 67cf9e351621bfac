"""A plugin for pytest that skips what `build-aux/test --sanitize` cannot run, or need not."""

import pytest

# By a part of the test's name.
REASONS = {
    "free_twice": "ASan reports it before the C library can",
    "test_runaway_memory": "the guard cannot tell when ASan's allocator is at work",
    "pkg_config": "it links with gcc, which lacks the sanitizers' runtime",
    "test_deb.py": "the package is not made from this build",
    "test_tally.py": "it runs no C",
}


def pytest_runtest_setup(item):
    for part, reason in REASONS.items():
        if part in item.nodeid:
            pytest.skip(reason)
