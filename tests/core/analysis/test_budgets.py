"""No period is followed that is longer than the budget of generations."""

from specimens import GOSPER_GUN, life

from tessellife.core.analysis.ash.ash import Specimens
from tessellife.core.analysis.emitters.proof import find_emitter
from tessellife.core.analysis.watch import Watch

SHIPS_OF_PERIODS_12_AND_4 = (
    "bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo12$bo2bo$o$o3bo$4o"
)


def test_a_gun_is_shown_only_if_the_budget_holds_its_period():
    watch = Watch(life(GOSPER_GUN).after(300), Specimens())
    assert find_emitter(watch, 30, longest=30).period == 30
    assert find_emitter(watch, 30, longest=29) is None


def test_a_fleet_is_final_only_if_the_budget_holds_its_common_period():
    ash = Watch(life(SHIPS_OF_PERIODS_12_AND_4), Specimens()).look(40)
    assert ash.is_final(longest=12)
    assert not ash.is_final(longest=11)
