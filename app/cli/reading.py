"""How commands read the pattern file that they are given, and the user's library."""

import os
import re
import sys
import warnings
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from ...core import Pattern
from ...patterns.catalogue.names import LibraryCatalogue
from ...patterns.choices import read_chosen
from ...patterns.errors import PatternWarning
from ...patterns.files import is_typed_pattern, load_and_warn, with_rule_beside
from ...patterns.formats.format import Contents
from ..system.home import own_library
from .output import progress_bar

OtherRule: TypeAlias = Annotated[
    str | None,
    typer.Option("--rule", "-r", metavar="RULE", help="A rule to use in place of the file's."),
]
Chosen: TypeAlias = Annotated[
    str | None,
    typer.Option(
        "--choose",
        metavar="N",
        help="Which pattern to take from a file of several: a number or a title that "
        "'contents' lists.",
    ),
]


def read_file(file: Path, chosen: str | None = None) -> Contents:
    """Read a file under a progress bar. `chosen` is the number or title of one of its patterns."""
    choice = int(chosen) if chosen and re.fullmatch("[0-9]{1,9}", chosen) else chosen
    with progress_bar("Reading") as report:
        if not is_typed_pattern(file):
            return load_and_warn(file, report, choice=choice)
        contents = read_chosen(os.fsencode(file), report, choice)
    for clause in contents.cautions:
        warnings.warn(clause, PatternWarning, stacklevel=2)
    return contents


def read_pattern(file: Path, rule: str | None = None, chosen: str | None = None) -> Pattern:
    """Read a file's pattern, under another rule if one is given."""
    pattern = read_file(file, chosen).pattern
    return pattern if rule is None else with_rule_beside(pattern, rule, file)


def read_catalogue() -> LibraryCatalogue:
    """The names of known objects. A damaged file among the user's own is named on stderr."""
    own = own_library()
    for notice in own.set_damaged_aside():
        print(notice, file=sys.stderr)
    return own.catalogue()
