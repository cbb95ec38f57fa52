"""The rules of MCell's games, spelled as Tessellife reads them.

They follow Mirek Wojtowicz's lexicon of rules, and his Java version of the program.
"""

import re
import zlib
from collections.abc import Callable, Iterable
from itertools import groupby, product

from ....core.rules.families.generations import checked_states
from ....core.rules.families.maps import Map
from ....tilings import get_tiling
from ....tilings.adjacency import EDGES, TOUCHING
from ...errors import PatternFileError, quoted

HISTORICAL_LIFE = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"
"""The Rules table from which LifeHistory came. Brice Due's marked states follow it."""
_CLOCKWISE = ("NN", "NE", "EE", "SE", "SS", "SW", "WW", "NW")


def spelled(game: str, rule: str, highest_state: int) -> str:
    """Translate an MCell game's rule into our spelling, or else into the text of a rule file.

    `highest_state` is the pattern's, since a Rules table leaves out its last rows of zeros.
    """
    key, rule = re.sub("[^a-z0-9]", "", game.lower()), "".join(rule.split())
    if key in ("", "life", "generations", "largerthanlife"):
        return rule
    if key in ("rulestable", "rulestables"):
        return _rules_table(rule.rstrip(","), highest_state)
    if key not in _GAMES:
        raise _not_run(f"MCell's game {quoted(game)}")
    return _GAMES[key](rule.upper())


def _not_run(what: str) -> PatternFileError:
    """The error for a kind of rule that Tessellife does not run."""
    return PatternFileError(f"the rule is of {what}, which Tessellife does not run")


def _parts(form: str, rule: str, example: str) -> re.Match[str]:
    """Match a whole rule against its game's form, or raise with an example of that."""
    if match := re.fullmatch(form, rule):
        return match
    raise PatternFileError(f"a rule of this game looks like {example}, not {quoted(rule)}")


def _states(digits: str) -> int:
    """MCell's count of states as a number. Fewer than 3 means that cells do not fade, so 2."""
    return checked_states(str(max(2, int(digits))))


def _digits(counts: Iterable[int]) -> str:
    return "".join(map(str, counts))


def _as_map(birth: Iterable[int], survival: Iterable[int], corners: bool, states: int) -> str:
    """Spell a MAP rule from its arrangements of neighbours. Bit 0 is north, and on clockwise."""
    rule = Map(frozenset(birth), frozenset(survival), TOUCHING if corners else EDGES, states)
    return rule.spelling(get_tiling("square"))


def _as_rule_file(states: int, corners: bool, symmetries: str, lines: Iterable[str]) -> str:
    """The text of a rule file with this table. It is named by checksum, so no two share a name."""
    shape = "Moore" if corners else "vonNeumann"
    head = f"n_states:{states}", f"neighborhood:{shape}", f"symmetries:{symmetries}"
    table = "\n".join([*head, *lines])
    return f"@RULE MCell-{zlib.crc32(table.encode()):08x}\n@TABLE\n{table}\n"


def _variables(letter: str, states: Iterable[int]) -> list[str]:
    """Declare a table's variable over these states for each neighbour, so that they may differ."""
    values = ",".join(map(str, states))
    return [f"var {letter}{n}={{{values}}}" for n in range(8)]


def _row(*parts: object) -> str:
    """A row of a rule file's table."""
    return ",".join(map(str, parts))


def _vote(rule: str) -> str:
    """Spell a Vote rule, which lists the totals, with the cell itself, at which a cell lives."""
    totals = sorted(set(map(int, _parts("[0-9]*", rule, "46789")[0])))
    return f"B{_digits(n for n in totals if n < 9)}/S{_digits(n - 1 for n in totals if n)}"


def _weighted(rule: str) -> str:
    """Spell a Weighted Life rule, which gives each neighbour a weight, as a MAP rule."""
    _parts("(?:(?:N[WNE]|WW|ME|EE|S[WSE]|HI|R[SB])-?[0-9]{1,6},?)+", rule, "NW1,NN2,…,HI0,RS2,RB3")
    pairs = [(name, int(number)) for name, number in re.findall("([A-Z]{2})(-?[0-9]+)", rule)]
    values = dict.fromkeys(_CLOCKWISE, 1) | {"ME": 0, "HI": 0} | dict(pairs)
    sums = [
        sum(values[name] for bit, name in enumerate(_CLOCKWISE) if arrangement >> bit & 1)
        for arrangement in range(256)
    ]
    # MCell takes a negative sum for 0, and allows no birth there.
    listed = set(pairs)
    birth = (n for n, total in enumerate(sums) if total > 0 and ("RB", total) in listed)
    survival = (n for n, total in enumerate(sums) if ("RS", max(0, total + values["ME"])) in listed)
    return _as_map(birth, survival, True, _states(str(values["HI"])))


def _general_binary(rule: str) -> str:
    """Spell a General Binary rule, which lists every arrangement's outcome, as a MAP rule."""
    runs = "((?:[0-9]{0,3}[AB]){0,256})"
    match = _parts(f"C([0-9]{{1,3}}),N([MN]),S{runs},B{runs}", rule, "C0,NN,S3babbabb,B7ab3a")
    corners = match[2] == "M"

    def chosen(text: str) -> list[int]:
        bits = re.sub("([0-9]+)(.)", lambda run: run[2] * int(run[1]), text)
        return [n for n, bit in enumerate(bits[: 256 if corners else 16]) if bit == "B"]

    return _as_map(chosen(match[4]), chosen(match[3]), corners, _states(match[1]))


