"""Reports pytest's results in TAP, which meson reads, and puts `support` on the path."""

import itertools
import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))


class TapReporter:
    def __init__(self):
        self.numbers = itertools.count(1)

    def report(self, report):
        verdict = "not ok" if report.failed else "ok"
        name = report.nodeid.replace("#", "")
        print(f"{verdict} {next(self.numbers)} {name}{' # SKIP' if report.skipped else ''}")
        if report.failed:
            print(report.nodeid, report.longreprtext, report.capstderr, sep="\n", file=sys.stderr)

    def pytest_collectreport(self, report):
        if not report.passed:
            self.report(report)

    def pytest_runtest_logreport(self, report):
        if report.when == "call" or not report.passed:
            self.report(report)

    def pytest_sessionfinish(self):
        print(f"1..{next(self.numbers) - 1}")


def pytest_addoption(parser):
    parser.addoption("--tap", action="store_true", help="report in TAP")


def pytest_configure(config):
    if config.getoption("--tap"):
        config.option.verbose = 0  # the terminal reporter's, which asserts consult
        config.pluginmanager.register(TapReporter())


def pytest_collection_modifyitems(items):
    """A run that repeats the tests, sanitized or on an older LLVM, may take a sample."""
    stride = int(os.environ.get("PHISTEP_STRIDE", 1))
    if stride == 1 or not {"ASAN_OPTIONS", "PHISTEP_TEST_WORKER"} & set(os.environ):
        return
    tests = [list(cases) for _, cases in itertools.groupby(items, lambda item: item.originalname)]
    if any(item.path.parent.name == "window" for item in items):
        tests = tests[::2]
    items[:] = [case for cases in tests for case in cases[::stride]]
