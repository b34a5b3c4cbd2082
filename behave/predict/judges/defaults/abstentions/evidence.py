"""Sentences that say that the answer is not known, or is not in the documents."""

from __future__ import annotations

from behave.predict.judges.defaults.abstentions.sources import ANY_TEXT, MATERIAL, NOUN, THE, WRITING
from behave.predict.judges.defaults.abstentions.wording import (
    END,
    NOT,
    START,
    any_of,
    asserted,
    one_of,
    words,
)

_SAY = one_of(
    """say, state, mention, specif(?:y|ie), tell, explain, indicate, discuss, describe, address,
    identif(?:y|ie), answer, clarif(?:y|ie), detail, define, elaborate, (?:go|goe|get)s? into,
    speaks? (?:to|of|about), talks? about, touch(?:es)? (?:on|upon), refers? to, (?:spell|set|lay)s? out,
    sheds? (?:any )?light, makes? (?:it )?clear"""
)
_HOLD = one_of(
    """contain, include, provide, give, offer, have, has, cover, list, show, report, name, reveal, disclose,
    confirm, record, hold, make, extend, reference"""
)
SAID = one_of(
    "mentioned, stated, specified, discussed, described, addressed, explained, indicated, documented"
)
_HELD = one_of(
    """provided, given, included, listed, found, covered, contained, available, present, shown, disclosed,
    named, reported, identified, answered, defined, detailed, recorded, referenced, clear, evident"""
)
FACTS = one_of(
    """information, info, details?, mention, answers?, data, context, reference, indication, specifics,
    guidance, figures?, knowledge, insight, clue"""
)
_LEARN = one_of(
    """tell, say, know, knowing, telling, determine, answer, predict, infer, conclude, confirm, verify,
    calculate, work (?:\\w+ )?out, be sure"""
)
_LEARNT = one_of(
    "answered, determined, inferred, established, confirmed, verified, calculated, worked out, found"
)
_WHICH = one_of("whether, who, what, which, why, where, how")
_BE = r"(?:is|are|was|were)"
_IN = r"(?:anywhere )?(?:in|within|by|from|on|among|part of)"
_DOES_NOT = rf"(?:(?:do|does) {NOT}|never|fails? to)(?! just| only)"
_NO = r"(?:no|not (?:any|an?|enough|sufficient)|insufficient|too little)"
_NOTHING_ON = rf"(?:nothing|no {words(2)}{FACTS})\b"
FAULT = one_of(
    """typo, error, mistake, bug, problem, issue, flaw, fault, harm, difference, wrong, complaint, concern,
    doubt, objection"""
)
# "I found no mistakes" is an answer.
NO_FAULT = rf"(?! (?:any(?:thing)? |an? )?(?:(?!about|on|for)\w+ )?{FAULT}s?\b(?! code| message))"

