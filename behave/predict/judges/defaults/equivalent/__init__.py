"""Whether an answer means what one of the references does.

The answer's names and numbers are first written as the reference writes them, so that the rules compare like
with like.
"""

from behave.predict.judges.defaults.equivalent.verdict import WEIGHTS, judge

__all__ = ["WEIGHTS", "judge"]
