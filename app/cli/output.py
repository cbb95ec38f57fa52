"""How commands print: results on stdout, and progress on stderr."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import Annotated, TypeAlias

import typer
from rich.console import Console
from rich.progress import Progress

ForceFlag: TypeAlias = Annotated[
    bool,
    typer.Option(
        "--force",
        help="Save over a file even if something in it would be lost.",
    ),
]
JsonFlag: TypeAlias = Annotated[bool, typer.Option("--json", help="Print the results as JSON.")]

QUIET_SECONDS = 0.5
"""Work that ends sooner shows no bar."""


def print_json(result: object) -> None:
    print(json.dumps(result, indent=2))


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print aligned columns, one line a row however narrow the terminal, so that grep works."""
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    for row in (headings, *rows):
        print("  ".join(map(str.ljust, row, widths)).rstrip())


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Show a progress bar on a terminal. Yields a function that takes the fraction done."""
    if not sys.stderr.isatty():
        yield lambda fraction: None
        return
    bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task(label, total=1)
    due = monotonic() + QUIET_SECONDS
    with ExitStack() as shown:

        def report(fraction: float) -> None:
            bar.update(task, completed=fraction)
            if not bar.live.is_started and monotonic() >= due:
                shown.enter_context(bar)

        yield report
