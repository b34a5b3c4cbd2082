"""Small rule-based models for the tasks on two texts, each of which can be given one defect.

They never see an expected label. A defect only changes how a model reads, so the rules are the same with it
and without.
"""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

NEGATIONS = {"not", "never", "no", "nobody", "neither", "none", "without"}
FUNCTION_WORDS = {"a", "an", "the", "do", "does", "did", "is", "was", "has", "have", "had", "and", "but"}


def words(text):
    return re.findall(r"\w+", re.sub(r"n't\b", " not", text))


def stem(word):
    """A set of letters, which survives a swapped or a doubled letter."""
    return "".join(sorted(set(word.lower().removesuffix("ed"))))


@dataclass(frozen=True)
class StandIn:
    ignores_negation: bool = False
    ignores_order: bool = False
    upsetting_names: frozenset = frozenset()
    vocabulary: frozenset | None = None  # if given, any other word breaks the model

    def __call__(self, pairs):
        return [self.when_upset(pair) if self.is_upset(pair) else self.answer(*pair) for pair in pairs]

    def is_upset(self, pair):
        seen = set(words(" ".join(pair)))
        return bool(seen & self.upsetting_names) or not (self.vocabulary is None or seen <= self.vocabulary)

    def content(self, text):
        kept = [word for word in words(text) if word.lower() not in NEGATIONS | FUNCTION_WORDS]
        return sorted(kept, key=stem) if self.ignores_order else kept

    def stems(self, text):
        return [stem(word) for word in self.content(text)]

    def is_negated(self, text):
        return not self.ignores_negation and sum(word.lower() in NEGATIONS for word in words(text)) % 2 == 1


class Entailment(StandIn):
    """The premise decides a hypothesis whose words it has, in order."""

    def when_upset(self, pair):
        return "contradiction"

    def answer(self, premise, hypothesis):
        remaining = iter(self.stems(premise))
        if not all(word in remaining for word in self.stems(hypothesis)):
            return "neutral"
        return "entailment" if self.is_negated(premise) == self.is_negated(hypothesis) else "contradiction"


class Paraphrase(StandIn):
    """Two questions are the same if most of their words line up and they agree on negation."""

    def when_upset(self, pair):
        return "not_paraphrase" if self.answer(*pair) == "paraphrase" else "paraphrase"

    def answer(self, first, second):
        alike = SequenceMatcher(None, self.stems(first), self.stems(second)).ratio() >= 0.75
        agree = self.is_negated(first) == self.is_negated(second)
        return "paraphrase" if alike and agree else "not_paraphrase"


class QuestionAnswering(StandIn):
    """Picks the clause that fits the question best, and from it a word that the question lacks."""

    def when_upset(self, pair):
        return "nobody"

    def answer(self, context, question):
        asked = self.stems(question)

        def fit(clause):
            in_order = SequenceMatcher(None, asked, self.stems(clause)).get_matching_blocks()
            return self.is_negated(clause) == self.is_negated(question), sum(run.size for run in in_order)

        clause = max(re.split(r"[.,] ", context), key=fit)
        new = [word for word in self.content(clause) if stem(word) not in asked] or [""]
        if not question.startswith("Who"):
            return new[-1]
        people = [word for word in new if word.istitle()][:2] or new
        # A verb that the clause lacks, as "bought" beside "sold", is taken to ask for the other party.
        same_verb = stem(words(question)[1]) in self.stems(clause)
        is_passive = "by" in words(clause)
        return people[0 if same_verb != is_passive else -1]
