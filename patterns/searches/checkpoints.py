"""Checkpoint files: the JSON from which any search but soups is resumed. Soups keep a census."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..errors import PatternFileError, check_not_newer, in_file
from ..files import _contents
from ..storage.atomic import write_atomically
from .search_records import whole_number

FORMAT, VERSION = "tessellife search", 2


class Checkpoint(NamedTuple):
    search: str
    """The name of its command."""
    settings: dict[str, Any]
    done: int
    """How many of the search's starts have been tried. They are always the first ones."""
    total: int
    results: list[Any]


def save_checkpoint(checkpoint: Checkpoint, path: Path) -> None:
    """On failure an old file stays whole."""
    record = {"format": FORMAT, "version": VERSION, "checksum": _checksum(checkpoint)}
    write_atomically(path, (_spelled(record | checkpoint._asdict()) + "\n").encode())


def load_checkpoint(path: Path) -> Checkpoint:
    with reading(path):
        try:
            record = json.loads(_contents(path))
        except (ValueError, RecursionError):
            raise PatternFileError("this is not a whole checkpoint in JSON") from None
        if not isinstance(record, dict) or record.get("format") != FORMAT:
            raise PatternFileError("this is JSON, but not a checkpoint of this search")
        check_not_newer("checkpoint", whole_number(record["version"], "the version", 1), VERSION)
        checkpoint = Checkpoint(*(record[name] for name in Checkpoint._fields))
        if record["checksum"] != _checksum(checkpoint):
            raise ValueError("its checksum does not match")
        whole_number(checkpoint.done, "the number of starts tried")
        whole_number(checkpoint.total, "the number of starts")
        return checkpoint


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a missing key or a wrong value, met inside, into an error that names the file."""
    with in_file(path):
        try:
            yield
        except KeyError as error:
            raise PatternFileError(f"the checkpoint is damaged: {error} is missing") from None
        except (TypeError, ValueError, OverflowError, IndexError) as error:
            raise PatternFileError(f"the checkpoint is damaged: {error}") from None


def begins_as(path: Path, format_name: str) -> bool:
    """Whether a JSON file starts as one of this format does, as far as the file goes."""
    opening = f'{{"format":"{format_name}"'.replace(" ", "").encode()
    with in_file(path), path.open("rb") as file:
        start = b"".join(file.read(100).rstrip(b"\0").split())
    return opening.startswith(start[: len(opening)])


def _checksum(checkpoint: Checkpoint) -> int:
    return zlib.crc32(_spelled(checkpoint).encode())


def _spelled(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), default=np.generic.item)
