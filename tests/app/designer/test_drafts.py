"""The tiling designer, with no window."""

import numpy as np
import pytest
from every_tiling import OWN_FILE

from tessellife.app.designer import edits
from tessellife.app.designer.design import EMPTY, Design, built_in_drafts, open_design
from tessellife.app.designer.families import FAMILIES
from tessellife.app.designer.faults import find_faults
from tessellife.app.designer.kept_draft import KeptDraft
from tessellife.app.designer.mending import with_closing_vectors
from tessellife.app.designer.picking import free_edge, point_on_edge, tiles_beside
from tessellife.app.designer.review import review
from tessellife.core import TessellifeError
from tessellife.patterns import load_tiling
from tessellife.patterns.errors import FileChangedError
from tessellife.patterns.storage.records import decode_record, encode_record
from tessellife.patterns.user_tilings import UserTilings
from tessellife.tilings import get_tiling
from tessellife.tilings.geometry.neighbourhoods import neighbour_counts

BUILT_IN = built_in_drafts()
HEXAGON = "tile: hexagon 0 -1, 0.87 -0.5, 0.87 0.5, 0 1, -0.87 0.5, -0.87 -0.5"


def at(x, y):
    return np.array([x, y], float)


def add(draft, sides, x, y):
    return edits.add_polygon(draft, sides, free_edge(draft, at(x, y)))


def likeness(tiling):
    return neighbour_counts(tiling), len(tiling.symmetries), len(tiling.tiles)


@pytest.fixture
def own(tmp_path):
    return UserTilings(tmp_path / "tilings")


@pytest.fixture
def typed(tmp_path, own):
    def read(*lines):
        (tmp_path / "a.tiling").write_text("\n".join(["#Tessellife tiling 1", *lines]))
        return open_design(tmp_path / "a.tiling", own)

    return read


def test_a_hexagon_and_two_triangles_close_into_the_trihexagonal_tiling():
    draft = add(add(EMPTY, 6, 0, 0), 3, 0, -1)
    assert "Gaps" in review(draft).words and review(draft).offer is None
    closed = review(add(draft, 3, 0, 1)).offer.mended
    assert likeness(closed.finished()) == likeness(get_tiling("trihexagonal"))
    assert closed.kinds == ["hexagon", "triangle"]


def test_regular_pentagons_do_not_tile():
    assert review(add(EMPTY, 5, 0, 0)).offer is None


@pytest.mark.parametrize("title", BUILT_IN)
def test_every_built_in_tiling_fits_and_its_vectors_can_be_found_again(title):
    draft = BUILT_IN[title]
    assert not find_faults(draft).words
    apart = draft.with_vectors(1.5 * np.array(draft.vectors))
    assert "take up 56%" in find_faults(apart).words  # 1 - 1 / 1.5²
    found = with_closing_vectors(apart)
    assert abs(np.linalg.det(found.vectors)) == pytest.approx(abs(np.linalg.det(draft.vectors)))


def test_overlaps_are_measured_and_a_dragged_vector_snaps_back():
    close = edits.move_vector(BUILT_IN["Squares"], 0, at(0.8, 0), reach=0.1)
    assert find_faults(close).words == "Tiles overlap, in red, on 25% of the plane."
    assert edits.move_vector(close, 0, at(0.95, 0.03), reach=0.1) == BUILT_IN["Squares"]
    assert "on one another" in review(edits.move_vector(close, 0, at(0, 1), 0.1)).words


@pytest.mark.parametrize("title", ["Hexagons", "Pythagorean", "Snub square", "Cairo"])
def test_dragging_corners_keeps_a_tiling_whole(title):
    draft, random = BUILT_IN[title], np.random.default_rng(1)
    for _ in range(4):
        corner = random.choice(draft.points) + random.integers(-2, 3, 2) @ np.array(draft.vectors)
        moved = edits.move_corner(draft, corner, corner + random.uniform(0.05, 0.15, 2), 0.01)
        assert moved != draft and not find_faults(moved).words
        draft = moved
    assert neighbour_counts(draft.finished()) == neighbour_counts(BUILT_IN[title].finished())


def test_a_square_splits_into_triangles_in_any_repeat_and_they_merge_again():
    square = BUILT_IN["Squares"]
    ends = (point_on_edge(square, each, 0.2) for each in (at(3.05, 2.1), at(3.9, 3.02)))
    halves = edits.split(square, *ends)
    assert halves.kinds == ["triangle"] and neighbour_counts(halves.finished()) == [12]
    whole = edits.merge(halves, *tiles_beside(halves, at(-1.5, 0.45)))
    assert [(kind, set(corners)) for kind, corners in whole.tiles] == [
        ("square", set(square.tiles[0].corners))
    ]


@pytest.mark.parametrize("end", [(1, 0), (0.5, 0), (0, 0), (2, 1), (0.5, 0.5)])
def test_a_cut_along_an_edge_or_not_across_one_tile_is_refused(end):
    with pytest.raises(TessellifeError, match="a cut must cross one tile"):
        edits.split(BUILT_IN["Squares"], at(0, 0), at(*end))


def test_a_square_merged_with_its_own_repeat_makes_dominoes():
    square = BUILT_IN["Squares"]
    dominoes = edits.merge(square, *tiles_beside(square, at(0.98, 0.5)))
    assert np.ptp(dominoes.points, axis=0).tolist() == [2, 1]
    assert likeness(dominoes.finished()) == ([8], 4, 1)


def test_a_deleted_tile_leaves_a_gap_that_a_polygon_fills():
    holed = edits.delete(BUILT_IN["Truncated square"], 0)
    assert "Gaps" in find_faults(holed).words
    hole = BUILT_IN["Truncated square"].outlines[0].mean(axis=0) + holed.vectors[0]
    assert not find_faults(add(holed, 4, *hole)).words