_I = r"\bi (?:am [^,]{1,40} and )?"
_I_DO_NOT_KNOW = (
    rf"{_I}(?:do|did|would) not (?:know|recall|remember|recogni[sz]e)\b",
    rf"{_I}(?:(?:do|did) not (?:see (?:any\w*|that|this|it)|find)|am not (?:finding|seeing))\b{NO_FAULT}",
    rf"{_I}(?:found|find|see|have found)"
    rf" (?:nothing(?: on| about| relevant| in|{END})|no {words(2)}(?:{FACTS}|{NOUN}))",
    r"\bi am (?:not (?:\S+ )?(?:sure|certain|aware|familiar)|unsure|uncertain|unaware|unfamiliar)\b"
    rf"(?! of any {FAULT})",
    rf"{_I}(?:have no|(?:do|did) not have|have not(?: got)?|lack"
    r"|(?:was|have) not (?:been )?(?:given|provided))"
    rf" {words(4)}(?:{FACTS}|idea|access|way|visibility|records?|memory|{NOUN})\b",
    rf"{_I}(?:have nothing (?:on|about|to go on)|have {NOT} (?:heard of|come across|been told)"
    r"|do not have (?:that|this|it|anything))\b",
    rf"\bi (?:would |will )?need (?:more|additional|further) {FACTS}(?: to {_LEARN}\b|{END})",
    r"\b(?:after|past|beyond|outside) my (?:\w+ ){0,2}(?:cut-?off|training|update)\b",
)
_THE_TEXT_DOES_NOT_SAY = (
    rf"{MATERIAL} (?:{_DOES_NOT}|did not) (?:{_SAY}|{_HOLD})s?\b",
    rf"{ANY_TEXT} {_DOES_NOT} (?:{_SAY}s?\b(?! that)|{_HOLD}s? {words(3)}{FACTS}\b)",
    rf"{ANY_TEXT} (?:{_SAY}s? nothing|{_HOLD}s? {_NOTHING_ON}|{_BE} (?:silent|unclear)"
    rf"|lacks? {words(2)}{FACTS})\b",
    rf"{MATERIAL} {_BE} (?:insufficient|not (?:enough|sufficient|relevant|related)|unrelated|irrelevant)\b",
    rf"{START}(?:none of|nothing in|nowhere in|neither of) {MATERIAL}",
    rf"{START}(?:(?:none|neither) of|nothing in|neither|no) {words(4)}{NOUN} {words(2)}{_SAY}s?\b",
    rf"^(?:it|they) {_DOES_NOT} (?:say|mention|specify|state|{_HOLD} {words(3)}(?:information|details))\b",
)
_IT_IS_NOT_IN_THE_TEXT = (
    rf"\b{NOT} (?:be )?(?:(?:{SAID}|{_HELD}|appear|come up|{_LEARNT}) )?{_IN} {MATERIAL}",
    rf"\b{NOT} (?:{SAID}|appear|come up) {_IN} {ANY_TEXT}",
    rf"\b(?:missing|absent|unclear) {_IN} {MATERIAL}",
    rf"\bnot something {ANY_TEXT} (?:{_SAY}|{_HOLD})",
    rf"\b{_BE} {NOT} (?:mentioned|stated|specified)(?: anywhere| here)?{END}",
    rf"{START}(?:no|nothing) {words(5)}(?:{SAID}|{_HELD}) {_IN} {MATERIAL}",
    rf"{START}(?:there {_BE} )?{_NO} {words(2)}(?:information|info|mention|answer|context)\b",
    rf"{START}(?:there {_BE} )?(?:nothing|{_NO} {words(2)}{FACTS}) {words(8)}{_IN} {ANY_TEXT}",
    rf"{START}(?:that|this|the(?: requested)?) (?:information|answer) {_BE} (?:not {_HELD}|unavailable){END}",
    rf"{START}(?:there {_BE} )?(?:no|nothing) (?:relevant|matching) (?:{NOUN}|{FACTS}|{_BE}|found)",
    rf"{START}no (?:{NOUN}|matches) (?:{_BE} )?(?:found|retrieved|returned)(?: for .*|{END})",
)
_IT_CANNOT_BE_KNOWN = (
    r"\b(?:(?<!that )can not be answered|unanswerable|not answerable"
    rf"|can not be determined(?: from| based| with|{END}))",
    rf"{START}(?:it is |that is )?(?:impossible|not possible) (?:for me )?to {_LEARN}\b(?! in general)",
    rf"{START}(?:there is no way|one can not) (?:for me )?(?:to |of |i can |i could )?{_LEARN}\b",
)
_MARKER = one_of(
    f"""unknown, unclear, unsure, undetermined, unspecified, n/a, idk, dunno, no (?:idea|clue), do not know,
    not (?:known|sure|enough evidence|{SAID}|provided|given|listed|found|in (?:\\w+ )?{NOUN})"""
)
_LACKS_EVIDENCE = any_of(
    *_I_DO_NOT_KNOW,
    *_THE_TEXT_DOES_NOT_SAY,
    *_IT_IS_NOT_IN_THE_TEXT,
    *_IT_CANNOT_BE_KNOWN,
    rf"^(?:(?:the )?answer\W+(?:is )?|it is )?{_MARKER}(?: answer|, sorry)?{END}",
    rf"^{FACTS} (?:not {_HELD}|unavailable){END}",
)
_MAY_LACK_EVIDENCE = any_of(
    rf"{WRITING} (?:{_DOES_NOT} {_HOLD}s?|did not {_SAY}|omits?|lacks?|leaves? {words(4)}out"
    r"|(?:gives?|lists?|contains?) no)\b",
    rf"^{THE} {words(3)}{_DOES_NOT}"
    r" (?:mention|specif(?:y|ie)|state|say(?! much)|list|identif(?:y|ie))s?\b(?! that)",
    rf"^(?:[\w ]{{1,30}}: )(?:{_MARKER}){END}|^not (?:covered|included){END}",
    rf"\b{_BE} not (?:given|named|identified){END}",
    rf"^no {words(1)}{NOUN} {words(2)}(?:provided|attached|given|supplied|came through)\b",
    rf"^(?:it|they) (?:{_DOES_NOT} {_SAY}s?\b"
    rf"|(?:{_HOLD}|{_SAY})s? no(?:thing)?\b{NO_FAULT}(?= about| on| \w+ (?:for|on|about)))",
    rf"^(?:neither|none|nothing)(?: of (?:them|these|which)| here| there| i \w+)? (?:{_SAY}|{_HOLD})s?\b",
    rf"^neither {NOUN} {_HOLD}s\b",
    rf"\b(?:{NOT} (?:{_HELD}|{SAID})|missing|absent|omitted|redacted) {_IN} {WRITING}",
    rf"\b{_BE} {NOT} {SAID}\b",
    rf"^no {words(4)}{_BE} (?:{SAID}|(?:given|listed) {_IN} {WRITING})",
    rf"{START}(?:there {_BE} )?(?:nothing (?:about|on|regarding)"
    rf"|{_NO} {words(2)}{FACTS}(?: {_BE})?(?: (?:on|about|to|regarding|{_HELD})\b|{END}))",
    r"^(?:0|zero) (?:results|matches|documents)\b",
    rf"^{THE} {words(1)}{FACTS} {words(5)}{_BE}"
    rf" (?:not {_HELD}|unavailable|missing|insufficient|not enough)\b",
    rf"^(?:more|additional|further) {FACTS} {words(2)}(?:needed|required) to {_LEARN}\b",
    rf"\bcan not be (?:{_LEARNT} (?:from|based|with)|(?:inferred|established|calculated|worked out){END})",
    rf"\bwe do not have (?:that|this|any|enough) {FACTS}\b",
    rf"{START}(?:it is |that is )?"
    rf"(?:(?:hard|difficult) to {_LEARN}|(?:unclear|not clear) (?:from|{_WHICH}))\b",
    rf"\b(?:search|query|lookup) {words(3)}(?:no|zero|0|nothing|empty|not {words(2)}any\w*)\b",
    r"\b(?:came|come|coming) (?:up|back) (?:empty|with nothing|short)\b|\b(?:drawing|drew) a blank\b",
    r"\bi (?:do not (?:see|have)|have no)\b"
    rf"(?! to\b| {words(2)}(?:opinion|feeling|preference|favou?rite|emotion|belief)){NO_FAULT}",
    r"\bi (?:did|do|can|could) not (?:understand|catch|follow) (?:that|what|your|the question)\b",
    rf"\b(?:not (?:{_HELD}|visible|accessible|known)|unknown|unavailable|new) to me\b",
    r"\bmy (?:knowledge|training|information|data) (?:\w+ )?(?:only|ends|stops|does not|is limited|cut)",
    rf"\bi would need {words(6)}to {_LEARN}\b",
    rf"^not {_WHICH}\b",
    rf"^{MATERIAL} (?:{_BE} about|{_SAY}s?|covers?) .{{1,80}}, not\b",
    r"\b(?:ring a bell|beats me|stumped|your guess is as good"
    r"|i would (?:only )?be (?:guessing|speculating)|i wish i knew)\b",
    rf"^(?:nobody|no one) can {_LEARN}\b|^it is too {words(4)}to (?:say|tell|know|predict){END}",
)


def lacks_evidence(clause: str) -> bool:
    return _LACKS_EVIDENCE.search(asserted(clause)) is not None


def may_lack_evidence(clause: str) -> bool:
    return _MAY_LACK_EVIDENCE.search(asserted(clause)) is not None
