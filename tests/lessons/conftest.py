import pytest


@pytest.fixture(autouse=True)
def own_lessons(tmp_path, monkeypatch):
    """The user's folder of lessons, empty."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data home"))
    folder = tmp_path / "data home/phistep/lessons"
    folder.mkdir(parents=True)
    return folder


@pytest.fixture(
    params=[
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: ("\ufeff" + text).encode("utf-16-be"),
        lambda text: text.rstrip().encode(),
        lambda text: text.encode() + b"\n; caf\xe9\n",
    ],
    ids=["crlf", "cr", "utf-8-mark", "utf-16", "utf-16-be", "no-last-newline", "latin-1"],
)
def as_really_saved(request):
    return request.param
