"""The one table of what each tiling has by convention: rules, suffixes and code prefix."""

from ...tilings import Space
from .hyperbolic import HYPERBOLIC
from .values import Conventions, Preset

__all__ = ["CONVENTIONS", "GOUCHER", "Preset", "conventions", "default_rule", "preset_of"]

GOUCHER = "4 states; 0: n1>=1, n2>=1 -> 3; 0: n1>=1, n3>=2 -> 1; 1: n3>=1 -> 2; 1 -> 1; 2 -> 3"

_SQUARE = (
    Preset(
        "Life", "B3/S23", "Conway's rule: soups settle into still lifes, oscillators and gliders."
    ),
    Preset("HighLife", "B36/S23", "Like Life, but one small pattern makes copies of itself."),
    Preset("3-4 Life", "B34/S34", "Has many small oscillators, but large soups keep growing."),
    Preset("Day & Night", "B3678/S34678", "Holes in a live area behave just like live patterns."),
    Preset("Seeds", "B2/S", "No cell survives, yet almost everything explodes."),
    Preset("Life without Death", "B3/S012345678", "No cell ever dies, so patterns grow like ink."),
    Preset("Maze", "B3/S12345", "Grows outwards into winding corridors."),
    Preset("Replicator", "B1357/S1357", "Every pattern turns into copies of itself."),
    Preset("2x2", "B36/S125", "Patterns made of 2×2 blocks stay made of them."),
    Preset("Morley", "B368/S245", "Settles quickly, and has slow gliders of long period."),
    Preset("Diamoeba", "B35678/S5678", "Dense soups form large diamonds with restless edges."),
    Preset(
        "tlife", "B3/S2-i34q", "Life, except that two arrangements of neighbours act otherwise."
    ),
    Preset(
        "Just Friends",
        "B2-a/S12",
        "A cell is born of two neighbours, unless they are side by side.",
    ),
    Preset("Brian's Brain", "/2/3", "Every live cell fades, and nearly everything is a spaceship."),
    Preset(
        "Star Wars", "345/2/4", "Cells fade over two generations; ships fly between fixed forts."
    ),
    Preset(
        "Bosco's rule",
        "R5,C0,M1,S34..58,B34..45,NM",
        "Kellie Evans's rule counts the cells within five steps. Large soups send out round bugs.",
    ),
)
_HEXAGONAL = (
    Preset(
        "Hex gliders",
        "B2/S35H",
        "Soups settle, and Carter Bays' glider of period 5 flies.",
        "Bays' 3,5/2",
    ),
    Preset("Hex Life", "B2/S34H", "Soups settle quickly into small oscillators."),
    Preset(
        "Conway's counts",
        "B3/S23H",
        "Life's rule on hexagons: mostly still lifes remain.",
        "Students' rule 1",
    ),
    Preset(
        "Restless hexagons",
        "B23/S34H",
        "Small starts often oscillate, but soups explode.",
        "Students' rule 2",
    ),
    Preset(
        "Two and two", "B2/S2H", "Two cells side by side have period 2, but soups keep growing."
    ),
    Preset(
        "Rare hex glider",
        "B2/S3H",
        "Has a rare glider of period 5, found by Carter Bays.",
        "Bays' 3/2",
    ),
    Preset(
        "Period-10 hex glider",
        "B245/S3H",
        "Has a glider of period 10, found by Carter Bays.",
        "Bays' 3/2,4,5",
    ),
    Preset(
        "Callahan's rule",
        "B2o/S2m34H",
        "Counts where neighbours lie too, and has several spaceships.",
    ),
)
_TRIANGULAR = (
    Preset(
        "Triangle gliders",
        "B4/S456L",
        "Soups settle, and Carter Bays' glider of period 3 flies.",
        "Bays' 4644",
    ),
    Preset(
        "Born on 4 or 8",
        "B48/S456L",
        "Every shape of up to three cells dies, but a glider flies.",
        "Students' rule",
    ),
    Preset(
        "Slow triangle glider",
        "B45/S34L",
        "Has oscillators, and Carter Bays' glider of period 7.",
        "Bays' 3445",
    ),
)
_PYTHAGOREAN = (
    Preset(
        "Pythagorean Life",
        "mega=2:B34/S567+mini=1:B4/S",
        "Soups settle, and many gliders fly. Adapted from Annadurai's rule.",
        "Annadurai's results",
    ),
    Preset(
        "Pythagorean growth",
        "mega=2:B345/S567+mini=1:B4/S",
        "Large tiles are born on 5 too, so soups keep growing. By Annadurai.",
        "Annadurai, as printed",
    ),
)
_PENROSE = (
    Preset("Life", "B3/S23", "Conway's rule: soups leave still lifes and oscillators."),
    Preset("Snowflake", "B1/S12345678", "A single cell grows into a lacy crystal."),
    Preset("Maze", "B3/S12345", "Grows outwards into winding corridors."),
    Preset(
        "Goucher's glider rule",
        GOUCHER,
        "Draw a 1 and a 2 that share an edge. They glide for ever over rhombs, and loop on "
        "kites and darts.",
    ),
    Preset(
        "Imai's rule",
        "/2/4",
        "No cell survives, and each fades over two generations. Rhombs have a glider.",
    ),
)
_LINE = (
    Preset("Sierpiński", "W18", "One cell draws Sierpiński's triangle."),
    Preset("Shrinking runs", "W160", "A run loses two cells a generation."),
    Preset("Rule 30", "W30", "One cell grows into a triangle that is chaotic on one side."),
    Preset("Rule 90", "W90", "A cell lives when exactly one neighbour does."),
    Preset("Rule 110", "W110", "Gliders cross a striped background; it can compute anything."),
    Preset("Rule 184", "W184", "Traffic: each cell moves right when the way is clear."),
)

