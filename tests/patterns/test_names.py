from dataclasses import replace

import pytest
from specimens import (
    BLOCK,
    GLIDER,
    KITES,
    after,
    from_library,
    library_sample,
    life,
    only_object,
    settled_soup,
)

from tessellife.core import identify
from tessellife.patterns import load
from tessellife.patterns.catalogue.entries import library
from tessellife.patterns.catalogue.names import LibraryCatalogue


@pytest.mark.sampled(150)
@pytest.mark.parametrize(
    "entry",
    [entry for entry in library_sample() if entry.tiling != "line"],
    ids=lambda entry: f"{entry.tiling}/{entry.path.stem}",
)
def test_a_library_object_is_known_in_another_phase(entry):
    (found,) = identify(after(load(entry.path), 1), LibraryCatalogue()).objects
    assert found.title == f"{entry.name}, {entry.code}"


def test_a_verdict_calls_a_glider_by_its_name():
    verdict = identify(life(GLIDER), LibraryCatalogue())
    assert str(verdict) == "Glider: period 4, moves diagonally at c/4, heading south-east"


def test_a_tub_is_not_called_a_block_although_they_share_a_code():
    assert LibraryCatalogue().name_of(only_object(life(BLOCK))) == "Block"
    assert LibraryCatalogue().name_of(only_object(life("bo$obo$bo"))) == "Tub"


def test_every_shape_of_plinker_is_called_a_plinker():
    plinkers = [each for each in settled_soup(KITES, 200)[1].objects if each.code == "kd-p2-5-3"]
    assert [LibraryCatalogue().name_of(each.specimen) for each in plinkers] == ["Plinker"] * 6


def test_a_name_holds_only_under_its_own_rule():
    assert LibraryCatalogue().name_of(only_object(life(BLOCK).with_rule("B/S3"))) == ""


def test_an_entry_whose_file_is_gone_names_nothing(tmp_path):
    (block,) = (entry for entry in library() if entry.code == "l-p1-4" and entry.name == "Block")
    catalogue = LibraryCatalogue([replace(block, path=tmp_path / "gone.tlife")])
    assert catalogue.name_of(only_object(from_library("square/block"))) == ""
