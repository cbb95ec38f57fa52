from specimens import life

from tessellife.core.analysis.ash.ash import Specimens
from tessellife.core.analysis.ash.finality import not_final
from tessellife.core.analysis.ash.pieces import Pieces
from tessellife.core.analysis.watch import Watch

IS_FINAL = {
    "2o$2o": True,
    "bo$2bo$3o28$30b2o$30b2o": False,  # a glider heads for a block
    "2o$2o28$31bo$32bo$30b3o": True,  # and leaves one behind
    "bo$2bo$3o28$30b3o$30bo$31bo": False,  # two gliders, head on
    "3o$o$bo28$31bo$32bo$30b3o": True,
}


def test_ashes_that_are_judged_together_are_as_final_as_each_alone():
    ashes = [Watch(life(rle), Specimens()).look(8) for rle in IS_FINAL]
    assert [ash.is_final() for ash in ashes] == list(IS_FINAL.values())
    parts = [ash.as_arrays() for ash in ashes]
    whole = Pieces.joined([part._replace(owners=part.owners + n) for n, part in enumerate(parts)])
    listed = {n for group in not_final(ashes[0].run.first, whole) for n in group.tolist()}
    assert [n not in listed for n in range(len(ashes))] == list(IS_FINAL.values())
