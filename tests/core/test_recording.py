"""What Reset returns to, after the rule and the bounds have both changed."""

import pytest
from rule_tables import SPREAD, parsed

from tessellife.core import KleinBottle, Pattern, Rule, Torus
from tessellife.core.history.recording import Recording

LIFE, FILE = Rule.parse("Life"), parsed(SPREAD)


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("plain", [None, Torus(8, 8)])
def test_reset_crosses_between_a_rule_file_and_bounds_that_it_cannot_run_in(plain, way):
    start, now = [
        Pattern.from_cells(rule.tiling, rule, [(3, 3, 0), (4, 3, 0)], bounds=bounds)
        for rule, bounds in [(FILE, plain), (LIFE, KleinBottle(8, 8))][::way]
    ]
    again = Recording((start,), now.emptied().changed(generation=5), (0, 5)).restarted()
    assert (again.rule, again.bounds) == (now.rule, now.bounds)
    assert (again.generation, again.population) == (0, 2)
