"""A search's settings as plain values for JSON, and back."""

import hashlib
import json
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec
import numpy as np
import shapely

from ...core import Pattern, Rule
from ...core.editing.area import Area
from ...core.editing.listing import Listing
from ...core.editing.prism import Prism
from ...core.editing.selection import Selection
from ...core.editing.volume import Volume
from ...core.rules.files.carrying import carried_text, stored_rule
from ...core.search.search import Search
from ...core.search.settings import Setting, essence, settings_of
from ...core.stores.packed import PackedCells
from ...tilings import Tiling
from ...tilings.space import ADDRESS_LIMIT
from ..formats.tlife.file import TLIFE, write_tlife
from ..tiling_files import read_tiling, spell_tiling

Declared = TypeVar("Declared")

RuleParts = Annotated[list[str], msgspec.Meta(min_length=2, max_length=3)]
"""A rule's tiling, its spelling, and the text of its file if it has one."""


def rule_parts(rule: Rule) -> RuleParts:
    """A rule as it is stored: its tiling, its spelling, and any rule file's text."""
    return [spell_tiling(rule.tiling), str(rule), *filter(None, [carried_text(rule)])]


def read_rule_parts(parts: RuleParts) -> Rule:
    """Make a rule again from what `rule_parts` gave."""
    return stored_rule(parts[1], read_tiling(parts[0]), *parts[2:])


def _pattern_text(pattern: Pattern) -> str:
    """A pattern as `.tlife`, without its description, which makes no difference to a search.

    With no labels it needs only version 2. A later number would change `settings_digest`, by which
    the window finds its checkpoints.
    """
    text = b"".join(write_tlife(pattern.undescribed())).decode()
    return "#Tessellife 2\n" + text.partition("\n")[2]


def _read_pattern(text: str) -> Pattern:
    return TLIFE.read(text.encode(), lambda _: None).pattern


_Coordinate = Annotated[int, msgspec.Meta(gt=-ADDRESS_LIMIT, lt=ADDRESS_LIMIT)]
_Cell = tuple[_Coordinate, _Coordinate, _Coordinate]
_Vector = tuple[float, float, float]


class _StoredVolume(msgspec.Struct):
    """A selection in three dimensions. Its prisms' shapes are WKB in hexadecimal."""

    prisms: list[
        tuple[str, tuple[_Coordinate, _Coordinate], _Cell, tuple[_Vector, _Vector, _Vector]]
    ]
    cells: list[_Cell]


def _stored_selection(selection: Area | Volume | Listing) -> Any:
    """A selection as plain values. An area is WKB in hexadecimal, and a listing is a pattern."""
    if isinstance(selection, Listing):
        setup = Pattern.from_cells(selection.space, "B/S")
        return [_pattern_text(setup.changed(store=selection.listed))]
    if isinstance(selection, Area):
        return selection.area.wkb_hex
    prisms = [(each.shape.wkb_hex, *each[1:]) for each in selection.prisms]
    return {"prisms": prisms, "cells": selection.listed.cells().tolist()}


def _read_selection(stored: str | tuple[str] | _StoredVolume) -> Selection:
    if isinstance(stored, tuple):
        pattern = _read_pattern(*stored)
        return Listing.around(pattern.tiling, pattern.live.cells())
    if isinstance(stored, str):
        return Area(_read_shape(stored))
    prisms = tuple(
        Prism(_read_shape(shape), layers, origin, frame)
        for shape, layers, origin, frame in stored.prisms
    )
    return Volume(prisms, PackedCells.of(np.array(stored.cells, np.int64).reshape(-1, 3)))


def _read_shape(text: str) -> shapely.Polygon | shapely.MultiPolygon:
    shape = shapely.from_wkb(text, on_invalid="ignore")
    if not isinstance(shape, shapely.Polygon | shapely.MultiPolygon):
        raise ValueError("its selection is not an area")
    return shape


class _Conversion(NamedTuple):
    """How settings of one type are turned into plain values and back."""

    stored_type: Any
    store: Callable[[Any], Any]
    restore: Callable[[Any], Any]

    def of_list(self) -> "_Conversion":
        """The conversion for a list of such values."""
        return _Conversion(
            list[self.stored_type],  # type: ignore[name-defined]
            lambda values: list(map(self.store, values)),
            lambda values: list(map(self.restore, values)),
        )


_CONVERSIONS: dict[Any, _Conversion] = {
    Tiling: _Conversion(str, spell_tiling, read_tiling),
    Rule: _Conversion(RuleParts, rule_parts, read_rule_parts),
    Pattern: _Conversion(str, _pattern_text, _read_pattern),
    Selection: _Conversion(str | tuple[str] | _StoredVolume, _stored_selection, _read_selection),
}
"""The conversion for each type of setting. Other types are stored as they are."""
_CONVERSIONS[list[Rule]] = _CONVERSIONS[Rule].of_list()
_CONVERSIONS[list[Pattern]] = _CONVERSIONS[Pattern].of_list()


def _conversion(setting: Setting) -> _Conversion:
    return _CONVERSIONS.get(setting.kind) or _Conversion(setting.kind, _same, _same)


def _same(value: Any) -> Any:
    return value


def _stored(setting: Setting, value: object) -> Any:
    """A setting's value as a plain value for JSON."""
    return None if value is None else _conversion(setting).store(value)


def stored_settings(search: Search[Any]) -> dict[str, Any]:
    """A search's settings by name, as plain values for JSON."""
    return {each.name: _stored(each, getattr(search, each.name)) for each in settings_of(search)}


def read_settings(kind: type[Declared], stored: dict[str, Any]) -> Declared:
    """Make a search, or a request for one, from stored settings. One left out has its default."""
    settings, record = settings_of(kind), list[Any]()
    for each in settings:
        stored_type = _conversion(each).stored_type
        if each.is_required:
            record.append((each.name, stored_type))
        else:
            may_be_none = each.default is None
            record.append((each.name, stored_type | None if may_be_none else stored_type, None))
    typed = msgspec.convert(stored, msgspec.defstruct("Settings", record, kw_only=True))
    given = ((each, getattr(typed, each.name)) for each in settings)
    return kind(
        **{
            each.name: _conversion(each).restore(value)
            for each, value in given
            if value is not None
        }
    )


def settings_digest(search: Search[Any]) -> str:
    """A hash of a search's settings in 16 hexadecimal digits, without its goal and limits."""
    values = [
        _stored(each, essence(getattr(search, each.name)))
        for each in settings_of(search)
        if not (each.is_goal or each.is_limit)
    ]
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:16]
