"""The designer saves the smallest repeat unit, however many repeats are drawn as one."""

import numpy as np
import pytest

from tessellife.app.designer.design import built_in_drafts, open_design
from tessellife.app.designer.draft import make_tile
from tessellife.app.designer.families import FAMILIES
from tessellife.app.designer.review import review
from tessellife.core import Pattern, identify
from tessellife.patterns import load_tiling
from tessellife.patterns.user_tilings import UserTilings


def enlarged(draft, width, height, slant=0):
    """The same tiling, with a block of repeats as its unit."""
    shifts = [np.dot(step, draft.vectors) for step in np.ndindex(width, height)]
    tiles = [make_tile(kind, np.add(corners, s)) for s in shifts for kind, corners in draft.tiles]
    vectors = np.dot([(width, 0), (slant, height)], draft.vectors)
    return draft.with_vectors(vectors).with_tiles(tiles)


@pytest.mark.parametrize("block", [(2, 1), (1, 3), (2, 2), (3, 1, 1), (3, 2, -2)])
@pytest.mark.parametrize("title", ["Pythagorean squares", "Sliding bricks", "Cairo pentagons"])
def test_a_block_of_repeats_is_saved_as_one(title, block):
    draft = FAMILIES[title].draft(FAMILIES[title].usual)
    found = review(enlarged(draft, *block))
    assert found.tiling.typed_tiles == draft.tiles and not found.tiling.caution
    assert f"are {block[0] * block[1]} repeats" in found.words
    assert "repeats," not in review(draft).words


def test_a_file_with_a_larger_unit_is_kept_and_its_copy_gives_the_glider_period_four(tmp_path):
    own = UserTilings(tmp_path)
    old = own.save(enlarged(built_in_drafts()["Squares"], 2, 1).finished()).path
    before, design = old.read_bytes(), open_design(old, own)
    design.save(review(design.draft).tiling, own)
    assert old.read_bytes() == before and old.name in design.notice
    tiling = load_tiling(design.file.path)
    cells = [tiling.cell_at(x + 0.3, y + 0.3) for x, y in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]]
    assert identify(Pattern.from_cells(tiling, "Life", cells)).period == 4


def test_a_block_of_triangles_typed_to_five_decimals_has_no_gap():
    draft = enlarged(built_in_drafts()["Tetrakis square"], 2, 2)
    tiles = [make_tile(kind, np.round(corners, 5)) for kind, corners in draft.tiles]
    found = review(draft.with_vectors(np.round(draft.vectors, 5)).with_tiles(tiles))
    assert len(found.tiling.tiles) == len(tiles) // 4
