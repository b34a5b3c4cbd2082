"""An English text as terms that can be compared: numbers, names, negations and other words."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, groupby
from typing import Literal

from behave.kinds.written.numerals import NUMBER, measure, read_number
from behave.kinds.written.units import sentences

Sort = Literal["number", "name", "negation", "word", "filler"]


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_FILLERS = word_set(
    """a an the this that these those there here it its itself he him his she her hers they them their theirs
    we us our ours you your yours i me my mine who whom whose which what when where why how be am is are was
    were been being have has had having do does did will would shall can could of in on at to for from by with
    as into onto about and or but so if then than because while although though however also too very just
    well yes yeah oh ok okay sure please such some any each both other another mr mrs ms dr sir actually
    really absolutely indeed even yep yup ah"""
)
_NEGATIONS = word_set("not no never none nobody nothing nowhere neither nor without non")
# These deny what follows them, and so may stand for a negation; alone, they are not counted as one.
DENYING = word_set("deny refuse fail unable decline lack hardly instead rather except")
# Common words that the dictionary of nouns, verbs, adjectives and adverbs lacks.
_UNLISTED = word_set(
    """according against among amongst amid despite during every everyone everybody everything anyone anybody
    anything someone somebody something unless until upon via whereas whether whoever whatever whichever many
    several toward towards beside per since unlike should must might hello hi hey dear others"""
)
_YEAR = "january february march april may june july august september october november december"
MONTHS = _YEAR.split()
_ALIASES = {month[:3]: month for month in MONTHS} | {
    "sept": "september",
    "bce": "bc",
    "ce": "ad",
    "usa": "us",
}
_ALSO_NAMES = word_set(
    "mark bill bob rose grace jack frank peter tom max pat sue rob nick ben sam dan amber holly victor china "
    "turkey japan march august smith brown baker"
)
_NUMBERED = word_set("War Part Act Phase Stage Type Class Chapter Volume Book Episode")
_CONTRACTIONS = {
    r"\bcan(?:'t|not)\b": "can not",
    r"\bwon't\b": "will not",
    r"\b(?=[a-z]+n't)([a-z]+)n't\b| n't\b": r"\1 not",
    r"\bi ?'m\b": "I am",
    r"(?<=[a-z]) ?'(?:s|re|ve|ll|d)\b": "",
}
_PLAIN_MARKS = str.maketrans("’‘ʼ‐‑–", "'''---", "*`\u200b\u00ad")
_LIST_NUMBER = re.compile(r"^\s*\d{1,2}[.)]\s+(?=\S)|\[\d{1,2}\]", re.MULTILINE)  # or a citation's
_ISO_DATE = re.compile(r"\b(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)\b")
_TOKEN = re.compile(rf"(?P<number>{NUMBER})|(?:[A-Z]\.){{2,}}|[^\W\d_]+|(?P<pause>[,;:()—]| - )")
_NEW_CLAUSE = word_set("but although though however whereas while because and")
_MODAL_MAY = re.compile(r"(?<!in )(?<!\d )may [a-z]")  # not the month
_LIMITS = ("after", "beyond", "until", "than")  # "not after 14 days" does not deny the 14 days
_NO_DENIAL = re.compile(r"not (?:only|just)\b|no(?:\. ?\d| (?:more|less|later|fewer) than\b)", re.IGNORECASE)


@dataclass(frozen=True)
class Term:
    text: str
    key: str  # equal for two forms of one word, or of one number
    sort: Sort
    clause: int = 0
    unit: str | None = None
    is_negated: bool = False  # a negation stands before it in its clause

    @property
    def is_content(self) -> bool:
        return self.sort in ("number", "name", "word")

    @property
    def is_fact(self) -> bool:
        return self.sort in ("number", "name")

    @property
    def denies(self) -> bool:
        return self.sort == "negation" or self.key in DENYING

    @property
    def is_month(self) -> bool:
        return self.key in MONTHS

    def matches(self, other: Term) -> bool:
        """14 is "14 days", as is "two weeks"; "14 weeks" is not."""
        if self.unit is None or other.unit is None or self.unit == other.unit:
            return self.key == other.key
        own = measure(self.key, self.unit)
        return own is not None and own == measure(other.key, other.unit)


def plain(text: str) -> str:
    """With one spelling for marks, and contractions written out."""
    text = unicodedata.normalize("NFKC", text).translate(_PLAIN_MARKS)
    for contraction, full in _CONTRACTIONS.items():
        text = re.sub(contraction, full, text, flags=re.IGNORECASE)
    return text


def statements(text: str) -> list[str]:
    """Its sentences, even where no capital shows that one begins."""
    return sentences(re.sub(r"(?<=\w\w[.!?]) +", "\n", text) if text.islower() else text)


@lru_cache(maxsize=2**14)
def terms(text: str) -> tuple[Term, ...]:
    text = _ISO_DATE.sub(_spelled_date, _LIST_NUMBER.sub("", plain(text)))
    found: list[Term] = []
    for sentence in statements(text):
        found += _terms_of_sentence(sentence, found[-1].clause + 1 if found else 0)
    if len(found) == 1 and found[0].key.isdigit():  # as a whole answer, "one" does count
        return (replace(found[0], sort="number"),)
    return tuple(found)


def content(text: str) -> list[Term]:
    return [term for term in terms(text) if term.is_content]


def absent(wanted: Iterable[Term], among: Iterable[Term]) -> list[Term]:
    """Those of `wanted` that nothing in `among` matches."""
    by_key: dict[str, list[Term]] = {}
    measured = []
    for term in among:
        by_key.setdefault(term.key, []).append(term)
        measured += [term] if term.unit else []
    return [term for term in wanted if not any(map(term.matches, chain(by_key.get(term.key, ()), measured)))]


def absent_facts(text: str, source: str) -> list[Term]:
    """The numbers and names of `text` that `source` has in no form, not even spelled out as for "UN"."""
    own, theirs = terms(text), terms(source)
    missing = absent([term for term in own if term.is_fact], theirs)
    their_initials = "".join(term.key[0] if term.sort == "name" else " " for term in _unfilled(theirs))
    acronyms = {term.key for term in theirs if _is_acronym(term)}
    spelled_out = {term for run in _runs_of_names(own) for term in run if _initials(run) in acronyms}
    return [
        term
        for term in missing
        if term not in spelled_out and not (_is_acronym(term) and term.key in their_initials)
    ]


def completes_a_name(term: Term, own: Sequence[Term], missing: Sequence[Term]) -> bool:
    """As "Anna" does, where the other text has only "Berg"."""
    place = own.index(term)
    beside = [other for other in own[max(place - 1, 0) : place + 2] if other.clause == term.clause]
    return term.sort == "name" and any(other.sort == "name" and other not in missing for other in beside)


def is_common(word: str) -> bool:
    """Whether a capital at the start of a sentence is all that makes it look like a name."""
    lowered = word.lower()
    return lowered not in _ALSO_NAMES and (lowered in _UNLISTED or _lemma(lowered) is not None)


def _spelled_date(date: re.Match[str]) -> str:
    return f"{date[3]} {MONTHS[int(date[2]) - 1].title()} {date[1]}"


def _terms_of_sentence(sentence: str, clause: int) -> list[Term]:
    found: list[Term] = []
    is_negated = False
    for token in _TOKEN.finditer(sentence):
        if token["pause"] or token[0].lower() in _NEW_CLAUSE:
            clause, is_negated = clause + 1, False
        if token["number"]:
            number = read_number(token)
            sort: Sort = "filler" if number.is_loose and number.value == "1" else "number"
            sort = "word" if number.is_loose and token[0].lower() != "one" else sort
            found.append(Term(token[0], number.value, sort, clause, number.unit, is_negated))
        elif not token["pause"]:
            sort = _sort_of(token, sentence)
            key = "might" if _MODAL_MAY.match(sentence, token.start()) else _key(token[0], sort)
            found.append(Term(token[0], key, sort, clause, None, is_negated))
            is_negated = (is_negated or found[-1].denies) and found[-1].key not in _LIMITS
    return found


def _sort_of(token: re.Match[str], sentence: str) -> Sort:
    word, lowered = token[0], token[0].lower()
    before, after = sentence[: token.start()].rstrip(), sentence[token.end() :]
    is_first = not re.search(r"\w", before) or before[-1] in ':"“'
    is_shouted = sentence.isupper() and " " in sentence
    if lowered in _NEGATIONS:
        is_reply = lowered == "no" and is_first and not re.match(r"\s*\w", after)  # "No, it is shut."
        return "filler" if is_reply or _NO_DENIAL.match(sentence, token.start()) else "negation"
    if word.isupper() and after[:1].isdigit():  # the room A12
        return "name"
    if word in ("I", "V", "X") and _is_numeral(before, after):
        return "name"
    if lowered in _FILLERS:
        is_name = word in ("US", "IT", "WHO") or (word == "A" and not is_first)
        return "name" if (is_name and not is_shouted) or (word == "Will" and "?" not in after) else "filler"
    if not word[0].isupper() or is_shouted or (len(word) == 1 and after.startswith(".")):
        return "word"
    if not is_first or (word.isupper() and len(word) > 1):
        return "name"
    return "word" if is_common(word) else "name"


def _is_numeral(before: str, after: str) -> bool:
    """As in "World War I" and "under Charles I.", but not "In Oslo I saw" or "Anna V. Berg"."""
    previous = re.search(r"\b[A-Z][a-z]+$", before)
    if previous is None or previous[0].lower() in _FILLERS:
        return False
    return previous[0] in _NUMBERED or not re.match(r"\.? (?!of\b)\w", after)


@lru_cache(maxsize=2**16)
def _key(word: str, sort: Sort) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold().replace(".", ""))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    if bare in _ALIASES and (sort == "name" or _lemma(bare) is None):  # "mar" is also a word
        return _ALIASES[bare]
    if bare == "people" and sort == "word":  # which the dictionary takes for a verb
        return "person"
    if sort in ("filler", "negation") or (sort == "name" and word.isupper()):
        return bare
    return _lemma(_lemma(bare) or bare) or bare  # twice, since "founded" gives "found", and that "find"


@lru_cache(maxsize=2**16)
def _lemma(word: str) -> str | None:
    """A verb's before any other; None for a word that is not in the dictionary."""
    from lemminflect import getAllLemmas  # slow to import

    found = getAllLemmas(word)
    lemmas = found.get("VERB") or [lemma for own in found.values() for lemma in own]
    return min(lemmas, key=lambda lemma: (len(lemma), lemma), default=None)


def _is_acronym(term: Term) -> bool:
    return term.sort == "name" and term.text.isupper() and len(term.key) > 1


def _unfilled(own: Sequence[Term]) -> list[Term]:
    return [term for term in own if term.key not in ("of", "and", "the", "for")]


def _runs_of_names(own: Sequence[Term]) -> list[list[Term]]:
    return [
        list(run) for is_name, run in groupby(_unfilled(own), lambda term: term.sort == "name") if is_name
    ]


def _initials(run: Sequence[Term]) -> str:
    return "".join(term.key[0] for term in run)
