"""`tessellife [FILE…]`."""

import gc
from pathlib import Path
from typing import Annotated

import typer

from ...patterns.errors import in_file
from ...patterns.files import is_typed_pattern
from .reading import OtherRule, read_pattern


def open_window(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="FILE", help="Pattern files or apgcodes to open, each in a tab."),
    ] = None,
    rule: OtherRule = None,
) -> None:
    """Open the window. The word 'open' can be left out."""
    if rule is not None and not files:
        raise typer.TyperException("--rule needs a pattern to apply to.")
    # Under another rule a file opens as a copy, so that Save does not change it unasked.
    copied = [each for each in files or () if rule is not None or is_typed_pattern(each)]
    patterns = [read_pattern(each, rule) for each in copied]
    paths = [each for each in files or () if each not in copied]
    for file in paths:
        with in_file(file):
            file.stat()  # a mistyped name is best reported where it was typed

    # Imported late: no other command needs Qt, and Qt aborts if it lacks a system library.
    from ..system.qt_libraries import require_qt

    require_qt(needs_display=True)
    gc.disable()  # as the window will anyway, but loading it is quicker without
    from ..gui.process.launch import run_window

    raise typer.Exit(run_window(paths, patterns))
