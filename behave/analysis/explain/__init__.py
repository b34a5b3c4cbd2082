"""What drives a test's failures: which fill-in, template, group or edit."""

from behave.analysis.explain.explaining import explain_comparison, explain_run, explain_test
from behave.analysis.explain.finding import Condition, Finding

__all__ = ["Condition", "Finding", "explain_comparison", "explain_run", "explain_test"]
