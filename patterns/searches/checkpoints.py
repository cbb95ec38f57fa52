"""Writing any search to a file, and reading it back.

The file is a checkpoint, except for a search of soups, which keeps a census instead.
"""

import json
import zlib
from dataclasses import replace
from pathlib import Path
from types import GenericAlias
from typing import Any, cast

import msgspec

from ...core import TessellifeError
from ...core.analysis.found_objects import Catalogue
from ...core.search.search import Batch, Search, SomeSearch
from ...core.search.soups.search import Soups
from ...core.search.soups.sweep import Sweep
from ..errors import in_file
from ..files import _contents
from ..storage.atomic import write_atomically
from ..storage.records import decode_record
from . import census_files
from .requests import SweepRequest
from .search_records import Count, Positive, plain, reading
from .stored_results import Known, StoredSums, record_of_results
from .stored_settings import read_rule_parts, read_settings, stored_settings

FORMAT, VERSION = "tessellife search", 2


class _Checkpoint(msgspec.Struct):
    """The contents of a checkpoint file."""

    format: str
    version: Positive
    checksum: int
    search: str
    """The name of its command."""
    settings: dict[str, Any]
    done: Count
    """How many of the search's starts have been tried. They are always the first ones."""
    total: Count
    results: list[Any]

    def true_checksum(self) -> int:
        """The checksum that its contents have, to compare with the stored one."""
        parts = self.search, self.settings, self.done, self.total, self.results
        return zlib.crc32(_spelled(parts).encode())


def file_noun(kind: type[Search[Any]]) -> str:
    """What the file of this kind of search is called."""
    return "census" if kind is Soups else "checkpoint"


def save_search(search: Search[Any], path: Path) -> None:
    """Write a search's state to a file. If that fails, the old file stays whole."""
    if isinstance(search, Soups):
        census_files.save_census(search.census, path)
        return
    record, (done, kept) = record_of_results(search), search.to_keep()
    results = [record.of(each, search) if record else each for each in kept]
    state = plain([stored_settings(search), done, search.total, results])
    saved = _Checkpoint(FORMAT, VERSION, 0, search.name, *state)
    saved.checksum = saved.true_checksum()
    write_atomically(path, (_spelled(msgspec.structs.asdict(saved)) + "\n").encode())


def load_search(kind: type[SomeSearch], path: Path, catalogue: Catalogue | None) -> SomeSearch:
    """The search that a file holds, as far as it has come. Objects are run to check them."""
    if kind is Soups:
        soups = Soups.of(census_files.load_census(path, catalogue))
        soups.catalogue = catalogue
        return cast(SomeSearch, soups)
    saved = _read_checkpoint(kind, path)
    with reading(path, "checkpoint"):
        search = _search_in(saved, kind)
        search.catalogue = catalogue
        record, known = record_of_results(search), Known()
        for each in msgspec.convert(
            saved.results, GenericAlias(list, record or search.result_type)
        ):
            search.add(Batch(0, [each.result(search, known) if record else each]))
        search.add(Batch(saved.done, []))
        if search.done != saved.done:
            raise ValueError("its results do not add up to the starts that were tried")
    search.total = saved.total
    return search


def load_settings(kind: type[Search[Any]], path: Path) -> Search[Any]:
    """The search that a file holds, without its results, which is much quicker to read."""
    if kind is Soups:
        return Soups(**vars(census_files.load_recipe(path)))
    saved = _read_checkpoint(kind, path)
    with reading(path, "checkpoint"):
        return _search_in(saved, kind)


def _read_checkpoint(kind: type[Search[Any]], path: Path) -> _Checkpoint:
    """Read a checkpoint's record. Raises if it is damaged, or is of another kind of search."""
    with reading(path, "checkpoint"):
        saved = decode_record(_contents(path), _Checkpoint, "checkpoint", VERSION, FORMAT)
        if saved.checksum != saved.true_checksum():
            raise ValueError("its checksum does not match")
    if saved.search != kind.name:  # no PatternFileError, since the file is not damaged
        raise TessellifeError(f"{path} is a checkpoint of {saved.search!r}, not {kind.name!r}")
    return saved


def _search_in(saved: _Checkpoint, kind: type[SomeSearch]) -> SomeSearch:
    """A search with a checkpoint's settings. In version 1, two kinds stored their requests."""
    if saved.version == 1 and kind is Sweep:
        return cast(SomeSearch, _earlier_sweep(saved))
    if saved.version == 1 and "target_texts" in saved.settings:
        saved.settings["targets"] = saved.settings["target_texts"]
    return read_settings(kind, saved.settings)


def _earlier_sweep(saved: _Checkpoint) -> Sweep:
    """The sweep of a version 1 checkpoint, whose settings only name its rules.

    Its results hold them as they were, whatever has changed since.
    """
    sweep = read_settings(SweepRequest, saved.settings).search()
    used = {
        each.recipe // len(sweep.densities): read_rule_parts(each.rule)
        for each in msgspec.convert(saved.results, list[StoredSums])
    }
    return replace(sweep, rules=[used.get(n, rule) for n, rule in enumerate(sweep.rules)])


def begins_as(kind: type[Search[Any]], path: Path) -> bool:
    """Whether a file, which may be cut short, starts as this kind of search's files do."""
    format_name = census_files.FORMAT if kind is Soups else FORMAT
    opening = f'{{"format":"{format_name}"'.replace(" ", "").encode()
    with in_file(path), path.open("rb") as file:
        start = b"".join(file.read(100).rstrip(b"\0").split())
    return opening.startswith(start[: len(opening)])


def _spelled(value: object) -> str:
    """A value as JSON with no spaces."""
    return json.dumps(value, separators=(",", ":"))
