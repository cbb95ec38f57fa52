"""A generation as a person types it."""

import re

from ...core import TessellifeError
from ...patterns import limits
from ...patterns.errors import quoted

_FORM = re.compile(r"([-+]?)([0-9]{1,4000})(?:(\^|\*\*|e)([0-9]{1,5}))?")


def typed_generation(text: str, present: int = 0) -> int:
    """Read a generation such as 5,000, 2^20 or 1e6. With a sign, it counts from the present."""
    match = _FORM.fullmatch(re.sub(r"[\s,_']", "", text).replace("−", "-").lower())
    if not match:
        raise TessellifeError(
            f"a generation is a whole number such as 5,000 or 2^20, not {quoted(text.strip())}"
        )
    sign, number = match[1], int(match[2])
    too_long = TessellifeError(f"a generation has at most {limits.MOST_GENERATION_DIGITS:,} digits")
    if match[3] == "e":
        number *= 10 ** int(match[4])
    elif match[3]:
        if (number.bit_length() - 1) * int(match[4]) > 4 * limits.MOST_GENERATION_DIGITS:
            raise too_long  # before it is worked out
        number **= int(match[4])
    generation = {"": number, "+": present + number, "-": present - number}[sign]
    if abs(generation) >= 10**limits.MOST_GENERATION_DIGITS:
        raise too_long
    return generation
