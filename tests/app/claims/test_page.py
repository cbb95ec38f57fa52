"""docs/reference/papers.md shows what the claims give today."""

from pathlib import Path

import pytest

from tessellife.app.claims.context import ClaimContext
from tessellife.app.claims.table import chosen_claims, recompute

PAGE = Path(__file__).parents[3] / "docs" / "reference" / "papers.md"


def results():
    """The published value, the measurement and the verdict in each row of the page, by claim."""
    text = PAGE.read_text("utf-8").partition("<!-- results: begin -->")[2]
    lines = text.partition("<!-- results: end -->")[0].replace("**", "").splitlines()
    rows = [line[2:-2].split(" | ") for line in lines if line.startswith("| ")]
    return {claim: tuple(cells) for claim, *cells in rows if claim != "Claim"}


class QuickRun(ClaimContext):
    """A quick run that counts how often its size is asked, also through a result that it reuses."""

    def __init__(self):
        super().__init__(workers=1)
        self.asked, self._asked_by = 0, {}

    @property
    def full(self):
        self.asked += 1
        return False

    @full.setter
    def full(self, value):
        assert not value

    def once(self, key, work):
        before = self.asked
        result = super().once(key, work)
        self.asked += self._asked_by.setdefault(key, self.asked - before)
        return result


def test_the_page_has_the_published_value_of_every_claim_and_no_other():
    published = {claim.statement: claim.published for _, claim in chosen_claims()}
    assert {claim: cells[0] for claim, cells in results().items()} == published


@pytest.mark.slow
def test_a_quick_run_gives_the_pages_verdicts_and_its_measurements_that_need_no_sample():
    """The suite's one run of every claim, so it checks the progress too."""
    page, run, fractions = results(), QuickRun(), []
    verdicts, unsampled = {}, {}
    for _, claim, finding in recompute(chosen_claims(), run, fractions.append):
        verdicts[claim.statement] = finding.verdict
        if not run.asked:
            unsampled[claim.statement] = finding.measured
        run.asked = 0
    assert verdicts == {claim: cells[2] for claim, cells in page.items()}
    assert unsampled and unsampled == {claim: page[claim][1] for claim in unsampled}
    assert len(fractions) > len(page) and fractions == sorted(fractions) and fractions[-1] <= 1
