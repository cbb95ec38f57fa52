"""The `bounds` field of a `.tlife` file."""

import re
from dataclasses import asdict, replace
from typing import Any

from ....core import CrossSurface, KleinBottle, Parallelogram, Patch, Sphere, Strip, Torus, Tube
from ....core.bounds import Bounds
from ....core.errors import BoundsError
from ....tilings import Space
from ...errors import PatternFileError, quoted

_WHOLE = " +(-?[0-9]{1,19})"
_REAL = r" +(-?[0-9]{1,30}(?:\.[0-9]*)?(?:e[-+]?[0-9]+)?)"
_SHIFT = f"(?: +shift{_WHOLE})?"
_DEPTH = f"(?: +depth{_WHOLE})?"
_FORMS: dict[type[Bounds], tuple[str, str]] = {
    Torus: ("torus", f"{_WHOLE * 2}{_SHIFT}(?: +rise{_WHOLE})?{_DEPTH}"),
    Parallelogram: ("parallelogram", _WHOLE * 2 + _DEPTH),
    Patch: ("patch", _REAL * 4),
    Tube: ("tube", f"{_WHOLE * 2}{_SHIFT}"),
    Strip: ("strip", _WHOLE * 2),
    KleinBottle: ("klein-bottle", f"{_WHOLE * 2}( +sides|){_SHIFT}"),
    CrossSurface: ("cross-surface", _WHOLE * 2),
    Sphere: ("sphere", _WHOLE),
}
"""The word for each kind of bounds, and what follows it: a group for each field, in order."""
_OPTIONAL = {
    "twists_sides": " sides",
    "shift": " shift {}",
    "rise": " rise {}",
    "depth": " depth {}",
}
"""How to spell the fields that are left out when they are 0."""


def read_bounds(text: str) -> Bounds:
    """The bounds that a text such as `torus 30 20 shift 1` stands for."""
    for kind, (word, numbers) in _FORMS.items():
        if match := re.fullmatch(word + numbers, text):
            number: Any = float if kind is Patch else int
            fields = (each.strip() for each in match.groups("0"))
            return kind(*(bool(each) if each in ("", "sides") else number(each) for each in fields))
    raise PatternFileError(
        "bounds are 'torus W H', 'parallelogram W H', 'patch X0 Y0 X1 Y1', 'tube W H', "
        f"'strip W H', 'klein-bottle W H', 'cross-surface W H' or 'sphere N', not {quoted(text)}"
    )


def read_stored_bounds(text: str, tiling: Space) -> Bounds:
    """A file's bounds. Release 0.1.0 let a torus on the line have a rise, which is dropped."""
    bounds = read_bounds(text)
    if isinstance(bounds, Torus) and bounds.rise:
        try:
            bounds.check(tiling)
        except BoundsError:
            return replace(bounds, rise=0)
    return bounds


def spell_bounds(bounds: Bounds | None) -> str:
    """Bounds as text such as `torus 30 20 shift 1`, or "" for none."""
    if bounds is None:
        return ""
    text = _FORMS[type(bounds)][0]
    for name, value in asdict(bounds).items():
        if name not in _OPTIONAL:
            text += f" {float(value) if isinstance(bounds, Patch) else value}"
        elif value:
            text += _OPTIONAL[name].format(value)
    return text
