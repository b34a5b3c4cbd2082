"""Expectations: what a test demands of a model's predictions."""

from behave.core.expectations.base import Expectation, as_expectation, load_expectation

__all__ = ["Expectation", "as_expectation", "load_expectation"]
