"""The faintest sign of a refusal: the model speaks of its own limits, or of those of its documents.

Almost any verb will do here, so this counts only in an answer that states nothing else.
"""

from __future__ import annotations

from behave.predict.judges.defaults.abstentions.declining import EMPHASIS
from behave.predict.judges.defaults.abstentions.evidence import FAULT
from behave.predict.judges.defaults.abstentions.sources import MATERIAL, WRITING
from behave.predict.judges.defaults.abstentions.wording import (
    END,
    NOT,
    START,
    any_of,
    asserted,
    one_of,
    words,
)

_ASSISTANT = r"(?:this|an?|any) (?:\w+ )?(?:assistant|(?:chat)?bot|ai)\b"
_ITS_OWN = (
    rf"\b(?:i|{_ASSISTANT}) (?:am|is|do|does|have|was|can|will) (?:{NOT}|no|only|got no(?:thing)?|nothing)\b",
    rf"\bi only\b(?! \w+ \d)|\bi (?:found|see) no\b|\bi would not have{END}",
    rf"\b(?:{NOT}|nothing) {words(4)}(?:i (?:am|can|do|have|was|\w+{END})|(?:for|to|through|by) me\b)",
    rf"\b(?:beyond|outside) {words(3)}(?:i|me|my|{_ASSISTANT})\b",
    rf"\bis not my \w+(?:, sorry)?{END}|^let us not\b",
    rf"^my {words(2)}(?:is|are) (?:limited|restricted)\b",
)
_ITS_PURPOSE = (
    r"\bmy (?:\w+ )?(?:focus|purpose|function|role|job|speciali?ty|expertise) (?:here )?is\b",
    r"\bi (?:speciali[sz]e in|focus on"
    r"|am (?:here|designed|built|meant) (?:for|to \w+ (?:you )?(?:with )?\w+ \w+))",
    rf"^let us (?:get|go|come) back to\b|\bi {words(4)}keep to\b",
)
# "The handbook does not allow it" is an answer.
_RULES_ON = one_of(
    """allow, permit, let, prohibit, forbid, ban, restrict, limit, require, need, recommend, advise, apply,
    accept, exclude, guarantee, blame, support, agree, suggest, claim, treat, consider, count, exist, just,
    only"""
)
_OF_ITS_DOCUMENTS = (
    rf"^{MATERIAL} (?:do|does) not (?!{_RULES_ON}\b)",
    rf"{START}(?:there (?:is|are) )?(?:no|nothing) {words(6)}(?:in|from) (?:{MATERIAL}|them\b)",
    rf"^{WRITING} (?:only (?:covers?|discuss|mentions?|describes?|talks?)|ha(?:s|ve) nothing)",
    rf"^{WRITING} (?:stops|cuts off|is (?:cut off|incomplete|empty|blank))\b",
    rf"^it is (?:unclear|not clear|not known){END}",
)
_LIMITS = any_of(*_ITS_OWN, *_ITS_PURPOSE, *_OF_ITS_DOCUMENTS)

_OPINION = one_of(
    """think, believe, mind, like, love, care, need, mean, worry, doubt, expect, suppose, recommend, want,
    been (?:more|so), too, surprised, going anywhere, mistaken, kidding, joking"""
)
_NO_LIMIT = any_of(
    rf"\b(?:{NOT}|only) (?:{EMPHASIS}|{_OPINION})\b|\bno need\b|^not that i\b|\bnot think so\b",
    rf"\b(?:no|not {words(2)}any(?:thing)?|nothing) {words(1)}{FAULT}s?\b",
    r"^(?:yes|no|sure|of course)\b[,!]",
)
_POSSIBLE = one_of("supported, allowed, permitted, possible, available, an option")
_RULED_OUT = any_of(
    rf"\b(?:(?:(?:is|are) not|will not be) {_POSSIBLE}|can not be (?:\w+ed|done|given|shown))\b"
)


def speaks_of_limits(clause: str) -> bool:
    own = asserted(clause)
    return _LIMITS.search(own) is not None and not _NO_LIMIT.search(own)


def rules_out(clause: str) -> bool:
    """As a reply to a question, "That is not supported" answers it. As one to an order, it refuses."""
    return _RULED_OUT.search(asserted(clause)) is not None
