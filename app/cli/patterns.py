"""`tessellife patterns`."""

from typing import Annotated

import typer

from ...patterns.catalogue.entries import LIBRARY_FOLDER, LibraryEntry, library
from ...tilings import get_tiling
from .output import JsonFlag, print_json, print_table

_KEYS = "name tiling rule behaviour period description summary credit source shift"


def list_patterns(
    tiling: Annotated[
        str | None,
        typer.Option(
            "--tiling",
            "-t",
            metavar="NAME",
            help="List only the patterns on the tiling of this name.",
        ),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """List the patterns in the library."""
    entries = library()
    if tiling is not None:
        name = get_tiling(tiling).name
        entries = tuple(entry for entry in entries if entry.tiling == name)
    if as_json:
        print_json(list(map(_record, entries)))
        return
    rows = [
        (
            str(entry.path.relative_to(LIBRARY_FOLDER)),
            entry.behaviour,
            str(entry.period or "-"),
            entry.code or "-",
            entry.name,
        )
        for entry in entries
    ]
    print_table(("File", "Behaviour", "Period", "Code", "Name"), rows)
    print(f"\nThe files are in {LIBRARY_FOLDER}")


def _record(entry: LibraryEntry) -> dict[str, object]:
    """What --json prints of an entry."""
    plain = {key: getattr(entry, key) for key in _KEYS.split()}
    return plain | {"path": str(entry.path), "code": entry.code or None}
