import shutil

import pytest
from samples import PHI_TYPES
from support.display import Display, Window
from support.programs import ROOT, steps


@pytest.fixture(scope="session")
def display(tmp_path_factory):
    display = Display(tmp_path_factory.mktemp("home"))
    yield display
    display.close()


@pytest.fixture
def start(display, tmp_path):
    """Starts phistep in a folder that holds pick.ll. It must end cleanly and silently."""
    shutil.copy(ROOT / "data/examples/pick.ll", tmp_path)
    windows = []

    def start_window(*arguments, **options):
        windows.append(Window(display, tmp_path, *arguments, **options))
        return windows[-1]

    yield start_window
    for window in windows:
        window.close()


@pytest.fixture
def pick(start, tmp_path):
    """The window on the example, and the steps that it should show."""
    expected = steps(tmp_path / "pick.ll", "-f", "pick", *PHI_TYPES)
    window = start("pick.ll", *PHI_TYPES)
    window.expect_step(0, len(expected))
    return window, expected
