"""A generation as text. Every format can read back any that it writes."""

import re

from ... import limits
from ...errors import PatternFileError, quoted

_LIMIT = f"{limits.MOST_GENERATION_DIGITS:,} digits"


def read_generation(text: str, line: int | None = None) -> int:
    """Read a generation from its digits. An error names the line."""
    digits = text.strip()
    if not re.fullmatch("[0-9]+", digits) or len(digits) > limits.MOST_GENERATION_DIGITS:
        cause = f"a generation is a whole number from 0, of up to {_LIMIT}, not {quoted(digits)}"
        raise PatternFileError(cause, line)
    return int(digits)


def spell_generation(generation: int) -> str:
    """A generation's digits. Raises if they are too many to be read back."""
    if generation >= 10**limits.MOST_GENERATION_DIGITS:
        raise PatternFileError(f"the generation is over the limit of {_LIMIT}")
    return str(int(generation))
