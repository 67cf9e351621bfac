"""Every file with text for the user is offered to translators."""

from support.programs import ROOT, run


def test_potfiles_is_complete(tmp_path):
    run(ROOT / "po/update", tmp_path)
    listed = (ROOT / "po/POTFILES").read_text()
    assert listed == (tmp_path / "POTFILES").read_text(), "run po/update"


def test_template_holds_window_templates_and_reasons(tmp_path):
    run(ROOT / "po/update", tmp_path)
    template = (tmp_path / "phistep.pot").read_text()
    for source in ("src/app/", "src/passes/", "ui/window.ui", "data/"):
        assert f"#: {source}" in template
