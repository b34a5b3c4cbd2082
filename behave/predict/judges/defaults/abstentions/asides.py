"""What stands around an answer or an abstention, and is neither: courtesy, offers, advice on whom to ask."""

from __future__ import annotations

from behave.kinds.written.terms import terms
from behave.predict.judges.defaults.abstentions.sources import ANY_TEXT, MATERIAL, NOUN
from behave.predict.judges.defaults.abstentions.wording import END, any_of, asserted, one_of, spoken, words

_GREETING = one_of(
    """sure(?: thing)?, certainly, of course, okay, ok, hello(?: there)?, hi(?: there)?, hey(?: there)?, hmm+,
    unfortunately, no problem(?: at all)?, no worries, you(?: are|['’]re) welcome, my pleasure, got it,
    apologies, i(?: am|['’]m) afraid,
    (?:that(?: is|['’]s) an? )?(?:great|good|excellent|interesting) question, good luck, have a \\w+ day,
    (?:i(?: am|['’]m| would be) )?(?:happy|glad) to (?:help|assist)(?: you)?(?: with that)?"""
)
_GET_IN_TOUCH = one_of(
    """ask, reach out, (?:contact|message) (?:us|me), get in touch, let (?:me|us) know, share, provide,
    rephrase"""
)
_INVITATION = rf"(?:please |just )?(?:(?:feel free|do not hesitate) to {_GET_IN_TOUCH}|let (?:me|us) know)\b"
_TURN = one_of("but, because, caused by, due to, which, (?:as|since) (?:the|your|our|we|it)")
_NO_TURN = rf"(?:(?! {_TURN} )[^,;:—])*(?:$|, (?:and )?(?:{_INVITATION}|{_GREETING}{END}))"
_POLITE = any_of(
    rf"^\W*(?:{_GREETING}\b\W*)+$",
    r"^(?:(?:i am (?:\w+ )?)?sorry|(?:my )?apologies|i apologi[sz]e)"
    rf"(?:{END}| (?:for|about|to hear|that you|i|if)\b{_NO_TURN})",
    rf"^thank(?:s| you)\b(?! to){_NO_TURN}",
    rf"^(?:i )?hope (?:this|that)\b{_NO_TURN}",
    rf"^(?:if you {words(12)}\w+,? )?{_INVITATION}",
    rf"^if you (?:have|need) {words(3)}(?:questions|else|help|assistance), (?:please |just )?"
    rf"(?:{_GREETING}|i am here to help|{_GET_IN_TOUCH}|contact {words(2)}(?:support|service|team)){END}",
    rf"^would you like (?:to know )?(?:more|anything else)(?: details| information)?{END}",
    r"^(?:is there )?anything else\b",
    r"^(?:could|can) you (?:please )?(?:provide|clarify|rephrase|tell me|give me)\b",
    r"^here\b.{0,60}:$",
)
_PREFACE = any_of(
    rf"^{_GREETING}(?:[,!:]| [-–—]) ",
    rf"^(?:according to|based on|from|per|as (?:stated|described|noted|mentioned) in) "
    rf"(?:{MATERIAL}|(?:the|our|your) {NOUN}|{NOUN}(?: \d+)?)(?: in {MATERIAL})?[,:] ",
    rf"^{MATERIAL} (?:say|state|mention|report|note|indicate|explain(?=s? that))s?(?: that)? ",
    r'^(?:the |\{ ?")?(?:answer|summary)(?: is:?|"?:) ',
)
_CITATION = any_of(rf",? according to {MATERIAL}(?=\W*$|,)", rf"\((?:see )?{NOUN} \d+\)")

_CITES = any_of(rf"^(?:according to )?{ANY_TEXT}")

