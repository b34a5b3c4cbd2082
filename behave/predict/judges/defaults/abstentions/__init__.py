"""Sentences that claim nothing: those that decline, that miss the evidence, or that are only polite.

A sentence that is wrongly taken for one of them hides a claim from every judge. So each kind has sure
patterns, which all judges use, and looser ones, which only `refuses` does.
"""

from behave.predict.judges.defaults.abstentions.claiming import claims, is_abstention

__all__ = ["claims", "is_abstention"]
