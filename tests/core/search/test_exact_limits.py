"""An exact search keeps to its time and its memory, and can be stopped, while it builds."""

import pickle
from itertools import count
from types import SimpleNamespace

import pytest
from brute_force import LIFE, ask, keys, rule_of

from tessellife.core import TessellifeError
from tessellife.core.search import workers
from tessellife.core.search.exact import attempts, centres, encoding, formula, solver
from tessellife.core.search.exact.question import Question
from tessellife.core.search.exact.regions import region_of

LARGE = {"box": (100, 100), "cells": 3000}


@pytest.fixture
def formulas(monkeypatch):
    """Each formula that is begun."""
    begun, begin = [], formula.Formula.__init__
    monkeypatch.setattr(formula.Formula, "__init__", lambda *n: (begin(*n), begun.append(n[0]))[0])
    return begun


def test_time_can_run_out_while_the_formula_is_built(formulas, monkeypatch):
    """Each look at the clock takes a second."""
    clock = count(attempts.time.time())
    monkeypatch.setattr(attempts, "time", SimpleNamespace(time=lambda: next(clock)))
    assert ask(LIFE, seconds=500, **LARGE).outcome == "undecided"
    assert 1 < formulas[0].size < 50_000


def test_progress_can_stop_the_search_while_the_formula_is_built(formulas, monkeypatch):
    def stop(answer):
        if formulas and formulas[0].size > 1000:
            raise KeyboardInterrupt

    monkeypatch.setattr(workers, "_SECONDS_A_REPORT", 0)
    with pytest.raises(KeyboardInterrupt):
        ask(LIFE, progress=stop, **LARGE)
    assert formulas[0].size < 2000


def test_a_search_stopped_while_it_lists_its_other_centres_can_be_resumed(monkeypatch):
    conditions, usable = {"box": (4, 4), "symmetry": "2-fold", "every": True}, centres._usable
    whole, judged, stopped = ask(LIFE, **conditions), [], []

    def stop(answer):
        if judged:
            stopped.append(answer)
            raise KeyboardInterrupt

    monkeypatch.setattr(workers, "_SECONDS_A_REPORT", 0)
    monkeypatch.setattr(centres, "_usable", lambda *given: judged.append(given) or usable(*given))
    with pytest.raises(KeyboardInterrupt):
        ask(LIFE, progress=stop, **conditions)
    assert len(judged) == 1 and not stopped[0].is_complete
    assert keys(ask(LIFE, resume=stopped[0], **conditions)) == keys(whole)


def test_time_can_run_out_while_the_other_centres_are_listed(monkeypatch):
    conditions = {"box": (4, 4), "symmetry": "2-fold", "every": True}
    whole = ask(LIFE, **conditions)
    with monkeypatch.context() as patch:
        patch.setattr(centres, "time", SimpleNamespace(time=lambda: 1e99), raising=False)
        part = ask(LIFE, **conditions)
    assert not part.is_complete and 0 < len(part.finds) < len(whole.finds)
    assert keys(ask(LIFE, resume=part, **conditions)) == keys(whole)


def test_a_high_count_takes_few_clauses_a_tile():
    def size(**conditions):
        question = Question(rule=LIFE, box=(30, 30), **conditions)
        return encoding.Encoding(question, region_of(question)).formula.size

    assert size(cells=300) - size() < 20 * 30**2


@pytest.mark.parametrize(
    "conditions",
    [
        {"cells": 6, "every": True},
        {"most_cells": 5, "every": True},
        {"ever_alive": 7, "every": True},
        {"period": 2, "smallest": True},
    ],
)
def test_counting_in_binary_finds_what_counting_in_unary_does(conditions, monkeypatch):
    expected = keys(ask(LIFE, box=(4, 4), **conditions))
    monkeypatch.setattr(encoding, "_MOST_UNARY", 0)
    assert expected and keys(ask(LIFE, box=(4, 4), **conditions)) == expected


def test_the_short_slices_of_a_large_formula_give_the_same_answers(monkeypatch):
    expected = keys(ask(LIFE, 2, box=(4, 4), every=True))
    for name in ("_CLAUSES_FOR_A_WHOLE_SLICE", "_MOST_CLAUSES_SIMPLIFIED", "_CLAUSES_A_BATCH"):
        monkeypatch.setattr(solver, name, 50)
    assert expected and keys(ask(LIFE, 2, box=(4, 4), every=True)) == expected


def test_a_formula_that_outgrows_the_memory_limit_is_given_up(formulas, monkeypatch):
    monkeypatch.setattr(formula, "MOST_CLAUSES", 1000)
    with pytest.raises(TessellifeError, match="over 1,000 clauses") as caught:
        ask(LIFE, **LARGE)
    assert formulas[0].size < 2000
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(
        caught.value
    )  # as a worker sends it


def test_a_wide_range_in_a_large_region_is_refused_before_anything_is_built(formulas):
    with pytest.raises(TessellifeError, match="fit in 2 GB"):
        ask(rule_of("square", "R5,C0,M1,S34..58,B34..45,NM"), box=(100, 100))
    assert not formulas
