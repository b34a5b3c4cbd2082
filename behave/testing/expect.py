"""`Expect`: the ways to say what a test demands."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from behave.core.aggregation import ALL, ALL_EXCEPT_FIRST, aggregate, as_aggregation
from behave.core.cases import Cases
from behave.core.errors import PredictionError
from behave.core.expectations import Expectation
from behave.core.expectations.budget import AtLeast, AtMost
from behave.core.expectations.changes import Invariant, Monotonic
from behave.core.expectations.combinators import Both, Combined, Either, Slice
from behave.core.expectations.draws import InDraws
from behave.core.expectations.functions import UserFunction
from behave.core.expectations.labels import Equal, NoneOf, OneOf
from behave.core.verdicts import Status, Verdicts
from behave.kinds.number import Between, CloseTo
from behave.kinds.ranking import InTopK, Outranks, TopKOverlap
from behave.testing.expect_written import ExpectWritten

_Function = Callable[..., Any]


class Expect(ExpectWritten):
    """Says what a test demands of an answer. Pass what a method returns as a test's `expect`.

    You can also write a function of your own, and wrap it with `single`, `pairwise`, `testcase` or `test`. It
    returns True or a number above zero to pass, False or any other number to fail (the lower, the worse), or
    None to skip. `(result, reason)` says why. If it raises, or returns NaN, the case is an error. Its `conf`
    holds the input's scores, which a class name indexes too.

    Examples:
        >>> from behave import MFT, Expect
        >>> def bot(questions):
        ...     return ["You have 30 days to send it back." for question in questions]
        >>> def verdicts(expect):
        ...     return MFT(["Can I return it?"], expect, name="returns").run(bot).verdicts("returns")
        >>> verdicts(Expect.contains(all=["30 days"]))
        ['passed']
        >>> verdicts(Expect.single(lambda x, pred, conf, label, meta: pred.startswith("Yes")))
        ['failed']
    """

    @staticmethod
    def eq(val: Any = None) -> Expectation:
        """The answer must be the expected one. This is the default of `MFT`.

        Args:
            val: the expected answer; by default the case's own label.
        """
        return Equal(val)

    @staticmethod
    def inv(tolerance: float = 0, *, ignore: Sequence[str] = ()) -> Expectation:
        """A variant must get the original's answer. This is the default of `INV`.

        Args:
            tolerance: a changed label passes if the original label's probability moved by at most this.
            ignore: for JSON answers, the paths at which they may differ.
        """
        return Invariant(tolerance, ignore)

    one_of = OneOf
    none_of = NoneOf
    monotonic = Monotonic
    close_to = CloseTo
    between = Between
    at_most = AtMost
    at_least = AtLeast
    draws = InDraws
    in_top_k = InTopK
    outranks = Outranks
    top_k_overlap = TopKOverlap

    @staticmethod
    def single(fn: _Function) -> Expectation:
        """Judge each input with your own function.

        Args:
            fn: called as `fn(x, pred, conf, label, meta)`.
        """
        return UserFunction("single", fn)

    @staticmethod
    def pairwise(fn: _Function) -> Expectation:
        """Judge each input against its case's first, with your own function.

        Args:
            fn: called as `fn(orig_pred, pred, orig_conf, conf, label, meta)`.
        """
        return UserFunction("pairwise", fn)

    @staticmethod
    def testcase(fn: _Function) -> Expectation:
        """Judge a whole case with your own function.

        Args:
            fn: called as `fn(xs, preds, confs, labels, meta)`. It returns a result for each input, or one for
                all.
        """
        return UserFunction("testcase", fn)

    @staticmethod
    def test(fn: _Function) -> Expectation:
        """Judge a whole test with your own function.

        Args:
            fn: called as `fn(data, preds, confs, labels, meta)`. It returns the results of each case that was
                run.
        """
        return UserFunction("test", fn)

    @staticmethod
    def wrap_slice(expect_fn: Any, slice_fn: Any, agg_fn: Any = ALL) -> Expectation:
        """Judge only the cases that meet another expectation, and skip the rest.

        Args:
            expect_fn: the expectation for the cases that are kept.
            slice_fn: that other expectation.
            agg_fn: which inputs of a case must meet `slice_fn`: "all", "all_except_first", or a function.
        """
        return Slice(expect_fn, slice_fn, agg_fn)

    @staticmethod
    def slice_single(expect_fn: Any, slice_fn: _Function, agg_fn: Any = ALL) -> Expectation:
        """Judge only the cases whose inputs meet a condition, and skip the rest.

        Args:
            expect_fn: the expectation for the cases that are kept.
            slice_fn: called as `slice_fn(x, pred, conf, label, meta)`.
            agg_fn: which inputs of a case must meet `slice_fn`: "all", "all_except_first", or a function.
        """
        return Slice(expect_fn, Expect.single(slice_fn), agg_fn)

    @staticmethod
    def slice_testcase(expect_fn: Any, slice_fn: _Function, agg_fn: Any = ALL) -> Expectation:
        """Judge only the cases that meet a condition as a whole, and skip the rest.

        Args:
            expect_fn: the expectation for the cases that are kept.
            slice_fn: called as `slice_fn(xs, preds, confs, labels, meta)`.
            agg_fn: which inputs of a case must meet `slice_fn`: "all", "all_except_first", or a function.
        """
        return Slice(expect_fn, Expect.testcase(slice_fn), agg_fn)

    @staticmethod
    def slice_pairwise(expect_fn: Any, slice_fn: _Function, agg_fn: Any = ALL_EXCEPT_FIRST) -> Expectation:
        """Judge only the cases whose variants meet a condition, and skip the rest.

        Args:
            expect_fn: the expectation for the cases that are kept.
            slice_fn: called as `slice_fn(orig_pred, pred, orig_conf, conf, label, meta)`.
            agg_fn: which inputs of a case must meet `slice_fn`: "all", "all_except_first", or a function.
        """
        return Slice(expect_fn, Expect.pairwise(slice_fn), agg_fn)

    @staticmethod
    def slice_orig(expect_fn: Any, slice_fn: _Function, agg_fn: Any = ALL) -> Expectation:
        """Judge only the cases whose original meets a condition, and skip the rest.

        Args:
            expect_fn: the expectation for the cases that are kept.
            slice_fn: called as `slice_fn(orig_pred, orig_conf)`.
            agg_fn: which inputs of a case must meet `slice_fn`: "all", "all_except_first", or a function.
        """
        return Slice(expect_fn, UserFunction("original", slice_fn), agg_fn)

    @staticmethod
    def combine(
        expect_fn1: Any, expect_fn2: Any, combine_fn: _Function, ignore_none: bool = True
    ) -> Expectation:
        """Make one result for each input out of the results of two expectations.

        Args:
            expect_fn1: one expectation.
            expect_fn2: the other.
            combine_fn: called as `combine_fn(result1, result2)`.
            ignore_none: where one of the two skips an input, the other's result stands.
        """
        return Combined(expect_fn1, expect_fn2, combine_fn, ignore_none)

    @staticmethod
    def combine_and(expect_fn1: Any, expect_fn2: Any) -> Expectation:
        """An input must meet both expectations.

        Args:
            expect_fn1: one expectation.
            expect_fn2: the other.
        """
        return Both(expect_fn1, expect_fn2)

    @staticmethod
    def combine_or(expect_fn1: Any, expect_fn2: Any) -> Expectation:
        """An input must meet at least one of two expectations.

        Args:
            expect_fn1: one expectation.
            expect_fn2: the other.
        """
        return Either(expect_fn1, expect_fn2)

    @staticmethod
    def all(ignore_first: bool = False) -> _Function:
        """An `agg_fn` under which a case passes only if all its inputs do.

        Args:
            ignore_first: leave out the first input, which is the original.
        """

        def passes(results: Any) -> bool | None:
            return Expect.aggregate_testcase(results, passes)

        passes.aggregation = ALL_EXCEPT_FIRST if ignore_first else ALL  # type: ignore[attr-defined]
        return passes

    @staticmethod
    def aggregate(data: Iterable[Any], agg_fn: Any = ALL) -> np.ndarray[Any, Any]:
        """For each case: True if it passes, False if it fails, and None if it is skipped.

        Args:
            data: for each case, the results of its inputs.
            agg_fn: which inputs of a case must pass: "all", "all_except_first", or a function of their
                results.
        """
        per_case = [[None] if results is None or not len(results) else list(results) for results in data]
        cases = Cases.build(per_case)
        verdicts = aggregate(cases, Verdicts.from_scores(cases.inputs), as_aggregation(agg_fn))
        for reason, _ in verdicts.reason_counts(Status.ERROR):
            raise PredictionError(f"These results cannot be aggregated: {reason}.")
        return np.array([None if score is None else score > 0 for score in verdicts.to_scores()])

    @staticmethod
    def aggregate_testcase(expect_results: Any, agg_fn: Any = ALL) -> bool | None:
        """`aggregate` for one case.

        Args:
            expect_results: the results of its inputs.
            agg_fn: which inputs of a case must pass: "all", "all_except_first", or a function of their
                results.
        """
        (passed,) = Expect.aggregate([expect_results], agg_fn).tolist()
        return None if passed is None else bool(passed)