@pytest.mark.parametrize(
    ("title", "dual"),
    [("Hexagons", "triangular"), ("Snub square", "cairo"), ("Rhombille", "trihexagonal")],
)
def test_duals_are_the_known_ones(title, dual):
    assert likeness(edits.dual(BUILT_IN[title]).finished()) == likeness(get_tiling(dual))


def test_a_kind_can_be_named_for_one_tile_or_for_all():
    draft = BUILT_IN["Triangles"]
    assert edits.name_kind(draft, 1, "down", whole_kind=False).kinds == ["triangle", "down"]
    assert edits.name_kind(draft, 1, "wedge", whole_kind=True).kinds == ["wedge"]
    with pytest.raises(TessellifeError, match="a kind is a letter"):
        edits.name_kind(draft, 1, "a b", whole_kind=True)


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_a_family_tiles_from_end_to_end_of_its_slider(family):
    for value in (family.least, family.least + family.step, family.most - family.step, family.most):
        assert review(family.draft(value)).tiling, review(family.draft(value)).words


def test_squares_in_the_ratio_of_a_half_are_the_pythagorean_tiling():
    made, known = FAMILIES["Pythagorean squares"].draft(0.5).finished(), get_tiling("pythagorean")
    assert made.tiles == known.tiles and (made.vectors == known.vectors).all()


def test_a_rounded_hexagon_snaps_to_a_regular_one(typed):
    found = review(typed("vector: 1.73 0", "vector: 0.87 1.5", HEXAGON).draft)
    assert "nearly fit" in found.words and len(found.faults.slivers)
    assert found.offer.title == "Snap Corners Together"
    assert likeness(found.offer.mended.finished()) == likeness(get_tiling("hexagonal"))


@pytest.mark.parametrize("title", ["Pythagorean", "Cairo"])
def test_corners_that_are_all_a_little_off_snap_back(title):
    draft, random = BUILT_IN[title], np.random.default_rng(2)
    shaken = draft.with_tiles(
        edits.make_tile(kind, corners + random.uniform(-0.01, 0.01, (len(corners), 2)))
        for kind, corners in draft.tiles
    )
    mended = review(shaken).offer.mended
    assert abs(mended.points - draft.points).max() < 0.05
    assert neighbour_counts(mended.finished()) == neighbour_counts(draft.finished())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["vector: 1 0", "vector: 0 1", "tile: a 0 0, 1 1, 1 0, 0 1"], "line 4 crosses itself"),
        (["vector: 1 0", "vector: 0 1", "tile: A 0 0, 1 0, 1 1, 0 1"], "could not spell"),
        (["vector: 0 0", "vector: 0 0", HEXAGON], "lie on one another"),
        (["vector: 9999 0", "vector: 0 1", HEXAGON], "Gaps"),
        (["vector: 1e-20 0", "vector: 0 1e-20", "tile: a 0 0, 1e-20 0, 0 1e-20"], "50%"),
        (["vector: 1 0", "vector: 0 x", HEXAGON], "line 3: a point is two numbers"),
        (["vector: 1 0", "vector: 0 1", "tile: a 1 1, 1 1"], "line 4: a tile has from 3"),
    ],
)
def test_a_faulty_file_opens_with_its_fault(typed, lines, said):
    design = typed(*lines)
    assert said in design.notice + review(design.draft).words
    assert design.file is None


def test_one_drag_is_one_undo_and_undoing_all_leaves_nothing_to_save():
    design = Design(square := BUILT_IN["Squares"])
    for x in (1.2, 1.4, 1.6):
        design.try_out(dragged := edits.move_vector(square, 0, at(x, 0), 0))
    design.change(design.draft)
    assert design.is_modified
    design.undo()
    assert design.draft == square and not design.is_modified and not design.history.can_undo
    design.redo()
    assert design.draft == dragged and not design.history.can_redo


def test_saving_replaces_only_the_tiling_that_was_opened(own):
    first, second = (open_design(OWN_FILE, own) for _ in range(2))
    for design in (first, second, first):
        design.save(design.draft.finished(), own)
    assert own.paths() == [first.file.path, second.file.path]
    assert first.file.path.read_text().startswith("#Tessellife tiling 1\n")
    assert load_tiling(first.file.path) == load_tiling(OWN_FILE)
    again = open_design(second.file.path, own)
    again.change(edits.name_kind(again.draft, 0, "prong", whole_kind=True))
    again.save(again.draft.finished(), own)
    assert not again.is_modified and len(own.paths()) == 2
    assert "prong" in load_tiling(second.file.path).kind_names


def kept(design):
    return decode_record(encode_record(KeptDraft.of(design), 1), KeptDraft, "draft", 1).design()


def test_a_kept_draft_comes_back_the_same():
    crossed = edits.move_corner(BUILT_IN["Squares"], at(0, 0), at(2, 0.5), 0)
    families = [each.draft(end) for each in FAMILIES.values() for end in (each.least, each.most)]
    for draft in *BUILT_IN.values(), *families, crossed, add(EMPTY, 5, 0, 0):
        assert kept(Design(draft)).draft == draft


def test_a_kept_draft_still_knows_what_its_file_held(own):
    path = own.save(load_tiling(OWN_FILE)).path
    design = kept(open_design(path, own))
    design.save(design.draft.finished(), own)
    design = kept(design)
    path.write_text("changed")
    with pytest.raises(FileChangedError):
        design.save(design.draft.finished(), own)
    assert own.paths() == [path] and path.read_text() == "changed"
