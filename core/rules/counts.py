"""Reading and spelling lists of neighbour counts: `23`, `4XY` and `[4,10,13-15]`."""

import itertools
import re
from random import Random

from ..errors import RuleError

LETTER_COUNTS = "XYZ"
"""10, 11 and 12, as LifeViewer spells them on triangles."""
_SPACED = re.compile(r"b((?: [0-9]+)*) s((?: [0-9]+)*)", re.IGNORECASE)


def with_brackets(text: str) -> str:
    """A rule such as `B 3 S 2 10` as `B[3]/S[2,10]`, and any other text as it is."""
    match = _SPACED.fullmatch(" ".join(text.split()))
    return "B[{}]/S[{}]".format(*(",".join(n.split()) for n in match.groups())) if match else text


def birth_and_survival_forms(counts: str) -> list[re.Pattern[str]]:
    """Regexes for `B3/S23`, `S23/B3`, `S23` and `23/3`, given the regex for a list of counts.

    As in Golly, one letter is enough if there is a slash: `B3/23`, `3/S23`, `S23/3` or `23/B3`.
    """
    forms = (
        rf"b(?P<birth>{counts})(?:[/_]?s(?P<survival>{counts})|/)?",
        rf"s(?P<survival>{counts})[/_]?b(?P<birth>{counts})",
        rf"/?s(?P<survival>{counts})/?(?P<birth>)",
        rf"s?(?P<survival>{counts})/b?(?P<birth>{counts})",
        rf"b?(?P<birth>{counts})/s?(?P<survival>{counts})",
    )
    return [re.compile(form, re.IGNORECASE) for form in forms]


def read_counts(text: str, letters_allowed: bool) -> frozenset[int]:
    """Parse a list of neighbour counts, such as `23`, `4XY` or `[4,10,13-15]`."""
    if not text.startswith("["):
        if not letters_allowed and not re.fullmatch("[0-9]*", text):
            raise RuleError(
                "X, Y and Z are counts only with the L suffix; write counts above 9 in "
                "brackets, as in B[3,10]/S23"
            )
        return frozenset(("0123456789" + LETTER_COUNTS).index(digit) for digit in text.upper())
    counts: set[int] = set()
    for item in filter(None, text[1:-1].split(",")):
        match = re.fullmatch("([0-9]{1,4})(?:-([0-9]{1,4}))?", item)
        if not match or int(match[1]) > int(match[2] or match[1]):
            raise RuleError(f"{item[:30]!r} is neither a count nor a range such as 13-15")
        counts.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return frozenset(counts)


def spell_counts(counts: frozenset[int], bracketed: bool) -> str:
    """Write neighbour counts as digits, such as `23`, or in brackets, such as `[4,13-15]`."""
    if not bracketed or not counts:
        return "".join(("0123456789" + LETTER_COUNTS)[count] for count in sorted(counts))
    items: list[str] = []
    for _, numbered in itertools.groupby(enumerate(sorted(counts)), lambda pair: pair[1] - pair[0]):
        run = [str(count) for _, count in numbered]
        items += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
    return f"[{','.join(items)}]"


def random_counts(most: int, random: Random) -> tuple[frozenset[int], frozenset[int]]:
    """Counts for birth and for survival, up to `most`. Births on too few would flood."""
    # With as many neighbours as a cube has, only rules of a few low counts neither die nor flood.
    latest, chance, shares = (
        (most / 5, 0.1, (0.1, 0.3)) if most >= 26 else (max(2, most / 2), 0.25, (0.2, 0.6))
    )
    first = max(1, round(random.uniform(0.15 * most, latest)))
    birth = {first} | {count for count in range(first, most + 1) if random.random() < chance}
    share = random.uniform(*shares)
    return frozenset(birth), frozenset(n for n in range(most + 1) if random.random() < share)
