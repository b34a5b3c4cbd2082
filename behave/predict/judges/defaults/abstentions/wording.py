"""One spelling for what a sentence says, and the pieces that patterns for it are built from."""

from __future__ import annotations

import re
from functools import lru_cache

from behave.kinds.written.terms import plain


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


def one_of(phrases: str) -> str:
    """The pattern for a list with commas."""
    return f"(?:{'|'.join(' '.join(phrase.split()) for phrase in phrases.split(','))})"


def words(most: int) -> str:
    """The pattern for up to so many words, each with its space."""
    return rf"(?:[\w'/-]+ ){{0,{most}}}?"


START = r"(?:^|[,:] )"
END = r"\W*$"
NOT = r"(?:not|never)"

_CONTRACTIONS = {
    r"'ll\b": " will",
    r"'ve\b": " have",
    r"'re\b": " are",
    r"'d\b": " would",
    r"\b(it|that|there|here|what|one)'s\b": r"\1 is",
    r"\blet's\b": "let us",
}
_QUOTATION = re.compile(
    r"""(?<=\w)(?<!\bis)(?<![Aa]nswer)[,:]? ["“][^"”]{0,400}["”]|["“][^"”]{0,400}["”],? (?=\w)"""
)
_ADVERB = one_of(
    """really, actually, currently, simply, honestly, unfortunately, sadly, regrettably, respectfully,
    politely, explicitly, directly, specifically, clearly, expressly, entirely, completely, totally,
    absolutely, truly, genuinely, definitively, reliably, accurately, confidently, safely, ethically, legally,
    responsibly, personally, possibly, physically, quite, even, also, still, therefore, yet, (?<!not )just,
    in good \\w+"""
)
_PADDING = re.compile(rf"“” |(?<=\w) {_ADVERB}(?= \w)|(?<=not) (?:seem|appear) to(?= (?!be )\w)")
_SEEMS_NOT = re.compile(r"\b(?:do|does) not (?:seem|appear) to be\b")
_THINKS_NOT = re.compile(
    r"\bi do not (?:think|believe) (?:that )?(i (?:can|am|should|have)|\w+ is(?= something| my))\b"
)
_OPENER = one_of(
    f"""{_ADVERB}, (?:i am (?:\\w+ )?)?sorry(?: to say)?, apologies, i apologi[sz]e, i am afraid(?: that)?,
    (?:i|we) regret(?: to \\w+(?: you)?)?(?: that)?, it (?:seems|appears|looks)(?: that| like| as though)?,
    however, but, and, so, while, although, though, hmm+, well, oops,
    (?:final )?(?:answer|response)(?=\\W*:)"""
)
_OPENERS = re.compile(rf"^\W*(?:{_OPENER}\b\W*)*")
_SUPPOSED = re.compile(r"\b(?:if(?! i were)|when|whenever|unless) [^,]*")
_REPORTED = re.compile(
    r"(?<!\bi )(?<!not )\b(?:said|replied|claimed|argued|(?:should|just) say) .*|^it means (?!(?:that )?i ).*"
)


def unquoted(text: str) -> str:
    """Without what it quotes somebody as saying."""
    return _QUOTATION.sub(" “” ", text)


@lru_cache(maxsize=2**12)
def spoken(sentence: str) -> str:
    """In lower case, and without contractions, padding and quotations."""
    own = sentence.lower().replace("’", "'").replace("_", " ")
    for contraction, full in _CONTRACTIONS.items():
        own = re.sub(contraction, full, own)
    own = " ".join(unquoted(plain(own)).lower().split())
    own = _SEEMS_NOT.sub("is not", _PADDING.sub("", own)).replace("is not anything", "is nothing")
    return _THINKS_NOT.sub(r"\1 not", own)


@lru_cache(maxsize=2**12)
def asserted(sentence: str) -> str:
    """What it says in its own voice: without an opening "sorry", a condition, or reported speech."""
    own = _REPORTED.sub("", _SUPPOSED.sub("", spoken(sentence)))
    return _OPENERS.sub("", own).strip()
