"""Asking a masked language model which words fit a sentence."""

from behave.generate.masked_lm.display import Suggestions
from behave.generate.masked_lm.model import MaskedLM
from behave.generate.masked_lm.search import rank_replacements, suggest_words

__all__ = ["MaskedLM", "Suggestions", "rank_replacements", "suggest_words"]
