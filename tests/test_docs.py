import doctest
import re
from pathlib import Path

import pytest

from tessellife.core.presets import conventions
from tessellife.tilings import get_tiling
from tessellife.tilings.registry import space_names

DOCS = Path(__file__).parents[1] / "docs" / "reference"


def test_the_api_examples_print_what_the_page_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", (DOCS / "api.md").read_text("utf-8"), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, "api.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


@pytest.mark.parametrize("name", space_names())
def test_every_tiling_and_preset_is_documented(name):
    assert f"`{name}`" in (DOCS / "tilings.md").read_text("utf-8")
    rules = (DOCS / "rules.md").read_text("utf-8")
    for preset in conventions(get_tiling(name)).presets:
        is_table = " " in preset.rule  # set out in full, a row a line
        assert (preset.name if is_table else f"{preset.name} `{preset.rule}`") in rules
        assert all(row in rules for row in preset.rule.split("; "))
