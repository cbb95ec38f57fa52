"""Every pattern file of Debian's golly, run for 64 generations and compared with bgolly."""

import re
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from measuring import Row, sized

from tessellife.core import Pattern, TessellifeError
from tessellife.core.stores.quadtree import Quadtree
from tessellife.patterns import load, pattern_titles
from tessellife.patterns.errors import PatternFileError
from tessellife.tilings.arrays import Int64s

GOLLY = Path("/usr/share/golly")
GENERATIONS = 64
LEAST_SHARE = 0.97
MOST_LISTED = 3_000_000
"""More live cells than this are compared as quadtrees, by way of our own reader of macrocells."""
SAMPLE = (
    "Generations/Transers.mcl",
    "Life/Miscellaneous/Calcyman-primer.zip",
    "Loops/Langtons-Loops.rle",
    "Self-Rep/JvN/read-arm-demo.rle",
)
VON_NEUMANN = "of von Neumann's three rules"


def cells_in(rle: str) -> Int64s:
    """Read RLE as sorted rows of (y, x, state), with none of the product's code."""
    body = "".join(line for line in rle.splitlines() if not line.startswith(("#", "x ")))
    runs, x, y = [], 0, 0
    for digits, high, low in re.findall(r"([0-9]*)([p-y]?)([bo.A-X$])", body):
        count = int(digits or 1)
        if low not in "b.$":
            state = 1 if low == "o" else ord(low) - 64 + 24 * (ord(high or "o") - ord("o"))
            runs.append((y, x, state, count))
        x, y = (0, y + count) if low == "$" else (x + count, y)
    table = np.array(runs, np.int64).reshape(-1, 4)
    counts = table[:, 3]
    cells = np.repeat(table[:, :3], counts, axis=0)
    cells[:, 1] += np.arange(len(cells)) - np.repeat(np.cumsum(counts) - counts, counts)
    return cells


def at_origin(cells: Int64s) -> Int64s:
    """Cells sorted and moved to the origin, since bgolly writes no position in RLE."""
    ordered = cells[np.lexsort(cells.T[::-1])]
    return ordered - ordered.min(axis=0) * (1, 1, 0) if len(cells) else ordered


def run_bgolly(path: Path, generation: int, result: Path, rules: Path) -> None:
    """Have bgolly run a file and write the result, with its first algorithm that knows the rule."""
    plain = "HashLife" if ".mc" in (*path.suffixes, result.suffix) else "QuickLife"
    for algorithm in plain, "Generations", "Larger than Life", "RuleLoader":
        options = ["-q", "-q", "-a", algorithm, "-s", f"{rules}/", "-m", str(generation)]
        command = ["bgolly", *options, "-o", str(result), str(path)]
        done = subprocess.run(command, cwd=GOLLY, capture_output=True, check=False)
        if done.returncode == 0 and result.exists():
            return
    raise SystemExit(f"bgolly cannot run {path}")


def agrees(start: Pattern, path: Path, folder: Path) -> bool:
    """Whether a pattern runs to the same cells here as its file does in bgolly."""
    end = start.after(GENERATIONS)
    ours = end.store  # marks too, in Golly's states
    result = folder / ("result.mc" if ours.population > MOST_LISTED else "result.rle")
    result.unlink(missing_ok=True)
    run_bgolly(path, end.generation, result, folder)
    if result.suffix == ".mc":
        return Quadtree.from_store(load(result).store) == Quadtree.from_store(ours)
    theirs = cells_in(result.read_text("latin-1"))
    if end.tiling.dimensions == 1 and len(theirs):  # Golly keeps the earlier generations as rows
        theirs = theirs[theirs[:, 0] == theirs[-1, 0]]
    listed = np.column_stack([ours.cells()[:, 1::-1], ours.states()])
    return np.array_equal(at_origin(listed), at_origin(theirs))


def outcome(path: Path) -> tuple[str, str]:
    """What became of a file, and why. Every pattern in an archive must open and agree."""
    with tempfile.TemporaryDirectory() as name:
        folder, is_archive = Path(name), path.suffix == ".zip"
        try:
            titles = pattern_titles(path) if is_archive else [None]
            starts = {title: load(path, choice=title) for title in titles}
        except PatternFileError as error:
            is_built_in = re.search("'(?:JvN29|Nobili32|Hutton32)' is", error.cause)
            return VON_NEUMANN if is_built_in else "refused", error.cause
        if is_archive:  # bgolly reads none
            with zipfile.ZipFile(path) as archive:
                archive.extractall(folder)
        for title, start in starts.items():
            try:
                if not agrees(start, folder / title if title else path, folder):
                    return "differs", title or ""
            except TessellifeError as error:
                return "differs", str(error)
    return "agrees", ""


def against_bgolly() -> Iterator[Row]:
    """Count the files of Golly's collection that open and agree. Exits if too few do."""
    folder = GOLLY / "Patterns"
    whole = sorted(path for path in folder.rglob("*.*") if path.is_file() and path.suffix != ".lua")
    tally: Counter[str] = Counter()
    for path in sized(whole, [folder / name for name in SAMPLE]):
        if sys.stderr.isatty():
            print(f"\r{tally.total()} files", end="\r", file=sys.stderr)
        verdict, cause = outcome(path)
        tally[verdict] += 1
        if verdict in ("refused", "differs"):
            yield Row(str(path.relative_to(folder)), f"{verdict}: {cause}")
    yield Row(f"Golly's files {VON_NEUMANN}", f"{tally[VON_NEUMANN]} refused by name")
    others, opened = tally.total() - tally[VON_NEUMANN], tally["agrees"] + tally["differs"]
    yield Row(
        f"Golly's {others} other files, after {GENERATIONS} generations",
        f"{opened} open",
        f"bgolly: {tally['agrees']} agree",
        f"{opened / others:.1%}",
    )
    if tally["differs"] or opened < LEAST_SHARE * others:
        raise SystemExit(f"at least {LEAST_SHARE:.0%} must open, and all that open must agree")
