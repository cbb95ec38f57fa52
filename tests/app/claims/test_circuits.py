import pytest
from plain_stepper import PlainStepper
from specimens import from_library

from tessellife.app.claims import circuits as claims
from tessellife.app.claims.context import ClaimContext
from tessellife.app.claims.table import chosen_claims
from tessellife.patterns.catalogue import circuits

ROWS = {
    "NOT gate": circuits.NOT,
    "AND gate": circuits.AND,
    "OR gate": circuits.OR,
    "half adder": circuits.HALF_ADDER,
}


def verdict(text):
    ((_, claim),) = chosen_claims(text)
    return claim.check(ClaimContext()).verdict


@pytest.mark.parametrize("text", ROWS)
def test_a_circuit_agrees_until_an_input_is_sent_the_wrong_way(text, monkeypatch):
    assert verdict(text) == "agrees"
    circuit = ROWS[text]
    whole, port = circuit.start(), circuit.inputs["A"]
    damaged = circuit.start(A=False) | port.part_of(whole).turned(2)
    monkeypatch.setattr(circuits, "load", lambda path: damaged)
    assert verdict(text) == "differs"


def test_the_and_gate_does_not_pass_for_an_or_gate():
    finding = claims.has_truth_table(circuits.AND, lambda a, b: (a or b,), ClaimContext())
    assert finding.verdict == "differs"


@pytest.mark.parametrize(("a", "b"), [(False, True), (True, True)])
def test_the_half_adder_adds_without_the_engine_too(a, b):
    adder = circuits.HALF_ADDER
    stepper = PlainStepper(adder.start(A=a, B=b))
    for _ in range(adder.generations):
        stepper.step()
    total, carry = (
        any(p.i0 <= i <= p.i1 and p.j0 <= j <= p.j1 for i, j, _ in stepper.live)
        for p in adder.outputs.values()
    )
    assert total + 2 * carry == a + b


def test_debris_at_an_output_is_neither_0_nor_1():
    debris = from_library("pythagorean/period-4-oscillator-d").moved(26, -3)
    assert circuits.NOT.read(debris) == {"NOT A": None}


def test_an_oscillator_is_an_eater_only_if_a_spaceship_goes():
    assert claims.eats(from_library("pythagorean/eater-d"))
    assert not claims.eats(from_library("pythagorean/period-4-oscillator-d"))
    assert not claims.eats(from_library("pythagorean/and-gate"))
