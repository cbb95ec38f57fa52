"""`tessellife search`, with a command for each search in the table."""

from collections.abc import Iterable
from typing import Any

import typer

from ..searches.presenter import Presenter
from ..searches.table import SEARCHES
from .search_options import command_for


def search_commands(searches: Iterable[type[Presenter[Any]]]) -> typer.Typer:
    def check_command(context: typer.Context) -> None:
        """Find what lives on a tiling: in soups, in small shapes, or under other rules."""
        if context.invoked_subcommand is None:
            *most, last = (each.kind.name for each in searches)
            context.fail(f"say what to search: {', '.join(most)} or {last}")

    commands = typer.Typer(callback=check_command, invoke_without_command=True)
    for each in searches:
        commands.command(each.kind.name, help=each.purpose)(command_for(each))
    return commands


search = search_commands(SEARCHES)
