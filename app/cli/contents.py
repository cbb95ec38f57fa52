"""`tessellife contents`."""

from pathlib import Path
from typing import Annotated

import typer

from ...patterns import pattern_titles
from .output import JsonFlag, print_json, print_table, progress_bar


def list_contents(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A zip archive, or a text with several patterns.")
    ],
    as_json: JsonFlag = False,
) -> None:
    """List the patterns in a file, with the numbers that --choose takes."""
    with progress_bar("Reading") as report:
        numbered = list(enumerate(pattern_titles(file, report), 1))
    if as_json:
        print_json([{"number": number, "title": title} for number, title in numbered])
    else:
        print_table(("Number", "Title"), [(str(number), title) for number, title in numbered])
