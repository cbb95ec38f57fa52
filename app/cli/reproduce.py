"""`tessellife reproduce`."""

from collections import Counter
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from ...core.wording import counted
from ..searches.presenter import check_at_most_one
from .output import JsonFlag, print_json
from .search import Workers
from .stopping import Stoppable

if TYPE_CHECKING:
    from ..claims.table import ClaimRow


def reproduce(
    only: Annotated[
        str,
        typer.Option(
            metavar="TEXT",
            show_default=False,
            help="Check only the claims whose source or statement has this text.",
        ),
    ] = "",
    full: Annotated[
        bool,
        typer.Option(
            "--full",
            help="Use the full samples, such as 300,000 soups on each Penrose tiling, and not "
            "the quick ones.",
        ),
    ] = False,
    workers: Workers = None,
    as_json: JsonFlag = False,
    as_markdown: Annotated[
        bool, typer.Option("--markdown", help="Print the results as Markdown tables.")
    ] = False,
) -> None:
    """Recompute published claims, and say whether each agrees, differs or was not found."""
    check_at_most_one({"--json": as_json, "--markdown": as_markdown})
    from ..claims.context import ClaimContext  # loads numba
    from ..claims.table import chosen_claims, recompute

    claims, run = chosen_claims(only), Stoppable()
    rows: list[ClaimRow] = []
    with run.running("Claims") as report:
        for row in recompute(claims, ClaimContext(full, workers), report):
            rows.append(row)
    if as_json:
        print_json([_record(row) for row in rows])
    else:
        (_print_markdown if as_markdown else _print_plainly)(rows)
        print(_summary(rows, full))
    run.exit_if_stopped(f"Stopped after {len(rows)} of {counted(len(claims), 'claim')}.")


def _record(row: "ClaimRow") -> dict[str, str]:
    """A claim and its verdict as plain values, for --json."""
    return {
        "source": row.source,
        "claim": row.claim.statement,
        "published": row.claim.published,
        "measured": row.finding.measured,
        "verdict": row.finding.verdict,
    }


def _print_plainly(rows: list["ClaimRow"]) -> None:
    for source, own in groupby(rows, lambda row: row.source):
        print(source, end="\n\n")
        for _, claim, finding in own:
            print(f"{finding.verdict:11}{claim.statement}")
            print(f"{'':11}  published: {claim.published}")
            print(f"{'':11}  measured:  {finding.measured}")
        print()


def _print_markdown(rows: list["ClaimRow"]) -> None:
    for source, own in groupby(rows, lambda row: row.source):
        print(f"### {source}\n\n| Claim | Published | Measured | Verdict |\n|---|---|---|---|")
        for _, claim, (measured, verdict) in own:
            marked = verdict if verdict == "agrees" else f"**{verdict}**"
            print(f"| {claim.statement} | {claim.published} | {measured} | {marked} |")
        print()


def _summary(rows: list["ClaimRow"], full: bool) -> str:
    """The last line of the report, which counts the claims by verdict."""
    verdicts = Counter(str(row.finding.verdict) for row in rows)
    tally = ", ".join(f"{word}: {verdicts[word]}" for word in ("agrees", "differs", "not found"))
    return f"{counted(len(rows), 'claim')} at {'full' if full else 'quick'} size ({tally})"