_CAIRO = (
    Preset(
        "Bays' rule", "B346/S23", "Soups settle, and Carter Bays found a rare glider of period 48."
    ),
)
_HAT = (
    Preset("Life", "B3/S23", "Soups leave still lifes and oscillators, one of them of period 26."),
    Preset(
        "Edmond's hat A",
        "4 states; 0: n2>=2 -> 0; *: n1>=3 -> 3; 2: n1>=1, n0>=1 -> 1; "
        "1: n2>=1 -> 3; 0: n1>=1 -> 2",
        "Found by James Edmond. In some places a 1 beside a 2 becomes a glider.",
    ),
    Preset(
        "Edmond's hat B",
        "4 states; 0: n1>=2, n0>=1 -> 0; 0: n3>=1, n0>=2 -> 1; 1: n3>=1 -> 3",
        "Found by James Edmond. The glider of his rule A flies here too, in other states.",
    ),
    Preset(
        "Edmond's hat C",
        "4 states; *: n2>=1, n1>=3 -> 3; 1: n2>=1 -> 2; 3: n3>=3 -> 3; "
        "0: n3>=2 -> 1; *: n2>=1 -> 1",
        "A third rule found by James Edmond, with a slightly larger glider.",
    ),
)
_SPECTRE = (
    Preset("Life", "B3/S23", "Soups leave still lifes, and oscillators of short period."),
    Preset(
        "Edmond's spectre rule",
        "4 states; 0: n1>=1, n0>=3 -> 3; 3: n3>=3 -> 0; 3: n1>=1 -> 1",
        "Found by James Edmond. In some places a 1 beside a 3 sends out gliders.",
    ),
)
_CUBES = (
    Preset(
        "Life 4555", "3D4,5/5", "Carter Bays' rule. Random cells settle, and a small shape glides."
    ),
    Preset("Life 5766", "3D5..7/6", "Bays' rule in which Conway's glider flies, two layers thick."),
    *(
        Preset(name, rule, f"{description} From Jason Rampe's list.")
        for name, rule, description in (
            ("445", "4/4/5/M", "Sparks and rings fly about."),
            ("Amoeba", "9-26/5-7,12,13,15/5/M", "A solid blob swells."),
            ("Architecture", "3D4..6/3", "Grows a restless scaffold."),
            ("Builder", "2,6,9/4,6,8,9/10/M", "Shells swell and crumble."),
            ("Clouds", "3D13..26/13,14,17..19", "Thick fog gathers into clouds; small shapes die."),
            ("Coral", "5-8/6,7,9,12/4/M", "Grows a porous ball."),
            ("Crystal Growth", "3D0..6/1,3F", "One cell grows a crystal."),
            ("Pyroclastic", "4-7/6-8/10/M", "Billows like a cloud of ash."),
        )
    ),
)
_SPHERES = (
    Preset(
        "Life 3333", "3D3/3H", "Carter Bays' rule. Random cells settle, and a small shape glides."
    ),
    Preset("Life 4633", "3D4..6/3H", "Bays' rule with a rare glider of period 12."),
    Preset("Embers", "0,3,4/3/4/H", "Random cells smoulder, and leave lone spheres behind."),
    Preset("Frost", "3D0..12/1H", "One sphere grows a crystal."),
)


def _surveyed(
    prefix: str, rule: str, description: str, gliding: tuple[str, str] | None = None
) -> Conventions:
    """Conventions for a tiling with no published rule, whose rule comes from a survey.

    If that rule has no known glider, `gliding` is one that has, with its description. It is
    then the default.
    """
    pick = Preset("Lively soups", rule, description, "Survey's pick")
    return Conventions(prefix, (Preset("Glider rule", *gliding), pick) if gliding else (pick,))


