"""The first pattern of a text, for tests that ask nothing about what else it holds."""

from tessellife.patterns.formats import read_contents


def read_bytes(data, progress=None):
    return read_contents(data, progress).pattern


def read_text(text):
    return read_bytes(text.encode(errors="replace"))
