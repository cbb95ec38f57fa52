"""The `bounds` field of a `.tlife` file."""

import re
from dataclasses import astuple

from ....core import CrossSurface, KleinBottle, Parallelogram, Patch, Sphere, Strip, Torus, Tube
from ....core.bounds import Bounds
from ...errors import PatternFileError, quoted

_WHOLE = " +(-?[0-9]{1,19})"
_REAL = r" +(-?[0-9]{1,30}(?:\.[0-9]*)?(?:e[-+]?[0-9]+)?)"
_SHIFT = f"(?: +shift{_WHOLE})?"
_FORMS = {
    f"torus{_WHOLE * 2}{_SHIFT}(?: +rise{_WHOLE})?": Torus,
    f"parallelogram{_WHOLE * 2}": Parallelogram,
    f"tube{_WHOLE * 2}{_SHIFT}": Tube,
    f"strip{_WHOLE * 2}": Strip,
    f"cross-surface{_WHOLE * 2}": CrossSurface,
    f"sphere{_WHOLE}": Sphere,
}


def read_bounds(text: str) -> Bounds:
    for form, kind in _FORMS.items():
        if match := re.fullmatch(form, text):
            bounds: Bounds = kind(*map(int, match.groups("0")))
            return bounds
    if match := re.fullmatch(f"klein-bottle{_WHOLE * 2}( +sides)?{_SHIFT}", text):
        return KleinBottle(int(match[1]), int(match[2]), bool(match[3]), int(match[4] or 0))
    if match := re.fullmatch(f"patch{_REAL * 4}", text):
        return Patch(*map(float, match.groups()))
    raise PatternFileError(
        "bounds are 'torus W H', 'parallelogram W H', 'patch X0 Y0 X1 Y1', 'tube W H', "
        f"'strip W H', 'klein-bottle W H', 'cross-surface W H' or 'sphere N', not {quoted(text)}"
    )


def spell_bounds(bounds: Bounds | None) -> str:
    match bounds:
        case None:
            return ""
        case Patch():
            return "patch " + " ".join(repr(float(side)) for side in astuple(bounds))
        case Torus(width, height, shift, rise):
            return f"torus {width} {height}{_named('shift', shift)}{_named('rise', rise)}"
        case Parallelogram(width, height):
            return f"parallelogram {width} {height}"
        case Tube(width, height, shift):
            return f"tube {width} {height}{_named('shift', shift)}"
        case Strip(width, height):
            return f"strip {width} {height}"
        case KleinBottle(width, height, twists_sides, shift):
            sides = " sides" if twists_sides else ""
            return f"klein-bottle {width} {height}{sides}{_named('shift', shift)}"
        case CrossSurface(width, height):
            return f"cross-surface {width} {height}"
        case Sphere(side):
            return f"sphere {side}"


def _named(name: str, number: int) -> str:
    return f" {name} {number}" if number else ""
