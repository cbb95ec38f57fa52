"""HashLife against Golly's and lifelib's, and `auto` against the better engine."""

import importlib
import importlib.util
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

from measuring import REPEATS, Row, check_agreement, compared, seconds, sized, timed
from stepping import golly_stepping, our_stepping, soup

from tessellife.core import Pattern, Universe
from tessellife.core.engines import EngineName
from tessellife.patterns import load, save

GOLLY = Path("/usr/share/golly/Patterns")
LONG_RUNS = sized(
    {
        "Life/Methuselahs/lidka-predecessor.rle": 20,
        "Life/Signal-Circuitry/Turing-Machine-3-state.rle": 22,
        "HashLife/gotts-dots.mc": 30,
        "Life/Miscellaneous/fermat-primes.rle": 17,
        "HashLife/jagged.mc": 19,
        "HashLife/catacryst.mc": 22,
        "HashLife/unlimited-novelty.mc": 14,
        "HashLife/metapixel-p216-gun.mc.gz": 13,
        "Life/Breeders/switch-engine-ping-pong.rle": 21,
        "Life/Signal-Circuitry/constructor-memory-tape.rle": 15,
    },
    {"Life/Breeders/breeder.lif": 20},
)
"""Golly's files, and the power of two to run each to. The last six take bgolly a second."""
_PATIENCE = sized(1.0, 0.1)
_ENGINES: tuple[EngineName, ...] = ("direct", "hashlife")


def _lifelib_stepping(path: Path, generations: int) -> tuple[float, int]:
    """The seconds that lifelib takes to run a Life file, and the final population."""
    tree = importlib.import_module("lifelib").load_rules("b3s23").lifetree(n_layers=1, memory=2000)
    start, ends = tree.load(str(path)), []
    return timed(lambda: ends.append(start[generations])), ends[0].population


def against_hashlifes() -> Iterator[Row]:
    """Time our HashLife on long runs against bgolly's, and lifelib's if it is installed."""
    ratios: dict[str, list[float]] = {"bgolly": []}
    if importlib.util.find_spec("lifelib"):
        ratios["lifelib"] = []
    for file, exponent in LONG_RUNS.items():
        path, generations = GOLLY / file, 2**exponent
        work = f"`{path.name.partition('.')[0]}`, 2^{exponent} generations"
        ours, population = our_stepping(load(path), generations, engine="hashlife")
        theirs, their_population = golly_stepping(path, generations, "HashLife")
        check_agreement(work, population, their_population)
        times = {"bgolly": theirs}
        if "lifelib" in ratios:
            runs = [_lifelib_stepping(path, generations) for _ in range(REPEATS)]
            times["lifelib"], their_population = min(runs)
            check_agreement(work, population, their_population)
        for peer, theirs in times.items():
            ratios[peer].append(theirs / ours)
        against = "; ".join(f"{peer}: {seconds(theirs)}" for peer, theirs in times.items())
        yield Row(work, seconds(ours), against, "; ".join(f"{r[-1]:.1f}×" for r in ratios.values()))
    means = "; ".join(f"{geometric_mean(each):.1f}×" for each in ratios.values())
    yield Row("Geometric mean", "", "; ".join(ratios), means)


def busy_and_settled() -> Iterator[Row]:
    """Time our HashLife against bgolly's on a chaotic soup and on settled ash."""
    side = sized(256, 32)
    ash = soup("square", "Life", 4 * side).after(sized(20_000, 100)).changed(generation=0)
    for work, pattern, generations in (
        ("Busy: `B34/S34`, 256² soup, 2^10", soup("square", "B34/S34", side), sized(2**10, 64)),
        ("Settled: the ash of a 1024² Life soup, 2^30", ash, sized(2**30, 64)),
    ):
        with tempfile.TemporaryDirectory() as folder:
            save(pattern, path := Path(folder, "start.rle"))
            theirs, their_population = golly_stepping(path, generations, "HashLife")
        ours, population = our_stepping(pattern, generations, engine="hashlife")
        check_agreement(work, population, their_population)
        yield compared(f"{work} generations", ours, "bgolly", theirs)


def _time_within(limit: float, pattern: Pattern, generations: int, engine: EngineName) -> float:
    """The seconds that an engine takes to run a pattern, or infinity if it passes the limit."""
    universe = Universe.from_pattern(pattern, engine=engine)
    started, goal = time.perf_counter(), pattern.generation + generations
    while universe.generation < goal:
        if time.perf_counter() - started > limit:
            return float("inf")
        universe.step_briefly(goal - universe.generation)
    return time.perf_counter() - started


def choosing() -> Iterator[Row]:
    """Time the engine `auto` against the better of the two. One a second slower is given up."""
    side = sized(1024, 64)
    runs = [
        (f"`{Path(file).name.partition('.')[0]}`, 2^{exponent}", load(GOLLY / file), 2**exponent)
        for file, exponent in LONG_RUNS.items()
    ] + [
        ("Busy: `B34/S34`, 1024² soup, 2^12", soup("square", "B34/S34", side), sized(2**12, 99)),
        ("Settling: Life, 1024² soup, 2^24", soup("square", "Life", side), sized(2**24, 99)),
    ]
    for work, pattern, generations in runs:
        ours = our_stepping(pattern, generations, engine="auto")[0]
        best, name = min(
            (_time_within(ours + _PATIENCE, pattern, generations, each), each) for each in _ENGINES
        )
        yield compared(f"`auto`: {work}", ours, f"`{name}`", best)
