import msgspec
import pytest

from tessellife.patterns.errors import PatternFileError
from tessellife.patterns.storage.records import StoredPath, decode_record, encode_record


class Note(msgspec.Struct):
    file: StoredPath
    generation: int = 0


def test_a_record_keeps_a_vast_number_and_a_file_name_that_is_not_unicode():
    note = Note("caf\udce9.rle", 10**40)
    assert decode_record(encode_record(note, 2), Note, "note", 2) == note


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b'{"version": 1,\n"file"', "line 2: this is not JSON"),
        (b"\xff\xff\xff\xff", "not JSON"),
        (b"[]", "expected `object`"),
        (b'{"file": "a"}', "version"),
        (b'{"version": 3, "file": 7}', "install a newer one"),
        (b'{"version": 1, "file": "a", "generation": "x"}', "generation"),
        (b'{"version": 1, "file": "\\u0000"}', "file"),
        pytest.param(b"[" * 100_000, "recursion", id="deep"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(data, words):
    with pytest.raises(PatternFileError, match=words):
        decode_record(data, Note, "note", 2)
