import sys

import pytest

from behave import BehaveError
from behave.core.registry import Registry


@pytest.fixture
def registry():
    registry = Registry("widget", entry_point_group="behave.test_widgets")

    @registry.register("gear")
    def gear(teeth, size=1):
        return teeth, size

    return registry


def test_builds_from_configuration(registry):
    assert registry.build({"type": "gear", "teeth": 8}) == (8, 1)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("gaer", "Did you mean 'gear'"),
        ("os.system", "Choose from: 'gear'"),
        ({"type": "gear", "teeth": 1, "sise": 2}, "no option 'sise'. Did you mean 'size'"),
        ("gear", "missing a required argument: 'teeth'"),
        ({"teeth": 1}, "as a name or as"),
    ],
)
def test_mistakes_are_named(registry, config, message):
    with pytest.raises(BehaveError, match=message):
        registry.build(config)


def test_a_name_is_replaced_only_on_purpose(registry):
    with pytest.raises(BehaveError, match="is taken"):
        registry.register("gear")(dict)
    registry.register("gear", exist_ok=True)(dict)
    assert registry.by_name("gear") is dict


def test_other_packages_register_through_entry_points(registry, tmp_path, monkeypatch):
    (tmp_path / "widget_plugin.py").write_text("def cog():\n    return 'a cog'\n")
    info = tmp_path / "widgets-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: widgets\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[behave.test_widgets]\ncog = widget_plugin:cog\nrust = absent:x\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert registry.list_available() == ["cog", "gear", "rust"]
    assert "widget_plugin" not in sys.modules
    assert registry.build("cog") == "a cog"
    with pytest.raises(BehaveError, match="absent:x, which failed to load"):
        registry.by_name("rust")
