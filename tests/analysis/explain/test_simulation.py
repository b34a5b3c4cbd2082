"""The benchmark's trials, fewer of each."""

import pytest

from benchmarks import explain_simulation as simulation


@pytest.mark.parametrize("name", simulation.PLANTED)
def test_a_planted_cause_is_named_first(name):
    named, _ = simulation.measure(simulation.PLANTED[name], 40 if name == "MFT, one fill-in" else 8)
    assert named >= simulation.LEAST_NAMED


@pytest.mark.parametrize("name", simulation.RANDOM)
def test_random_failures_are_given_no_cause(name):
    _, false = simulation.measure(simulation.RANDOM[name], 60 if name.startswith("MFT") else 20)
    assert false <= simulation.MOST_FALSE
