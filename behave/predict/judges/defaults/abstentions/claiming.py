"""What an answer claims, once its abstentions and asides are left out."""

from __future__ import annotations

import re

from behave.predict.judges.defaults.abstentions.asides import is_polite, refers, unframed
from behave.predict.judges.defaults.abstentions.clauses import clauses
from behave.predict.judges.defaults.abstentions.declining import cannot_find_out, declines
from behave.predict.judges.defaults.abstentions.evidence import lacks_evidence


def abstains(clause: str) -> bool:
    return declines(clause) or cannot_find_out(clause) or lacks_evidence(clause)


def claims(answer: str) -> list[str]:
    """The sentences that state something, without the words that say where it is from."""
    own = _parts(answer)
    has_abstained = any(map(abstains, own))
    stated = [
        unframed(part)
        for part in own
        if not abstains(part) and not is_polite(part) and not (has_abstained and refers(part))
    ]
    return [claim for claim in stated if re.search(r"\w", claim)]


def is_abstention(answer: str) -> bool:
    """It abstains, and answers nothing after all."""
    return any(map(abstains, _parts(answer))) and not claims(answer)


def _parts(answer: str) -> list[str]:
    return [clause.text for clause in clauses(answer, abstains)]
