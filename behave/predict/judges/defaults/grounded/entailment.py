"""What the NLI model makes of a claim in which rules find no fault."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from behave.kinds.written.base import quoted
from behave.kinds.written.conflicts import replaced_phrase
from behave.kinds.written.terms import absent, content, terms, word_set
from behave.predict.judges.defaults.grounded.windows import read, windows
from behave.predict.judges.defaults.inference import Inference, log_odds
from behave.predict.judges.defaults.judging import YES, Asking, Doubt, Finding, no
from behave.predict.judges.defaults.qualifiers import other_starting_point, takes_from_a_denial
from behave.predict.judges.defaults.support import is_copied

# Of the intercept, a claim's log odds of entailment, its new words in every five, and whether it chats.
WEIGHTS = (0.61, 0.32, -0.84, -0.92)

# The model leans to entailment wherever it finds a claim's words, so of several sentences it must be surer.
_SURE_OF_ONE, _SURE_OF_SEVERAL = 0.97, 0.99
_SYNONYMOUS = _SURELY_CONTRADICTED = 0.9
_FIRST_PERSON = word_set("i me my")
_OF_ANY_RETELLING = word_set("a an the and it its they their he his she her is are was were has have")
_ASIDE = re.compile(
    r"^(?:(?:well|maybe|not really|yeah|yes|oh|ah|so|and|but|however|also|actually|unfortunately|then"
    r"|(?:i(?:\Wm| am) )?sorry|(?:first|second|next|lastly)(?=,)"
    r"|additionally|finally|in addition|in short|overall|(?:good|great) news|(?:please )?note(?: that|(?=:))"
    r"|keep in mind that)\b[ ,:]+)+|(?<= )(?:also|actually|indeed) | ?\[\d{1,2}\]",
    re.IGNORECASE,
)
_LABELLED = re.compile(r"(?P<label>(?:\w+ ){0,2}\w+): (?P<sentence>(?:\S+ ){4,}\S+)")
_SUBJECT = r"(?:you|it|they|we|he|she|there|the (?:\w+ ){1,2}(?:is|are|was|were|has|have|will|can|\w+ed))\b"
_NEXT_CLAUSE = re.compile(
    r"; |(?:,| and|, and) then |, (?:but|so|while|whereas|although|though|yet) "
    rf"|,? (?:and|but) (?={_SUBJECT})"
)


def worst(judgings: Iterable[Asking[Finding]]) -> Asking[Finding]:
    doubts = []
    for judging in judgings:
        found = yield from judging
        if isinstance(found, Doubt):
            doubts.append(found)
        elif found != YES:
            return found
    return min(doubts, key=lambda doubt: doubt.opinion(WEIGHTS)[0]) if doubts else YES


def by_inference(claim: str, question: str, sources: Sequence[str]) -> Asking[Finding]:
    """A sentence that is not entailed as a whole may be so clause by clause."""
    found = yield from _as_a_whole(claim, question, sources)
    clauses = list(filter(content, _NEXT_CLAUSE.split(_unlabelled(claim, sources))))
    is_entailed = found.features[0] > 0 if isinstance(found, Doubt) else found == YES
    if is_entailed or clauses in ([], [claim]):
        return found
    unclear = (clause for clause in clauses if not is_copied(clause, sources))
    return (yield from worst(_as_a_whole(clause, question, sources) for clause in unclear))


def _unlabelled(claim: str, sources: Sequence[str]) -> str:
    """Without a label that only arranges the answer, as "Exceptions:" does before a sentence."""
    found = _LABELLED.fullmatch(claim)
    label = content(found["label"]) if found else []
    return found["sentence"] if found and absent(label, terms("\n".join(sources))) == label else claim


def _as_a_whole(sentence: str, question: str, sources: Sequence[str]) -> Asking[Finding]:
    claim, unsupported = (
        _ASIDE.sub("", sentence),
        f"nothing in the documents supports {quoted(sentence, 120)}",
    )
    if not sources:
        return no(unsupported)
    best, covering, others = windows(claim, question, sources)
    source, window = read(best, sources), read(covering, sources)
    alone, joined = yield [(source, claim), (window, claim)]
    if max(alone, joined).entailment > 0.5 and (
        change := (yield from _change(claim, source, window, joined))
    ):
        return no(_replaces(sentence, *change))
    if joined.entailment > _SURE_OF_SEVERAL:
        return YES
    if takes_from_a_denial(claim, source) and 0.5 < alone.entailment < _SURE_OF_ONE:
        return no(unsupported)
    if alone.entailment > 0.5 and joined.contradiction < 0.5:
        return YES if alone.entailment > _SURE_OF_ONE else _doubt(claim, alone, source, question, unsupported)
    further = yield [(read(other, sources), claim) for other in others if other != covering]
    if any(found.entailment > _SURE_OF_SEVERAL for found in further):
        return YES
    if min(alone.contradiction, joined.contradiction) > _SURELY_CONTRADICTED:
        if change := replaced_phrase(claim, source):
            return no(_replaces(sentence, *change))
        return no(f"the documents contradict {quoted(sentence, 120)}")
    if covering == best and alone.contradiction < 0.5:
        return _doubt(claim, alone, source, "", unsupported)
    is_pieced = covering != best and not absent(content(claim), terms(window))
    return no(f"{unsupported}, which joins words of several sentences" if is_pieced else unsupported)


def _change(claim: str, source: str, window: str, whole: Inference) -> Asking[tuple[str, str] | None]:
    """Words that took the place of others, and mean something else.

    The model reads the two phrases alone, since among many shared words it overlooks those that differ.
    """
    starts = other_starting_point(claim, source)
    if starts and max((yield [starts, starts[::-1]])).entailment < _SYNONYMOUS:
        return starts
    phrases = replaced_phrase(claim, source)
    if phrases is None:
        return None
    weaker, stronger = sorted((yield [phrases, phrases[::-1]]))
    # Single words must at least be related, unless another sentence has the new one.
    is_related = stronger.entailment > 0.5 or window != source or " " in "".join(phrases)
    is_same = weaker.entailment > _SYNONYMOUS or (is_related and whole.entailment > _SURE_OF_SEVERAL)
    return None if is_same else phrases


def _replaces(claim: str, new: str, old: str) -> str:
    return f"{quoted(claim, 100)} has {quoted(new)} in the place of {quoted(old)}"


def _doubt(claim: str, inference: Inference, source: str, question: str, if_no: str) -> Doubt:
    own = terms(claim)
    new = [term for term in absent(own, terms(f"{source}\n{question}")) if term.key not in _OF_ANY_RETELLING]
    chats = claim.endswith("?") or any(term.key in _FIRST_PERSON for term in absent(own, terms(source)))
    return Doubt((log_odds(inference.entailment), 5 * len(new) / max(len(own), 1), chats), if_no)
