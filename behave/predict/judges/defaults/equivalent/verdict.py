"""The rules of `equivalent` in their order, and what is left to the NLI model."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from behave.core.judges import Opinion
from behave.kinds.text_answers import answer_key
from behave.kinds.written.base import quoted
from behave.kinds.written.fidelity import LINK
from behave.kinds.written.terms import Term, absent, absent_facts, content, is_common, plain, terms
from behave.predict.judges.defaults import polar
from behave.predict.judges.defaults.abstentions import claims, is_abstention
from behave.predict.judges.defaults.amounts import with_plain_amounts
from behave.predict.judges.defaults.equivalent.dates import other_day, with_named_months
from behave.predict.judges.defaults.equivalent.evasions import evasion
from behave.predict.judges.defaults.equivalent.namesakes import namesake
from behave.predict.judges.defaults.equivalent.other_names import with_named_states, with_names_of
from behave.predict.judges.defaults.equivalent.other_numbers import numerals_in, with_numbers_of
from behave.predict.judges.defaults.equivalent.parts_of_references import is_too_little
from behave.predict.judges.defaults.equivalent.phrases import LONGEST_NAME, asks_who, listed
from behave.predict.judges.defaults.equivalent.readings import gives
from behave.predict.judges.defaults.equivalent.word_forms import has_lookalike, missing_words
from behave.predict.judges.defaults.inference import Inference
from behave.predict.judges.defaults.judging import YES, Asking, Doubt, Finding, no
from behave.predict.judges.defaults.support import contradiction, pieces, support

# Of the intercept, the share of the reference that the answer has, and whether it is part of a short one.
WEIGHTS = (-0.58, 0.95, 1.94)

_SURELY_ENTAILED = _SURELY_CONTRADICTED = 0.9
_WORDS_AROUND_A_PHRASE = 2
_LONGEST_READ = 8  # words with content, in a reference that can stand for a question's "who" or "when"


def judge(question: str, references: Sequence[str], answer: str) -> Asking[Finding]:
    if answer_key(answer) in map(answer_key, references):
        return YES
    references = [_plainly(form, answer) for reference in references for form in _forms(reference)]
    if is_abstention(answer):
        is_expected = any(map(is_abstention, references))
        return YES if is_expected else no(f"the answer abstains, and {quoted(references[0])} was expected")
    answer = _plainly(answer, "\n".join(references))
    if fault := other_day(references, answer):
        return no(fault)
    return (yield from _by_each_reference(question, references, answer))


def _by_each_reference(question: str, references: Sequence[str], answer: str) -> Asking[Finding]:
    """Rules come first for all of them, since one that is met spares the NLI model."""
    asked = polar.asked(question)
    reworded = {own: with_numbers_of(own, asked, with_names_of(own, asked, answer)) for own in references}
    ruled = {own: _by_rules(question, own, references, reworded[own]) for own in references}
    for reference in (reference for reference, opinion in ruled.items() if opinion == YES):
        if (yield from _is_meant(asked, reference, references, reworded[reference])):
            return YES
        ruled[reference] = no(f"the answer mentions {quoted(reference)}, but not for what was asked")
    doubts = []
    for reference in (reference for reference, opinion in ruled.items() if opinion is None):
        says_yes, rest = polar.reply(reference)
        if says_yes is None or rest:
            found = yield from _by_inference(asked, rest, references, reworded[reference])
            if not isinstance(found, Doubt):
                return found
            doubts.append(found)
        elif (yield from polar.agrees(says_yes, question, answer)):
            return YES
    if doubts:
        return max(doubts, key=lambda doubt: doubt.opinion(WEIGHTS)[0])
    return next(filter(None, ruled.values()), no(f"the answer does not say {quoted(references[0])}"))


def _plainly(text: str, other: str) -> str:
    return with_named_months(with_named_states(with_plain_amounts(plain(text))), other)


def _is_meant(asked: str, reference: str, references: Sequence[str], answer: str) -> Asking[bool]:
    """An answer that says more than the reference may have it in another role: "Oslo lost to Bergen"."""
    known = "\n".join([asked, *references])
    says_more = absent(content(answer), terms(known))
    is_phrase = len(terms(answer)) <= len(terms(reference)) + _WORDS_AROUND_A_PHRASE
    rest = polar.reply(reference)[1]
    if not asked or not says_more or is_phrase or not 0 < len(content(rest)) <= _LONGEST_READ:
        return True
    return (yield from gives(asked, rest, known, answer))


def _by_rules(question: str, reference: str, references: Sequence[str], answer: str) -> Opinion | None:
    if is_abstention(reference):
        return no(f"the answer is {quoted(answer)}, and should abstain")
    (expected_reply, rest), (given_reply, own) = polar.reply(reference), polar.reply(answer)
    if expected_reply is not None and given_reply is not None:
        if expected_reply != given_reply or polar.reply(own.removeprefix("or "))[0] == (not given_reply):
            return no(f"the answer is {quoted(answer)}, not {quoted(reference)}")
        if not rest or not own:
            return YES
    if not rest:
        return None
    return _by_words(question, rest, references, "\n".join(claims(own)))


def _by_words(question: str, reference: str, references: Sequence[str], answer: str) -> Opinion | None:
    wanted, given, asked = content(reference), content(answer), terms(polar.asked(question))
    if not wanted or (not given and absent(wanted, terms(answer))):
        return no(f"the answer does not say {quoted(reference)}")
    for piece in pieces(reference):
        if found := contradiction(piece, pieces(answer)):
            return no(f"the expected {found}")
    if link := next((link for link in LINK.findall(reference) if link.lower() not in answer.lower()), None):
        return no(f"the answer lacks {quoted(link)}")
    if other := namesake(polar.asked(question), reference, references, answer):
        return no(f"the answer has {quoted(other)}, not {quoted(reference)}")
    missing = missing_words(wanted, terms(answer))
    is_implied = len(missing) < len(wanted) and not absent(missing, asked)  # the question has the rest
    if not missing or (is_implied and not _substitutes(wanted, given, asked)):
        how = evasion(question, reference, references, answer)
    elif _is_short_name(question, reference, absent(given, asked)):
        how = evasion(question, absent(given, asked)[-1].text, references, answer)
    else:
        return _by_facts(reference, answer, missing, absent(given, [*terms(reference), *asked]))
    return YES if how is None else no(how)


def _substitutes(wanted: Sequence[Term], given: Sequence[Term], asked: Sequence[Term]) -> bool:
    """As "dark blue" does for "dark red": beside a shared word, another stands for the reference's."""
    lacking, extra = missing_words(wanted, given), absent(given, [*wanted, *asked])
    return any(
        shared.matches(twin) and lost in lacking and new in extra
        for step in (1, -1)
        for shared, lost in pairwise(wanted[::step])
        for twin, new in pairwise(given[::step])
    )


