"""Whether an answer claims only what its context does.

The context is first rewritten as sentences that can each be read alone, whatever its layout. Rules then look
for what NLI models overlook, and the model reads each claim beside the few sentences that have its words.
"""

from behave.predict.judges.defaults.grounded.entailment import WEIGHTS
from behave.predict.judges.defaults.grounded.verdict import judge

__all__ = ["WEIGHTS", "judge"]
