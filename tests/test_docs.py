import doctest
import re
import runpy
import tomllib
from pathlib import Path

import pytest

from tessellife.app.gui.help.pages import sections_of
from tessellife.core.presets import conventions
from tessellife.tilings import get_tiling
from tessellife.tilings.registry import space_names

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs" / "reference"
PAGES = sorted(path.relative_to(ROOT) for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*/*.md")))


def links_in(page):
    """The file and the anchor of each link and picture that does not lead to the web."""
    text = re.sub(r"```.*?```|`[^`\n]*`", "", (ROOT / page).read_text("utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        yield (ROOT / page.parent / (path or page.name)).resolve(), anchor


@pytest.mark.parametrize("page", PAGES, ids=Path.as_posix)
def test_every_link_reaches_a_file_and_a_heading(page):
    for target, anchor in links_in(page):
        assert target.exists()
        assert not anchor or anchor in {each.anchor for each in sections_of(str(target))}, target


def test_every_page_and_picture_is_linked_to():
    linked = {target for page in PAGES for target, _ in links_in(page) if target != ROOT / page}
    pictures = {path for path in ROOT.glob("docs/images/*") if path.suffix != ".tlife"}
    assert not {path.resolve() for path in (*pictures, *ROOT.glob("docs/*/*.md"))} - linked


def test_the_glossary_has_every_term_that_the_guide_sets_in_italics():
    rows = re.findall(r"^\| (.*?) \|", (DOCS / "glossary.md").read_text("utf-8"), re.MULTILINE)
    terms = {term + end for row in rows for term in row.lower().split(", ") for end in ("", "s")}
    for page in ROOT.glob("docs/guide/*.md"):
        italics = re.findall(r"(?<![\w*])\*(\w[^*]*)\*", page.read_text("utf-8").lower())
        assert set(italics) <= terms, page.name


def test_the_lists_of_keys_and_options_are_those_of_the_code():
    for page, make in runpy.run_path(ROOT / "docs/developers/make_lists.py")["LISTS"].items():
        assert (DOCS / page).read_text("utf-8") == make(), "run docs/developers/make_lists.py"


def test_the_changelog_begins_with_the_packages_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    versions = re.findall("^## (.*)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)
    assert versions[0] == project["version"]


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
