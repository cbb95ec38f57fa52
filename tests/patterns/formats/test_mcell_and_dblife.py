import random
from itertools import groupby
from pathlib import Path

import golly
import pytest
from reading import read_bytes, read_text

from tessellife.core import Rule
from tessellife.patterns import load, save
from tessellife.patterns.errors import PatternFileError
from tessellife.patterns.formats import left_out, read_contents

SIDE = 9
CLOCKWISE = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
DBLIFE = '! "demo" (cells 5 length 3 width 3 generation 0)\n2k1h@!\n.O\n2.O\n3O\n'


def states_of(pattern):
    return dict(
        zip(map(tuple, pattern.cells[:, :2].tolist()), pattern.states.tolist(), strict=True)
    )


def runs(row, symbol):
    counted = ((len(list(run)), symbol(state)) for state, run in groupby(row))
    return "".join(f"{count if count > 1 else ''}{letter}" for count, letter in counted)


def mcell_letter(state):
    high, low = divmod(state - 1, 24)
    return f"{' abcdefghij'[high].strip()}{chr(65 + low)}" if state else "."


def mcell(game, rule, rows, more=""):
    cells = "\n#L ".join(runs(row, mcell_letter) + "$" for row in rows)
    return f"#MCell 4.20\n#GAME {game}\n#RULE {rule}\n{more}#L {cells}\n"


def random_rows(seed, states, width=SIDE, height=SIDE):
    draw = random.Random(seed)
    return [[draw.randrange(states) for _ in range(width)] for _ in range(height)]


def listed(rows):
    return {(x, y): state for y, row in enumerate(rows) for x, state in enumerate(row) if state}


@pytest.mark.parametrize("seed", range(10))
def test_random_mcell_cells_of_any_state_are_read_back(seed):
    rows = random_rows(seed, [2, 5, 256][seed % 3], 20, 4)
    assert states_of(read_text(mcell("Generations", "2/2/256", rows))) == listed(rows)


@pytest.mark.parametrize("wrap", [0, 1])
@pytest.mark.parametrize("board", ["12x9", "11x10", "7x6"])
def test_an_mcell_board_has_the_pattern_where_golly_puts_it(board, wrap, tmp_path):
    path = tmp_path / "a.mcl"
    rows = random_rows(1, 3, 7, 6)
    path.write_text(mcell("Generations", "1234/12/4", rows, f"#BOARD {board}\n#WRAP {wrap}\n"))
    ours = states_of(load(path).after(9))
    assert len(ours) > 5
    assert golly.states_at_origin(ours) == golly.states(golly.run_file(path, 9, "Generations"))


def weighted(own, around):
    total = sum(w for w, state in zip((1, 4, 2, -1, 0, 3, 1, 5), around, strict=True) if state == 1)
    if own == 0:
        return int(total in (3, 5))
    return 1 if own == 1 and max(0, total + 2) in (2, 6, 7) else (own + 1) % 4


def by_table(entries, fires):
    return lambda own, around: entries[10 * own + sum(map(fires, [own, *around]))]


ENTRIES = [0, *random_rows(5, 5, 49, 1)[0]]
NEUMANN = {n: [0, *random_rows(n, n, n**5 - 1, 1)[0]] for n in (2, 3)}


def neumann(n):
    return lambda own, around: NEUMANN[n][int("".join(map(str, [own, *around[::2]])), n)]


def fallski(own, around):
    """The lexicon's example, with fewer states."""
    alive = [n for n, state in enumerate(around) if state == 1]
    if own == 0:
        return int(alive in ([0], [1], [6, 7]))
    return 1 if own == 1 and not alive else (own + 1) % 5


GAMES = [
    ("Vote for Life", "46789", 2, lambda own, around: int(own + sum(around) in (4, 6, 7, 8, 9))),
    ("Weighted Life", "NW5,NN1,NE4,WW1,ME2,EE2,SW3,SS0,SE-1,HI4,RS2,RS6,RS7,RB3,RB5", 4, weighted),
    ("General binary", "C5,NM,Sb255a,Babb189ab63a", 5, fallski),
    ("Neumann binary", "2" + "".join(map(str, NEUMANN[2])), 2, neumann(2)),
    ("Neumann binary", "3" + "".join(map(str, NEUMANN[3])), 3, neumann(3)),
    ("Rules table", "1,1,0," + str(ENTRIES)[1:-1], 5, by_table(ENTRIES, lambda state: state == 1)),
    ("Rules table", "1,1,1," + str(ENTRIES)[1:-1], 5, by_table(ENTRIES, lambda state: state % 2)),
    ("Cyclic CA", "R1/T3/C3/NM", 3, lambda own, a: (own + (a.count((own + 1) % 3) >= 3)) % 3),
    (
        "Cyclic CA",
        "R1/T2/C4/NN/GH",
        4,
        lambda own, a: (own + 1) % 4 if own else a[::2].count(1) > 1,
    ),
]


