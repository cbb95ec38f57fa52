"""The documented API refuses an argument of the wrong type at once, and says which."""

import pytest
from specimens import from_library

from tessellife import core, patterns
from tessellife.app import figure
from tessellife.core import Pattern, TessellifeError, Universe

GLIDER = from_library("square/glider")
SQUARE, LIFE = GLIDER.tiling, GLIDER.rule


@pytest.mark.parametrize(
    "field",
    ["tiling", "rule", "store", "bounds", "generation", "name", "author", "comments", "marks"],
)
def test_no_field_of_a_pattern_takes_a_tuple_of_text(field):
    with pytest.raises(TessellifeError, match=f"(?i){field}"):
        GLIDER.changed(**{field: ("a",)})


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: GLIDER.changed(title="a"), "no field called 'title'"),
        (lambda: Pattern.from_cells(SQUARE, LIFE, name=None), "name must be text, not None"),
        (lambda: Universe(SQUARE, LIFE, threads="a"), "threads is a whole number"),
        (lambda: Universe.from_pattern("a.rle"), "must be a Pattern, not 'a.rle'"),
        (lambda: SQUARE.cells_in(0, 0, "a", 1), "four finite numbers"),
        (lambda: SQUARE.cell_at(None, 0), "two finite numbers"),
        (lambda: patterns.load(None), "path must be"),
        (lambda: patterns.save(GLIDER, 3), "path must be"),
        (lambda: patterns.save_census(GLIDER, "a.json"), "census must be"),
        (lambda: patterns.load_census("a.json", "library"), "catalogue must be"),
        (lambda: core.identify(GLIDER, 100), "catalogue must be"),
        (lambda: core.identify(GLIDER, progress=True), "progress must be"),
        (lambda: core.search_soups(SQUARE, LIFE, 1, catalogue="a"), "catalogue must be"),
        (lambda: core.search_shapes(LIFE, 1, progress=True), "progress must be"),
        (lambda: core.survey_rules(LIFE), "rules must be a list"),
        (lambda: core.survey_rules([LIFE], size="a"), "size must be"),
        (lambda: core.search_exact(LIFE, region=(0, 0, 3, 3)), "region must be"),
        (lambda: core.search_exact(LIFE, box=(3, 3), symmetry=4), "symmetry must be"),
        (lambda: core.search_exact(LIFE, box=(3, 3), all=True), "no condition called 'all'"),
        (lambda: figure(GLIDER, labels=1), "labels must be"),
        (lambda: figure(GLIDER).save(None), "path must be"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call, cause):
    with pytest.raises(TessellifeError, match=cause):
        call()