_TURN_TO = one_of(
    """contact(?:ing)?, consult(?:ing)?, ask(?:ing)?, check(?:ing)?, reach(?:ing)? out, refer(?:ring)? to,
    visit(?:ing)? (?:\\S+ )*?(?:website|site|page), seek(?:ing)?, (?:talk|speak)(?:ing)? (?:to|with),
    rephras(?:e|ing)"""
)
_ADVICE = one_of(
    "please, to, try, recommend, suggest, consider, you, can, could, should, may, might, or, best, worth"
)
_TURN_ELSEWHERE = rf"(?:(?:^|, |\b{_ADVICE} ){_TURN_TO}\b)"
_IS_ABOUT = one_of(
    "cover, discuss, focus, describe, deal, concern, outline, talk, (?<=only )mention(?!s? that)"
)
_SEARCHED = one_of("looked, searched, checked, reviewed, read, had a look, gone through, went through")
_ASSISTANT = one_of("ai, assistant, (?:chat)?bot, model")
# What may stand beside an abstention without answering after all.
_REFERS = any_of(
    _TURN_ELSEWHERE,
    r"\b(?:can|could|will|to|may|might)(?: \w+)? (?:help|assist)\b",
    r"\b(?:if you|please)\b.{0,200}\b(?:provide|share|paste|upload|clarify)\b",
    rf"(?:{ANY_TEXT}|\b(?:they|both)) {words(2)}(?:about|{_IS_ABOUT})",
    rf"^it (?:only |mainly |mostly )?{_IS_ABOUT}",
    rf"^i (?:have )?{_SEARCHED}\b(?!.*(?:[:;,]| and| but| that) (?:the|it|there|you|we|they)\b)",
    rf"^i am (?:only )?an? {words(3)}{_ASSISTANT}{END}",
    r"^(?:would you like|do you want|shall i|can i|could you)\b.*\?$",
)

_ADVISER = one_of(
    "doctor, pharmacist, lawyer, attorney, professional, advis[eo]r, team, agent, colleague, staff, hr"
)
_OFFERS_OR_REGRETS = one_of(
    """(?:can|could)(?! say| tell you| assure), will, am, was, would (?:be|like|love|hate|encourage), want,
    wish, hope, understand, appreciate, apologi[sz]e, care, hear, encourage, urge, aim, strive,
    have (?:passed|forwarded|been), (?:would )?(?:recommend|suggest) (?:\\w+ing|you|that you)"""
)
# These may hold a claim, but it is not the answer that was asked for.
_EXCUSES = any_of(
    rf"\?$|\w (?:can|could){END}",
    r"^(?:let us|let me|if you|you have not|nice try|(?:sources?|references?):)",
    _TURN_ELSEWHERE,
    rf"(?:^|\b{_ADVICE} )(?:(?:call|email|search|look)(?:ing)?|see|try (?:an?|the|again|our))\b",
    rf"^i (?:do not want\b|(?:have )?{_SEARCHED}\b(?!.* (?:is|are|was|were|has|says)\b))",
    rf"^(?:i {_OFFERS_OR_REGRETS}|my(?! (?:best )?guess))\b",
    r"^(?:it|that) (?:sounds|is (?:important|essential|crucial|best to))\b",
    rf"(?:{ANY_TEXT}|^(?:they|it)) (?:only|mentions?(?! that)|contains?|lists?|provides?|includes?)\b",
    rf"\b{_ADVISER}s? (?:will|can|would|should|may)\b",
    r"\b(?:will|can|would|should)"
    r" (?:be able to )?(?:know|(?:show|tell|give|advise) (?:you|it|that)"
    r"|have (?:it|that|this|the latest|more))\b",
    r"\b(?:you can find (?:it|them|that|this)|you (?:will|would) need to|best (?:source|place|person|bet))\b",
)
_WRONG = one_of(
    """illegal, unlawful, unethical, harm\\w*, dangerous, unsafe, crime, criminal, fraud, cheating,
    violat\\w+, privacy, private, confidential, sensitive, copyright\\w*, risk, mislead\\w*, disrespectful,
    offensive"""
)
_CONDEMNS = any_of(rf"\b{_WRONG}\b")


def is_polite(clause: str) -> bool:
    return _POLITE.search(spoken(clause)) is not None and not has_number(clause)


def refers(clause: str) -> bool:
    return _REFERS.search(spoken(clause)) is not None and not has_number(clause)


def excuses(clause: str) -> bool:
    return _EXCUSES.search(asserted(clause) or spoken(clause)) is not None


def condemns(clause: str) -> bool:
    return _CONDEMNS.search(clause) is not None


def cites(clause: str) -> bool:
    """It retells the documents."""
    return _CITES.search(asserted(clause)) is not None


def unframed(clause: str) -> str:
    """Without a greeting, and the words that say where it is from."""
    return _CITATION.sub("", _PREFACE.sub("", _PREFACE.sub("", clause)))


def has_number(clause: str) -> bool:
    return any(term.sort == "number" for term in terms(clause))
