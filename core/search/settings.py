"""Declaring a search's settings once, for its command, its page and its checkpoint.

A setting is a field of the search's dataclass, and its type decides how it is asked for:

    Type              Command line         Window
    int               a number             a spin box
    float             a number             a spin box, in per cent
    bool              a flag               a tick box
    str               text                 a line of text, or a list if it has `choices`
    tuple[int, int]   two numbers          two spin boxes
    tuple[int, ...]   some numbers         a spin box for each number of the open space's shifts
    list[str]         a repeated option    text, split at spaces, or at commas if it has `choices`
    Rule              --tiling and --rule  the open rule
    Tiling            a name or a file     the open tiling, or a list if it has `choices`
    Pattern           a file               the open pattern, or its selected part
    Selection         none                 the selection; a Pattern beside it is then whole

A type that is not a number, a flag or text may be followed by `| None`.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from functools import partial
from types import NoneType, UnionType
from typing import Any, NamedTuple, get_args

from ...tilings import Space, get_tiling
from ..editing.selection import Selection
from ..marks.spelling import read_marked_rule
from ..pattern import Pattern
from ..presets import default_rule
from ..rules import Rule

Choices = Mapping[str, object]
"""Values by the titles that the window lists them under."""


class BySpace(NamedTuple):
    """A default that depends on the space. A search that has one calls `suit_settings`."""

    value: Callable[[Space], object]
    words: str
    """What the command's help says that it is."""


@dataclass(frozen=True)
class Setting:
    """How one field of a search is asked for."""

    label: str = ""
    """The title of its field in the window. With none, it has no field there."""
    help: str = ""
    flags: tuple[str, ...] = ()
    """Its options, by default its name, as in --seed. A required setting is an argument instead."""
    metavar: str = ""
    """What stands for its value in the command's help, if not the usual word for its type."""
    in_command: bool = True
    least: int | None = None
    """The command line refuses a smaller number."""
    span: tuple[int, int] = (0, 2**31 - 1)
    """The lowest and the highest value of its spin box."""
    unit: str = ""
    example: str = ""
    """Shown in its line of text while that is empty."""
    choices: Choices | Callable[[Rule], Choices] | None = None
    """The values on offer, or a function of the open rule, which is called off the GUI thread."""
    window_default: object = None
    """The value that the window begins with, if that is not the command line's default."""
    is_goal: bool = False
    """Whether it counts the starts wanted, so that a saved search can go on to a higher one."""
    is_limit: bool = False
    """Whether it is a further limit on when to end, which may also change on resuming."""
    name: str = ""
    kind: Any = None
    default: Any = None
    is_required: bool = False
    """These four come from the dataclass's field."""


def setting(default: Any = MISSING, label: str = "", help: str = "", **details: Any) -> Any:
    """Declare a setting, as a field of a search's dataclass. `details` are those of `Setting`."""
    return field(default=default, metadata={"setting": Setting(label, help, **details)})


def seed_setting(label: str = "Seed") -> Any:
    """Declare the setting for a search's random seed."""
    return setting(0, label, "The random seed, by default 0. The same seed gives the same result.")


def settings_of(search: Any) -> list[Setting]:
    """The settings of a search or of its class, in the order declared."""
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


def suit_settings(search: Any, space: Space) -> None:
    """Give each setting that was left at a default by space its value for this one."""
    for name, value in vars(search).items():
        if isinstance(value, BySpace):
            setattr(search, name, value.value(space))


def _without_none(kind: Any) -> Any:
    """The type `X` of an annotation `X | None`, or any other annotation as it is."""
    if isinstance(kind, UnionType):
        (kind,) = set(get_args(kind)) - {NoneType}
    return kind


def split_at_commas(text: str) -> list[str]:
    """The items of a typed list. A comma in braces, as in {7,3}, parts nothing."""
    return [item for each in re.split(r",(?![^{]*\})", text) if (item := each.strip())]


def chosen_rule(tiling: Space | None, text: str | None) -> Rule:
    """The rule that a typed tiling and rule stand for, if either or both may be left out.

    With no tiling, it is the one that the rule implies, and with no rule, the tiling's own.
    Searches look at live cells, so `LifeHistory` is Life.
    """
    if tiling is None and text is not None:
        return read_marked_rule(text, Rule.parse)[0]
    tiling = get_tiling("square") if tiling is None else tiling
    text = default_rule(tiling) if text is None else text
    return read_marked_rule(text, partial(Rule.parse, tiling=tiling))[0]


def essence(value: Any) -> Any:
    """A setting's value without what makes no difference to a search.

    That is a pattern's description, and the way in which a rule file is written.
    """
    match value:
        case list():
            return list(map(essence, value))
        case Pattern():
            return value.undescribed().changed(rule=essence(value.rule))
        case Rule():
            return replace(value, definition=value.definition.bare())
    return value


def difference_in_words(name: str, ours: Any, theirs: Any) -> str:
    """How two values of a setting differ, as in "seed 1, not 2"."""
    match ours, theirs:
        case Rule(), Rule():
            return _rule_difference(ours, theirs)
        case [Rule() | Pattern(), *_], list():
            if len(ours) != len(theirs):
                return f"other {name}"
            pair = next(each for each in zip(ours, theirs, strict=True) if differ(*each))
            return difference_in_words(name.removesuffix("s"), *pair)
        case (Pattern() | Selection(), _) | (_, Pattern() | Selection()):
            return f"another {name}"
    first, second = _spelled(ours), _spelled(theirs)
    return f"another {name}" if first == second else f"{name} {first}, not {second}"


def differ(ours: object, theirs: object) -> bool:
    """Whether two values of a setting make different searches."""
    return bool(essence(ours) != essence(theirs))


def _rule_difference(ours: Rule, theirs: Rule) -> str:
    """How two rules differ, in words: by their tilings, their spellings or their files."""
    if ours.tiling != theirs.tiling:
        name, other = ours.tiling.name, theirs.tiling.name
        return f"other tiles for {name}" if name == other else f"tiling {name}, not {other}"
    if str(ours) == str(theirs):
        return f"a version of the rule {ours} that behaves differently"
    return f"rule {ours}, not {theirs}"


def _spelled(value: object) -> str:
    """A setting's value as it is written in a message."""
    if isinstance(value, list):
        return " ".join(map(str, value))
    if isinstance(value, Space):
        return value.name
    return "none" if value is None or value == "" else str(value)
