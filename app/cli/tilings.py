"""`tessellife tilings`."""

from ...core.presets import default_rule
from ...tilings import Space, get_tiling
from ...tilings.geometry.neighbourhoods import neighbour_counts, spell_neighbour_counts
from ...tilings.hyperbolic.symbol import MOST
from ...tilings.registry import aliases_of, space_names
from .output import JsonFlag, print_json, print_table


def list_tilings(as_json: JsonFlag = False) -> None:
    """List the tilings and other spaces, with their kinds of tile, neighbours and default rules."""
    tilings = list(map(get_tiling, space_names()))
    if as_json:
        print_json(list(map(_record, tilings)))
    else:
        headings = "Tiling", "Kinds of tile", "Neighbours", "Default rule"
        print_table(headings, list(map(_row, tilings)))
        print(f"\nAny hyperbolic-P-Q, or {{P,Q}}, can be named too, with P and Q up to {MOST}.")


def _record(tiling: Space) -> dict[str, object]:
    """A tiling's facts as plain values, for --json."""
    return {
        "name": tiling.name,
        "aliases": aliases_of(tiling.name),
        "title": tiling.title,
        "kinds": tiling.kind_names,
        "neighbours": neighbour_counts(tiling),
        "rule": default_rule(tiling),
    }


def _row(tiling: Space) -> tuple[str, ...]:
    """A tiling's row in the printed table."""
    names = " or ".join([tiling.name, *aliases_of(tiling.name)])
    return names, ", ".join(tiling.kind_names), spell_neighbour_counts(tiling), default_rule(tiling)
