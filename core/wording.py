"""Phrases that messages share."""

from decimal import Decimal

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def superscript(exponent: int) -> str:
    return str(exponent).translate(_SUPERSCRIPTS)


def brief(count: int, most_digits: int = 18) -> str:
    """A count as text: in full, or if it is long to four figures, such as 1.074 × 10⁹."""
    if count < 10**most_digits:
        return f"{count:,}"
    figures, exponent = f"{Decimal(count):.3e}".split("e")
    power = f"10{superscript(int(exponent))}"
    is_power = count == 10 ** int(exponent)
    return power if is_power else f"{figures.rstrip('0').rstrip('.')} × {power}"


def counted(count: int, noun: str) -> str:
    """A count with its noun, as in "1 cell" or "2,000 cells"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(parts: list[str]) -> str:
    """Phrases as a list in a sentence, as in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def besides_parts(count: int) -> str:
    """The end of a count of objects, for those left out as parts that run alone. Empty for none."""
    return f", besides {count:,} made of parts that run alone" if count else ""


def behaviour_text(behaviour: str, period: int | None) -> str:
    """A behaviour with its period, as in "Oscillator, period 2"."""
    return behaviour.capitalize() + (f", period {period}" if period and period > 1 else "")
