"""Declaring a search's settings once, for its command, its page and its checkpoint.

A setting is a field of the search's dataclass, and its type decides how it is asked for:

    Type              Command line         Window
    int               a number             a spin box
    float             a number             a spin box, in per cent
    bool              a flag               a tick box
    str               text                 a line of text, or a list if it has `choices`
    tuple[int, int]   two numbers          two spin boxes
    list[str]         a repeated option    text, split at spaces, or at commas if it has `choices`
    Rule              --tiling and --rule  the open rule
    Tiling            a name or a file     the open tiling, or a list if it has `choices`
    Pattern           a file               the open pattern, or its selected part
    Selection         none                 the selection; a Pattern beside it is then whole

A type that is not a number, a flag or text may be followed by `| None`.
"""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from functools import partial
from types import NoneType, UnionType
from typing import Any, get_args

import shapely

from ...core import Pattern, Rule, TessellifeError
from ...core.editing.selection import Selection
from ...core.marks.spelling import read_marked_rule
from ...core.presets import default_rule
from ...core.rules.files.carrying import carried_text, stored_rule
from ...core.search.soups.recipe import bare_rule
from ...patterns.formats.tlife.file import TLIFE, write_tlife
from ...patterns.tiling_files import read_tiling, spell_tiling
from ...tilings import Tiling, get_tiling

Choices = Mapping[str, object]
"""Values by the titles that the window lists them under."""


@dataclass(frozen=True)
class Setting:
    label: str = ""
    """In the window. With none, the setting has no field there."""
    help: str = ""
    flags: tuple[str, ...] = ()
    """By default its name, as in --seed. With no default value, it is an argument instead."""
    in_command: bool = True
    least: int | None = None
    """The command line refuses a smaller number."""
    span: tuple[int, int] = (0, 2**31 - 1)
    """Of its spin box."""
    unit: str = ""
    example: str = ""
    """Shown in its line of text while that is empty."""
    choices: Choices | Callable[[Rule], Choices] | None = None
    """A function gets the open rule, and is called off the GUI thread."""
    window_default: object = None
    """If the window should begin with another value than the command line."""
    is_goal: bool = False
    """It only says when to end, so a saved search can be carried on to a higher one."""
    name: str = ""
    kind: Any = None
    default: Any = None
    is_required: bool = False
    """These four come from the dataclass's field."""


def setting(default: Any = MISSING, label: str = "", help: str = "", **details: Any) -> Any:
    """A field of a search. `details` are those of `Setting`."""
    return field(default=default, metadata={"setting": Setting(label, help, **details)})


def seed_setting(label: str = "Seed") -> Any:
    return setting(0, label, "The same seed gives the same result.")


def settings_of(search: Any) -> list[Setting]:
    """Of a search or its class, in the order declared."""
    return [
        replace(
            each.metadata.get("setting", Setting()),
            name=each.name,
            kind=_without_none(each.type),
            default=None if each.default is MISSING else each.default,
            is_required=each.default is MISSING,
        )
        for each in fields(search)
    ]


def _without_none(kind: Any) -> Any:
    if isinstance(kind, UnionType):
        (kind,) = set(get_args(kind)) - {NoneType}
    return kind


class ConflictingOptionsError(TessellifeError):
    """The command line treats it as a mistake of usage."""


def check_at_most_one(flags: dict[str, bool]) -> None:
    if len(given := [flag for flag, is_given in flags.items() if is_given]) > 1:
        raise ConflictingOptionsError(f"{' and '.join(given)} cannot be used together")


def chosen_rule(tiling: Tiling | None, text: str | None) -> Rule:
    """With no tiling, the one that the rule implies. With no rule, the tiling's own.

    Searches look at live cells, so `LifeHistory` is Life.
    """
    if tiling is None and text is not None:
        return read_marked_rule(text, Rule.parse)[0]
    tiling = get_tiling("square") if tiling is None else tiling
    text = default_rule(tiling) if text is None else text
    return read_marked_rule(text, partial(Rule.parse, tiling=tiling))[0]


def _stored_pattern(pattern: Pattern) -> str:
    """Without its description, which makes no difference to a search."""
    return b"".join(write_tlife(pattern.changed(name="", author="", comments=""))).decode()


_CONVERSIONS: dict[Any, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    tuple[int, int]: (list, tuple),
    Tiling: (spell_tiling, read_tiling),
    Rule: (
        lambda rule: [spell_tiling(rule.tiling), str(rule), *filter(None, [carried_text(rule)])],
        lambda parts: stored_rule(parts[1], read_tiling(parts[0]), *map(str, parts[2:3])),
    ),
    Pattern: (_stored_pattern, lambda text: TLIFE.read(text.encode(), lambda _: None).pattern),
    Selection: (
        lambda selection: selection.area.wkb_hex,
        lambda text: Selection(shapely.from_wkb(text)),
    ),
}
"""To JSON and back. Other types are stored as they are."""


def stored(kind: Any, value: Any) -> Any:
    return _CONVERSIONS[kind][0](value) if kind in _CONVERSIONS and value is not None else value


def compared(kind: Any, value: Any) -> Any:
    """As `stored`, but the same for two rule files that behave alike."""
    if isinstance(value, Rule):
        value = bare_rule(value)
    elif isinstance(value, Pattern):
        value = value.changed(rule=bare_rule(value.rule))
    return stored(kind, value)


def restored(kind: Any, value: Any) -> Any:
    return _CONVERSIONS[kind][1](value) if kind in _CONVERSIONS and value is not None else value
