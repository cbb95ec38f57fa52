"""Run every benchmark, or those named, and print a Markdown table. --toy makes them tiny."""

import sys
from collections.abc import Callable, Iterator

import analysis
import aperiodic
import collection
import cubes
import drawing
import hyperbolic
import leaping
import ranges
import rule_files
import scaling
import searching
import solving
import starting
import stepping
import window
from measuring import IS_TOY, Row, sized

BENCHMARKS: dict[str, Callable[[], Iterator[Row]]] = {
    "golly": stepping.against_golly,
    "hashlife": leaping.against_hashlifes,
    "chaos": leaping.busy_and_settled,
    "auto": leaping.choosing,
    "rulefiles": rule_files.against_golly,
    "ranges": ranges.against_golly,
    "cubes": cubes.against_scipy,
    "hyperbolic": hyperbolic.against_plain_python,
    "tilings": stepping.against_hexagons,
    "scipy": aperiodic.against_scipy,
    "aperiodic": aperiodic.a_million_tiles,
    "frame": drawing.against_items,
    "window": window.smoothness,
    "disc": window.disc_dragging,
    "start": starting.starting,
    "macrocell": scaling.opening_a_macrocell,
    "memory": scaling.memory,
    "growth": scaling.growth,
    "analysis": analysis.cost_by_size,
    "soups": searching.penrose_soups,
    "census": searching.censuses,
    "catagolue": searching.life_shares,
    "encodings": solving.encodings,
}
ON_REQUEST = {"leak": window.ten_minutes, "collection": collection.against_bgolly}


def main(names: list[str]) -> None:
    known = BENCHMARKS | ON_REQUEST
    if unknown := set(names) - set(known):
        raise SystemExit(f"unknown benchmark {unknown.pop()}; there are {', '.join(known)}")
    if IS_TOY:
        print("At toy size the figures mean nothing, and the rows name the full sizes.\n")
    print("| Work | Tessellife | Against | Ratio |\n|---|---|---|---|")
    for name in names or list(sized(BENCHMARKS, known)):
        for row in known[name]():
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main([name for name in sys.argv[1:] if name != "--toy"])
