"""`tessellife contents`."""

from pathlib import Path
from typing import Annotated

import typer

from ...patterns import pattern_titles
from ...patterns.choices import titles_in
from ...patterns.files import is_typed_pattern
from .output import JsonFlag, print_json, print_table, progress_bar


def list_contents(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A zip archive, or a text with several patterns.")
    ],
    as_json: JsonFlag = False,
) -> None:
    """List the patterns in a file, with the numbers that --choose takes."""
    with progress_bar("Reading") as report:
        titles = titles_in(bytes(file)) if is_typed_pattern(file) else pattern_titles(file, report)
    numbered = list(enumerate(titles, 1))
    if as_json:
        print_json([{"number": number, "title": title} for number, title in numbered])
    else:
        print_table(("Number", "Title"), [(str(number), title) for number, title in numbered])
