"""`tessellife install-desktop`."""

import sys
from typing import Annotated

import typer

from ..system import desktop


def install_desktop(
    remove: Annotated[
        bool,
        typer.Option(
            "--remove", help="Take Tessellife out of the menu, and give up its file types."
        ),
    ] = False,
) -> None:
    """Add Tessellife to your Linux menu, and open .tlife, .rle and .tiling files in it."""
    if remove:
        warnings = desktop.remove()
        print("Tessellife is no longer in your menu.")
    else:
        warnings = desktop.install()
        print(f"Tessellife is in your menu: {desktop.entry_path()}")
        if not warnings:
            print(".tlife, .rle and .tiling files now open in it.")
        print("To undo this, run the same command with --remove.")
    for warning in warnings:
        print("tessellife:", warning, file=sys.stderr)
