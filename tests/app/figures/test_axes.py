import pytest

from tessellife.app.figures.axes import number_axis


@pytest.mark.parametrize(
    ("first", "last", "labels"),
    [
        (0, 0, ["0"]),
        (0, 3, ["0", "1", "2", "3"]),
        (95, 2300, ["500", "1,000", "1,500", "2,000"]),
        (0, 0.9, ["0", "0.2", "0.4", "0.6", "0.8", "1"]),
        (0, 0.012, ["0", "0.005", "0.01", "0.015"]),
        (0, 2e-15, ["0", "5e-16", "1e-15", "1.5e-15", "2e-15"]),
        (0, 3 * 10**320, ["0", "10³²⁰", "2 × 10³²⁰", "3 × 10³²⁰"]),
    ],
)
def test_ticks_are_round_for_counts_measures_and_numbers_beyond_any_float(first, last, labels):
    axis = number_axis(first, last, 0, 500, 100)
    assert list(axis.ticks.values()) == labels
    assert all(0 <= axis.place(tick) <= 500 for tick in axis.ticks)
