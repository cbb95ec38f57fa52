"""docs/reference/papers.md shows what the claims give today."""

from pathlib import Path

import pytest

from tessellife.app.claims.context import ClaimContext
from tessellife.app.claims.table import chosen_claims, recompute

PAGE = Path(__file__).parents[3] / "docs" / "reference" / "papers.md"


def table(name):
    """The other cells of each row between two marks, by its claim."""
    text = PAGE.read_text("utf-8").partition(f"<!-- {name}: begin -->")[2]
    lines = text.partition(f"<!-- {name}: end -->")[0].replace("**", "").splitlines()
    rows = [line[2:-2].split(" | ") for line in lines if line.startswith("| ")]
    return {claim: tuple(cells) for claim, *cells in rows if claim != "Claim"}


def test_the_page_has_the_published_value_of_every_claim_and_no_other():
    published = {claim.statement: claim.published for _, claim in chosen_claims()}
    assert {claim: cells[0] for claim, cells in table("results").items()} == published


@pytest.mark.slow
def test_the_page_has_what_a_quick_run_measures():
    """The suite's one run of every claim, so it checks the progress too."""
    full, fractions = table("results"), []
    rows = list(recompute(chosen_claims(), ClaimContext(workers=1), fractions.append))
    assert len(fractions) > len(rows) and fractions == sorted(fractions) and fractions[-1] <= 1
    unlike_full = {
        claim.statement: (finding.measured, str(finding.verdict))
        for _, claim, finding in rows
        if finding != full[claim.statement][1:]
    }
    assert table("quick") == unlike_full
