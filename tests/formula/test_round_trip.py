"""A quick sample of the round trip: random formulas through TeX and the whole converter."""

import pytest
from round_trip.compare import spelling
from round_trip.setups import SETUPS
from round_trip.trip import body, cases, judge

COUNT = 60


@pytest.mark.parametrize("name", SETUPS)
def test_random_formulas_come_back(typeset, name):
    setup, formulas = SETUPS[name], cases(f"test {name}", COUNT)
    pdf = typeset(body(formulas), setup.preamble, setup.engine)
    wrong = [(outcome.case.latex, outcome.found) for outcome in judge(formulas, pdf, setup) if not outcome.right]
    # One in a hundred may be wrong, which in a sample this small can be one.
    assert len(wrong) <= 1, wrong


@pytest.mark.parametrize(
    ("one", "other"),
    [("x_i^2", "x_{i^2}"), (r"\mathrm{d}", "d"), (r"\hat{x}y", r"\hat{xy}"), (r"\frac{a}{bc}", r"\frac{ab}{c}")],
)
def test_the_comparison_tells_different_formulas_apart(one, other):
    assert spelling(one) != spelling(other)