@pytest.mark.parametrize(("game", "rule", "states", "step"), GAMES, ids=[each[0] for each in GAMES])
def test_a_game_runs_as_its_definition_says_and_can_be_saved(game, rule, states, step, tmp_path):
    rows = random_rows(2, states)
    pattern = read_text(mcell(game, rule, rows, f"#BOARD {SIDE}x{SIDE}\n#WRAP 1\n"))
    for _ in range(2):
        rows = [
            [
                int(step(own, [rows[(y + dy) % SIDE][(x + dx) % SIDE] for dx, dy in CLOCKWISE]))
                for x, own in enumerate(row)
            ]
            for y, row in enumerate(rows)
        ]
    assert listed(rows) and states_of(pattern.after(2)) == listed(rows)
    save(pattern, tmp_path / "a.tlife")
    assert load(tmp_path / "a.tlife") == pattern


@pytest.mark.parametrize(
    ("game", "rule", "plain"),
    [
        ("Life", "23/36", "B36/S23"),
        ("Rules table", "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1", "B3/S23"),
        ("Neumann binary", "201101001100101101001011001101001", "B13/S024V"),  # Fredkin2
        ("Weighted Life", "NW5,NN1,NE5,WW1,ME0,EE1,SW5,SS1,SE5,HI0,RB2", "B2ei/S"),
        ("Cyclic CA", "R3/T5/C8/NM/GH", "R3,C8,S,B5-48,NM"),
        ("1-D binary", "R1,W6E", "W110"),
        ("1-D totalistic", "R1,C0,M1,S1,B1", "W22"),
    ],
)
def test_a_game_becomes_the_plainest_rule(game, rule, plain):
    assert read_text(mcell(game, rule, [[1, 1]])).rule == Rule.parse(plain)


def test_the_colours_of_a_two_state_game_are_live_cells():
    contents = read_contents(mcell("Life", "23/3", [[1, 7, 30]], "#D One\n#D Two\n").encode())
    assert contents.pattern.states.tolist() == [1, 1, 1]
    assert (contents.pattern.comments, contents.left_out) == ("One\nTwo", (left_out.COLOURS,))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (mcell("Margolus", "MS,D0;8;4;3", [[1]]), "line 3: .*Margolus.*does not run"),
        (mcell("User DLL", "Aurora", [[1]]), "User DLL.*does not run"),
        (mcell("1-D binary", "R2,W6EA8CD14", [[1]]), "range above 1.*does not run"),
        (mcell("Weighted Life", "23/3", [[1]]), "looks like NW1"),
        (mcell("Life", "23/3", [[1]], "#BOARD wide\n"), "line 4: a board looks like"),
        (mcell("Life", "23/3", [[1] * 9], "#BOARD 5x5\n"), "outside the 5 × 5 grid"),
        ("#MCell 4.20\n#L A$\n#L 2o", "line 3: 'o' does not stand for a cell"),
        ("#MCell 4.20\n#L A$\nAA$\n#L A", "line 3: every line"),
        (DBLIFE.replace("2.O", "2.X"), "line 4: 'X' does not stand for a cell"),
        (DBLIFE.replace("2.O", "2.O2"), "line 4: a count has no cell"),
    ],
)
def test_a_fault_is_named_with_its_line(text, cause):
    with pytest.raises(PatternFileError, match=cause):
        read_text(text)


@pytest.mark.parametrize("seed", range(5))
def test_a_random_dblife_file_has_the_cells_that_golly_finds(seed, tmp_path):
    rows = [*random_rows(seed, 2, 30, 3), [], *random_rows(seed + 9, 2, 25, 2)]
    lines = [runs(row, ".O".__getitem__) for row in rows]
    path = tmp_path / "a.lif"
    path.write_text("\n".join(["! Soup", "5k10h@!", *lines[:2], "! Not a row", *lines[2:], ""]))
    ours = golly.at_origin(states_of(load(path)))
    assert ours == golly.at_origin(listed(rows)) == golly.live_cells(golly.run_file(path, 0))


@pytest.mark.parametrize("text", [DBLIFE, *(mcell(*game[:2], [[1, 0, 1]]) for game in GAMES[:4])])
def test_a_damaged_text_is_read_or_refused_and_nothing_else(text):
    draw, refused = random.Random(text), 0
    for _ in range(60):
        data = bytearray(text.encode())
        at = draw.randrange(len(data))
        data[at : at + draw.randrange(3)] = bytes(draw.choices(b"09,-#$!\n aAB/x", k=2))
        try:
            read_bytes(bytes(data))
        except PatternFileError:
            refused += 1
    assert 0 < refused < 60


@pytest.mark.parametrize(
    ("name", "generations", "population"),
    [("mcell.mcl", 6, 12), ("dblife.rle", 8, 5), ("map.rle", 10, 23)],
)
def test_a_sample_from_the_forums_has_its_known_population(name, generations, population):
    pattern = load(Path(__file__).parents[1] / "samples" / name)
    assert pattern.after(generations).population == population