CONVENTIONS = {
    "square": Conventions("l", _SQUARE, has_apgcodes=True),
    "hexagonal": Conventions("h", _HEXAGONAL, suffix="H"),
    "triangular": Conventions("t", _TRIANGULAR, suffix="L", edge_suffix="LE"),
    "pythagorean": Conventions("py", _PYTHAGOREAN, mirrored_population=500),  # four in five explode
    "penrose-kite-dart": Conventions("kd", _PENROSE),
    "penrose-rhomb": Conventions("r", _PENROSE),
    "line": Conventions("w", _LINE),
    "cubic": Conventions("cu", _CUBES, is_spelled_in_3d=True),
    "sphere-packing": Conventions("ps", _SPHERES, is_spelled_in_3d=True),
    "trihexagonal": _surveyed(
        "th",
        "B3/S345",
        "Soups settle, and can leave a glider of period 4, and oscillators of period 2.",
    ),
    "snub-square": _surveyed(
        "ss",
        "B3/S34",
        "Soups settle, and can leave oscillators of period 2, 4 and 6.",
        gliding=("B37/S24", "Soups settle, and can leave a glider of period 15."),
    ),
    "elongated-triangular": _surveyed(
        "et",
        "B45/S345",
        "Soups settle, and can leave gliders of period 4 and 6, and oscillators of period 42.",
    ),
    "snub-hexagonal": _surveyed(
        "sh",
        "B45/S345",
        "Soups settle, and can leave a glider of period 12, and oscillators of period 2.",
    ),
    "truncated-square": _surveyed(
        "ts",
        "B2/S34",
        "Most soups settle, and can leave gliders of period 2 and 16, and oscillators of period 6.",
    ),
    "truncated-hexagonal": _surveyed(
        "tx",
        "B34/S234",
        "Soups settle, and can leave oscillators of period 4, 6 and 44.",
        gliding=("B2/S27", "Soups settle, and can leave gliders of period 2 and 6."),
    ),
    "rhombitrihexagonal": _surveyed(
        "rth",
        "B34/S4567",
        "Soups settle, and can leave oscillators of period 8, 10 and 12.",
        gliding=("B3/S235", "Soups settle, and can leave a glider of period 42."),
    ),
    "truncated-trihexagonal": _surveyed(
        "tth",
        "B34/S234",
        "Soups settle, and can leave oscillators of period 5, 7 and 12.",
        gliding=("B26/S258", "Soups settle, and can leave a glider of period 4."),
    ),
    "rhombille": _surveyed(
        "rb",
        "B3/S34",
        "Soups settle, and can leave oscillators of period 2 and 14.",
        gliding=("B3/S24", "Soups settle, and can leave a glider of period 6."),
    ),
    "cairo": Conventions("c", _CAIRO),
    "prismatic-pentagonal": _surveyed(
        "pp",
        "B345/S34",
        "Soups settle, and can leave oscillators of period 4, 8 and 10.",
        gliding=("B356/S1247", "Soups settle, and can leave a glider of period 24."),
    ),
    "floret-pentagonal": _surveyed(
        "fp",
        "B345/S45",
        "Soups settle, and can leave oscillators of period 2, 4 and 6.",
        gliding=("B3578/S03567", "Small soups settle, and can leave a glider of period 13."),
    ),
    "tetrakis-square": _surveyed(
        "tks",
        "B3/S4",
        "Soups settle, and can leave a glider of period 36, and oscillators of period 2.",
    ),
    "triakis-triangular": _surveyed(
        "tkt",
        "B567/S6789",
        "Soups settle, and can leave oscillators of period 2 and 14.",
        gliding=("B[6,7,9]/S[0,5,6,9,12]", "Soups settle, and can leave a glider of period 6."),
    ),
    "deltoidal-trihexagonal": _surveyed(
        "dt",
        "B34/S23",
        "Soups settle, and can leave oscillators of period 2, 3 and 27.",
        gliding=("B367/S1278", "Soups settle, and can leave a glider of period 16."),
    ),
    "kisrhombille": _surveyed(
        "kr",
        "B3/S4",
        "Most soups settle, and can leave a glider of period 9, and oscillators of period 2.",
    ),
    "type-15-pentagon": _surveyed(
        "pf",
        "B345/S34",
        "Soups settle, and can leave oscillators of period 2 and 4.",
        gliding=("B257/S56", "Soups settle, and can leave a glider of period 74."),
    ),
    "ammann-beenker": _surveyed(
        "ab", "B45/S2345", "Soups settle, and can leave oscillators of period 3 and 7."
    ),
    "hat": Conventions("hat", _HAT),
    "spectre": Conventions("sp", _SPECTRE),
    **HYPERBOLIC,
}


def conventions(tiling: Space) -> Conventions:
    """A tiling's presets, suffixes and prefix, from the table or else scaled from Life."""
    return CONVENTIONS.get(tiling.name) or _scaled_from_life(tiling)


def _scaled_from_life(tiling: Space) -> Conventions:
    """A default for a user's own tiling: Life's birth on 3 of 8, scaled to its neighbours."""
    birth = min(max(3, round(3 * tiling.most_neighbours() / 8)), 9)
    description = "Conway's counts, scaled to these tiles. A survey of rules may find a better one."
    return Conventions("u", (Preset("Scaled Life", f"B{birth}/S{birth - 1}{birth}", description),))


def preset_of(tiling: Space, rule: str) -> Preset | None:
    """The tiling's preset that has this spelling, if any."""
    return next((each for each in conventions(tiling).presets if each.rule == rule), None)


def default_rule(tiling: Space) -> str:
    """The rule that the window and the commands use on a tiling unless they are given one."""
    return conventions(tiling).presets[0].rule
