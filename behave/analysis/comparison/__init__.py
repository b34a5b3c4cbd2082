"""Is this release worse than the last, and where?"""

from behave.analysis.comparison.deciding import compare_history, compare_runs
from behave.analysis.comparison.picking import changed_examples
from behave.analysis.comparison.rules import ALLOWANCES, Rules
from behave.analysis.comparison.types import (
    CapabilityComparison,
    Cause,
    Change,
    Comparison,
    Evidence,
    MetricChange,
    Obstacle,
    Pairs,
    Release,
    TestComparison,
)

__all__ = [
    "ALLOWANCES",
    "CapabilityComparison",
    "Cause",
    "Change",
    "Comparison",
    "Evidence",
    "MetricChange",
    "Obstacle",
    "Pairs",
    "Release",
    "Rules",
    "TestComparison",
    "changed_examples",
    "compare_history",
    "compare_runs",
]
