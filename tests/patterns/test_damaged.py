import pickle

import pytest

from tessellife.patterns import load
from tessellife.patterns.errors import PatternFileError
from tessellife.patterns.storage.damaged import set_aside


def fault_of(path):
    """As it arrives from a background process."""
    with pytest.raises(PatternFileError) as refusal:
        load(path)
    return pickle.loads(pickle.dumps(refusal.value))


def test_each_damaged_file_keeps_its_bytes_under_a_name_of_its_own(tmp_path):
    path = tmp_path / "a.tlife"
    contents = {"a.tlife.damaged": "#Tessellife 1\n", "a.tlife.damaged-2": "#Tessellife 1\nna"}
    for name, text in contents.items():
        path.write_text(text)
        words = set_aside(path, fault_of(path))
        assert str(path) in words and "cut off" in words and words.endswith(f"{name}.")
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == contents


def test_a_file_from_a_newer_version_is_not_damaged(tmp_path):
    path = tmp_path / "a.tlife"
    path.write_text("#Tessellife 99\n")
    with pytest.raises(PatternFileError, match="version 99"):
        set_aside(path, fault_of(path))
    assert list(tmp_path.iterdir()) == [path]


def test_a_file_that_has_gone_is_reported_as_it_was(tmp_path):
    error = fault_of(tmp_path / "gone.tlife")
    with pytest.raises(PatternFileError) as raised:
        set_aside(tmp_path / "gone.tlife", error)
    assert raised.value is error
