"""The order in which an answer's claims are checked: first by rules, then by the NLI model."""

from __future__ import annotations

from collections.abc import Sequence

from behave.kinds.written.base import quoted
from behave.kinds.written.conflicts import closest, rival
from behave.kinds.written.fidelity import LINK
from behave.kinds.written.terms import absent, absent_facts, content, terms
from behave.predict.judges.defaults import polar
from behave.predict.judges.defaults.abstentions import claims, is_abstention
from behave.predict.judges.defaults.grounded.documents import sources_for
from behave.predict.judges.defaults.grounded.entailment import by_inference, worst
from behave.predict.judges.defaults.grounded.layout import in_sentences, without_a_topic
from behave.predict.judges.defaults.grounded.lookalikes import for_another_thing, from_another_clause
from behave.predict.judges.defaults.grounded.replies import is_baseless, is_quoted_phrase
from behave.predict.judges.defaults.grounded.spellings import plainly
from behave.predict.judges.defaults.judging import YES, Asking, Finding, no
from behave.predict.judges.defaults.qualifiers import changed_qualifier, dropped_hedge
from behave.predict.judges.defaults.support import LONGEST_PHRASE, contradiction, is_copied, pieces


def judge(context: str, question: str, answer: str) -> Asking[Finding]:
    says_yes, stated = _read(answer)
    question, told = plainly(question), "\n".join(stated)
    given = f"{context}\n{question}"
    if fault := _new_link(answer, given) or _new_amount_in_an_aside(answer, told, given):
        return no(fault)
    asked, sources = polar.asked(question), sources_for(told, context)
    if says_yes is not None and not stated:
        is_backed = yield from polar.agrees(says_yes, question or context, "\n".join(sources))
        return YES if is_backed else no(f"nothing in the documents supports the reply {quoted(answer)}")
    if not stated:
        is_empty = not is_abstention(answer)
        return (
            no(f"{quoted(answer)} neither abstains nor states anything that can be checked")
            if is_empty
            else YES
        )
    unclear = [claim for claim in stated if not is_copied(claim, sources)]
    if len(stated) == 1 and unclear and is_quoted_phrase(told, asked, sources):
        unclear = []
    faults = [_misplaced(told, asked, sources), *(_fault(claim, question, sources) for claim in unclear)]
    if fault := next(filter(None, faults), None):
        return no(fault)
    if says_yes is not None and (yield from is_baseless(says_yes, asked, told, sources)):
        return no(f"nothing in the documents supports the reply {quoted('yes' if says_yes else 'no')}")
    return (yield from worst(by_inference(claim, asked, sources) for claim in unclear))


def _read(answer: str) -> tuple[bool | None, list[str]]:
    """Its yes or no, and its claims."""
    says_yes, rest = polar.reply(answer)
    stated: list[str] = []
    for claim in claims("\n".join(in_sentences(plainly(rest)))):
        if says_yes is None and not stated:  # after a greeting
            says_yes, claim = polar.reply(claim)
        stated += filter(content, pieces(without_a_topic(claim)))
    return says_yes, stated


def _new_link(answer: str, given: str) -> str | None:
    for link in LINK.findall(answer):
        if link.lower().split("://")[-1].removeprefix("www.").rstrip("/") not in given.lower():
            return f"the documents lack the address {quoted(link)}"
    return None


def _new_amount_in_an_aside(answer: str, told: str, given: str) -> str | None:
    """As in "The documents mention no fee other than the $50". A bare number may be a year or a helpline."""
    untold = absent([term for term in terms(plainly(answer)) if term.unit], terms(told))
    new = untold and absent(untold, terms(plainly(given)))
    return f"the documents lack the number {quoted(new[0].text)}" if new else None


def _misplaced(answer: str, question: str, sources: Sequence[str]) -> str | None:
    """A number or name, which the documents give for something else."""
    own, other = content(answer), for_another_thing(answer, question, sources)
    if (
        other is None
        and len(own) <= LONGEST_PHRASE
        and (found := rival(own[-1], question, "\n".join(sources)))
    ):
        other = found.text
    return other and f"for what was asked, the documents give {quoted(other)}, not {quoted(answer)}"


def _fault(claim: str, question: str, sources: Sequence[str]) -> str | None:
    # A sentence may repeat what the question names. A bare name or number is the answer itself.
    is_bare = all(term.is_fact for term in content(claim))
    if new := absent_facts(claim, "\n".join(sources if is_bare else [*sources, question])):
        return f"the documents lack the {new[0].sort} {quoted(new[0].text)}"
    if fault := contradiction(claim, sources):
        return fault
    hows = [dropped_hedge(claim, own) or from_another_clause(claim, own) for own in closest(claim, sources)]
    how = changed_qualifier(claim, sources) or (hows[0] if hows and all(hows) else None)
    return how and f"{quoted(claim, 100)} {how}"
