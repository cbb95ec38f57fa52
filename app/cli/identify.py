"""`tessellife identify`."""

from pathlib import Path
from typing import Annotated

import typer

from ...core.analysis.identify import GENERATIONS, identify
from ...core.analysis.records import verdict_record
from ...core.analysis.verdicts import Oscillator
from .output import JsonFlag, print_json, print_table, progress_bar
from .reading import Chosen, OtherRule, read_catalogue, read_pattern


def identify_file(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="The pattern to identify: a file, or an apgcode.")
    ],
    generations: Annotated[
        int,
        typer.Option(
            "--generations",
            "-g",
            min=1,
            metavar="N",
            help="About how many generations to watch the pattern for, at most.",
        ),
    ] = GENERATIONS,
    details: Annotated[
        bool, typer.Option("--details", help="Describe every object, even if there are several.")
    ] = False,
    rule: OtherRule = None,
    as_json: JsonFlag = False,
    chosen: Chosen = None,
) -> None:
    """Say what a pattern is, and list its objects."""
    pattern = read_pattern(file, rule, chosen)
    with progress_bar("Watching") as report:
        verdict = identify(pattern, read_catalogue(), generations=generations, progress=report)
    if as_json:
        setting = {"tiling": pattern.tiling.name, "rule": str(pattern.rule)}
        print_json(setting | verdict_record(verdict, with_details=True))
        return
    print(verdict)
    if isinstance(verdict, Oscillator):
        print(f"Rotor {verdict.rotor:,}, stator {verdict.stator:,}, heat {verdict.heat:,.2f}")
    if verdict.objects:
        rows = [
            (f"{each.count:,}", each.behaviour, each.class_name, each.identifier, each.remark)
            for each in verdict.objects
        ]
        print()
        print_table(("Count", "Behaviour", "Class", "Identifier", "Name"), rows)
    if details or len(verdict.objects) == 1:
        for each in verdict.objects:
            first, *others = each.details_in_words().items()
            print()
            print_table(first, others)