def _is_short_name(question: str, reference: str, given: Sequence[Term]) -> bool:
    """One person's last or first name alone, but not their title. Henry will not do for Henry VIII."""
    wanted, titles = content(reference), listed("titles")
    given = [term for term in given if term.text.title() not in titles or not absent([term], wanted)]
    is_one_name = all(term.sort == "name" for term in wanted[1:]) and not re.search(" and | & ", reference)
    if not asks_who(polar.asked(question)) or not is_one_name or numerals_in(reference):
        return False
    if not given or absent(given, wanted):
        return False
    return not absent(wanted[-1:], given) or not is_common(given[0].text)


def _by_facts(reference: str, answer: str, missing: Sequence[Term], extra: Sequence[Term]) -> Opinion | None:
    """For an answer that lacks some of the reference's words, and may have `extra` ones."""
    lacking = [term for term in absent_facts(reference, answer) if term in missing]
    clashes = [
        (wanted, given)
        for wanted in lacking
        for given in extra
        if wanted.sort == given.sort == "number" or (wanted.is_month and given.is_month)
    ]
    if all(term.sort == "name" for term in (*content(reference), *extra)):
        clashes += zip(lacking, extra, strict=False)
    if clashes:
        wanted, given = min(clashes, key=lambda pair: abs(len(pair[0].key) - len(pair[1].key)))
        return no(f"the answer has {quoted(given.text)}, not {quoted(wanted.text)}")
    numbers = [term for term in content(reference) if term.sort == "number"]
    if numbers and not absent(numbers, lacking):
        return no(f"the answer lacks the number {quoted(numbers[0].text)}")
    return None


def _forms(reference: str) -> list[str]:
    """Brackets at the end of a short reference are optional. They may hold its initials, or a conversion."""
    found = re.fullmatch(r"([^()]{1,60}) \(([^()]+)\)", reference)
    if found is None:
        return [reference]
    are_initials = found[2].isupper() and found[2][0] == found[1][0].upper()
    is_conversion = all(len(own := terms(side)) == 1 and own[0].unit for side in found.groups())
    return [found[1], found[2]] if are_initials or is_conversion else [found[1]]


def _by_inference(asked: str, reference: str, references: Sequence[str], answer: str) -> Asking[Finding]:
    """For an answer that lacks some of the reference's words: it may have others for them, or give a part."""
    wanted = absent(content(reference), terms(asked)) or content(reference)
    missing = missing_words(wanted, content(answer))
    new = absent(content(answer), terms(f"{reference}\n{asked}"))
    inferences = []
    # An NLI model knows what words mean, but only guesses at names, and at terms that look alike.
    if not any(term.sort == "name" for term in missing) and not has_lookalike(missing, new):
        lead = f"{asked.rstrip('?')}? " if asked else ""
        for piece in pieces(reference):
            inferences.append((yield from support(lead + piece, [lead + own for own in pieces(answer)])))
    worst = min(inferences, default=Inference(0.0, 0.0))
    if worst.entailment > _SURELY_ENTAILED:
        return YES
    part = " ".join(term.text for term in absent(content(reference), missing))
    is_part = (
        len(missing) < len(wanted)
        and not _substitutes(content(reference), content(answer), terms(asked))
        and not (new and worst.contradiction > _SURELY_CONTRADICTED)
        and not is_too_little(reference, missing, new, answer)
        and (yield from _is_meant(asked, part, references, answer))
    )
    share = 1 - len(missing) / len(wanted) if is_part else 0.0
    features = share, is_part and len(wanted) <= LONGEST_NAME
    return Doubt(features, f"the answer does not say {quoted(reference)}")