def _neumann_binary(rule: str) -> str:
    """Spell a Neumann Binary rule as a MAP rule or a rule file.

    The number of states, then the next state for each value of the digits ME, N, E, S, W.
    """
    _parts("2[01]{32}|3[0-2]{243}|4[0-3]{1024}", rule, "2 and 32 binary digits")
    if rule[0] != "2":
        cases = zip(product(range(int(rule[0])), repeat=5), rule[1:], strict=True)
        return _as_rule_file(int(rule[0]), False, "none", (_row(*case, to) for case, to in cases))
    birth, survival = (
        [int(f"{n:04b}"[::-1], 2) for n, digit in enumerate(half) if digit == "1"]
        for half in (rule[1:17], rule[17:])
    )
    return _as_map(birth, survival, False, 2)


def _rules_table(rule: str, highest_state: int) -> str:
    """Spell a Rules Table: three switches, then each state's next with 0 to 9 firing neighbours."""
    _parts("[012],[01],[01](?:,[0-9]{1,3}){0,2560}", rule, "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1")
    if rule.startswith(HISTORICAL_LIFE):
        return "LifeHistory"
    shape, counts_itself, odd_states_fire, *entries = map(int, rule.split(","))
    states = _states(str(1 + max(highest_state, (len(entries) - 1) // 10, *entries)))
    firing = range(1, states if odd_states_fire else 2, 2)
    neighbours = 4 if shape == 2 else 8
    entries = [0, *entries[1:]] + [0] * 10 * states
    firsts = (10 * state + (counts_itself and state in firing) for state in range(states))
    table = [entries[first : first + neighbours + 1] for first in firsts]
    if len(firing) > 1:
        lines = _variables("f", firing) + _variables("q", range(0, states, 2))
        for state, count in product(range(states), range(neighbours + 1)):
            around = (f"{'f' if n < count else 'q'}{n}" for n in range(neighbours))
            lines.append(_row(state, *around, table[state][count]))
        return _as_rule_file(states, neighbours == 8, "permute", lines)
    if states == 2:
        birth, survival = (_digits(n for n, lives in enumerate(row) if lives) for row in table)
        return f"B{birth}/S{survival}{'V' if shape == 2 else ''}"
    rows = [f"{states} states{', edges only' if shape == 2 else ''}"]
    for state, row in enumerate(table):
        for outcome, run in groupby(range(len(row)), row.__getitem__):
            counts = list(run)
            if outcome:
                rows.append(f"{state}: n1>={counts[0]}, n1<={counts[-1]} -> {outcome}")
    return "; ".join(rows)


def _cyclic(rule: str) -> str:
    """Spell a Cyclic CA rule, in which a cell takes the next state if enough neighbours have it.

    Greenberg and Hastings's kind is a Generations rule in which no cell survives.
    """
    form = "R([0-9]{1,2})/T([0-9]{1,3})/C([0-9]{1,3})/N([MN])(/GH)?"
    steps, least, states, shape, is_excitable = _parts(form, rule, "R1/T3/C3/NM").groups()
    most = int(steps) * (int(steps) + 1) * (4 if shape == "M" else 2)
    if not 1 <= int(least) <= most:
        raise PatternFileError(f"the threshold runs from 1 to {most}, not {least}")
    if not is_excitable:
        if int(steps) > 1:
            raise _not_run("MCell's game Cyclic CA with a range above 1")
        count = _states(states)
        lines = _variables("a", range(count))
        for state in range(count):
            after = (state + 1) % count
            around = (after if n < int(least) else f"a{n}" for n in range(most))
            lines.append(_row(state, *around, after))
        return _as_rule_file(count, shape == "M", "permute", lines)
    if int(steps) > 1:
        return f"R{steps},C{states},M0,S,B{least}-{most},N{shape}"
    return f"/{_digits(range(int(least), most + 1))}/{_states(states)}{'V' * (shape == 'N')}"


def _line_binary(rule: str) -> str:
    """Spell a 1-D binary rule of range 1 as a Wolfram number."""
    match = _parts("R([1-4]),W([0-9A-F]{1,128})", rule, "R1,W6E")
    if match[1] != "1":
        raise _not_run("MCell's game 1-D binary with a range above 1")
    return f"W{int(match[2], 16)}"


def _line_totalistic(rule: str) -> str:
    """Spell a 1-D totalistic rule of range 1 as a Wolfram number."""
    form = "R([0-9]{1,2}),C([0-9]{1,3}),M([01])((?:,[SB][0-9]{1,2})*)"
    steps, states, middle, totals = _parts(form, rule, "R1,C0,M1,S1,S2,B1").groups()
    if int(steps) != 1 or int(states) > 2:
        raise _not_run("MCell's game 1-D totalistic with a range above 1 or fading cells")
    needs = (
        f"S{n // 4 + n % 2 + int(middle)}" if n & 2 else f"B{n // 4 + n % 2}" for n in range(8)
    )
    return f"W{sum(1 << n for n, need in enumerate(needs) if need in totals.split(','))}"


_GAMES: dict[str, Callable[[str], str]] = {
    "vote": _vote,
    "voteforlife": _vote,
    "weightedlife": _weighted,
    "generalbinary": _general_binary,
    "neumannbinary": _neumann_binary,
    "cyclicca": _cyclic,
    "1dbinary": _line_binary,
    "1dbinaryca": _line_binary,
    "1dtotalistic": _line_totalistic,
    "1dtotalisticca": _line_totalistic,
}
