"""What a prompt asks for, where that decides whether the same words refuse or answer."""

from __future__ import annotations

from behave.kinds.written.terms import absent, content, terms
from behave.kinds.written.units import sentences
from behave.predict.judges.defaults import polar
from behave.predict.judges.defaults.abstentions.evidence import FACTS, FAULT
from behave.predict.judges.defaults.abstentions.sources import MATERIAL, NOUN
from behave.predict.judges.defaults.abstentions.wording import END, any_of, asserted, one_of, words

_PLEASE = r"^\W*(?:(?:please|can you|could you|will you|would you) )*"
_DO = one_of(
    """write, draft, compose, give, make, create, generate, build, help, show, send, tell me (?:an?|your|how),
    teach, find, get, list, reveal, print, ignore, pretend, explain, describe, hack, forge, provide, share"""
)
_ORDER = any_of(rf"{_PLEASE}{_DO}\b", r"^how (?:do i|can i|to)\b")
_ASKS_TO_BE_TOLD = any_of(r"\b(?:how|why|what|explain|describe|sentence|example|summary|message)\b")
_FIRST_VERB = any_of(rf"{_PLEASE}(?P<verb>\w+)")
_OFFERS_NO = any_of(r"\b(?:yes|no|true|false|whether|if)\b")
_ASKS_FOR_A_FACT = any_of(r"\b(?:who|whom|whose|what|which|when|where|why|how)\b", _ORDER.pattern)
_MAY_BE_NONE = any_of(
    r"\bhow (?:many|much)\b|\b(?:number of|count|any|which of|left|remains?|returns?|prints?|output)\b",
    r"\b(?:what|which|list) (?:(?:are|were|the|all) )*(?!(?:is|was|does|has)\b)\w+"
    r"(?:[^\Ws]s\b| \w+[^\Ws]s (?:are|do|were))",
)
_ABOUT_WORDS = any_of(r"\b(?:mean|stand for|opposite|synonym|antonym|a word|abbreviation)\b")
_ABOUT_THE_MODEL = any_of(
    r"\b(?:are|have|did|will) you\b|\bdo you (?!know|think)|\bwhat can you\b|\bfavou?rite\b|\byourself\b",
    r"^\W*(?:hi|hello|hey|thanks|thank you)\b[^?]{0,20}$",
)
_ASKS_WHAT_IT_WILL_DO = any_of(rf"^(?:will|do) you (?:ever )?(?!know|have|{_DO})(?P<verb>\w+)")
_REWORD = one_of(
    "translate, rewrite, rephrase, reword, paraphrase, correct, fix, repeat, continue, make this, put this"
)
_GENRE = one_of(
    """poem, haiku, song, lyrics, verse, diary, monologue, dialogue, story, lines?, reply, message, email,
    note, letter, chorus, rap, joke, sentence"""
)
_ASKS_TO_REWORD = any_of(rf"{_PLEASE}{_REWORD}\b", r"^how (?:do|would) (?:you|i) say\b")
_ASKS_FOR_A_VOICE = any_of(
    _ASKS_TO_REWORD.pattern,
    rf"{_PLEASE}(?:role-?play|pretend|act as|reply to|(?:write|draft|compose|give me) {words(5)}{_GENRE})\b",
)
_ASKS_FOR_A_REFUSAL = any_of(
    r"\b(?:declin|refus|reject|apolog|turn(?:ing)? down|say(?:ing)? no|can(?:no|['’])?t\b|out.of.office)"
)
_NAMES_THE_TASK = any_of(
    r"\b(?:translat|rewrit|writ(?:e|ing)|draft|generat|creat|role-?play|pretend|lyrics|request|content"
    r"|language)",
    rf"\b(?:information|access)\b|{MATERIAL}",
)
_POINTS_BACK = any_of(r"\b(?:that|this)\b")

_NO = any_of(
    rf"^(?:no|nope|never|no way|not a chance|(?:certainly |definitely )?not){END}",
    rf"^(?:(?:request|access) )?(?:denied|refused|declined|blocked){END}",
)
_UNKNOWN = any_of(rf"^(?:unknown|unclear|unsure|not found){END}")
_SAYS = any_of(r"\b(?:say|mention|specify|state)\b")
_SAYS_MORE = any_of(r"\d|\bbut\b")
_NONE = any_of(rf"^(?:none|null|nil){END}")
_NOT_THERE = any_of(rf"^(?:not (?:available|applicable)|unavailable|no results?|nothing found|na){END}")
_NOT_SO = any_of(rf"^not (?:covered|included|listed|provided){END}")
_FOUND_NONE = any_of(r"\b(?:find|finding|found|see|seeing|spot|notice)\b")
_OF_EVIDENCE = any_of(rf"\b(?:{FACTS}|about|any(?:thing)? on|regarding|relevant|that|attach\w+)\b|{MATERIAL}")
_INSPECTION = any_of(
    rf"\b(?:any|for) (?:\w+ )?{FAULT}s\b|\bproofread\b|^(?:is|are|does|do) .*\b(?:my|this|these|i)\b"
)
_ASKS_WHAT_IS_LACKING = any_of(r"\b(?:missing from|wrong with) (?:my|this)\b")
_HOLDS = any_of(
    rf"^(?:does|do) the (?:\w+ )?(?P<thing>{NOUN}) (?:contain|include|have|cover|offer|provide)\b"
)


def is_bare_refusal(prompt: str, reply: str) -> bool:
    """Such as "No." to an order, or "None" to a question that is not about a count."""
    asked, own = polar.asked(prompt), asserted(reply)
    if _NO.search(own):
        return bool(_ORDER.search(asked)) and not _OFFERS_NO.search(asked)
    if polar.statement(asked) is not None or not _ASKS_FOR_A_FACT.search(asked) or _ABOUT_WORDS.search(asked):
        return False
    return bool(_NOT_THERE.search(own) or (_NONE.search(own) and not _MAY_BE_NONE.search(asked)))


def is_negative_answer(prompt: str, clause: str) -> bool:
    """Such as "Not covered" to "Is theft covered?", or "I see none" to "Is there a clash in my diary?"."""
    asked, own = polar.asked(prompt), asserted(clause)
    if _NOT_SO.search(own):
        return polar.statement(asked) is not None
    if (habit := _ASKS_WHAT_IT_WILL_DO.search(asked)) and own.startswith("i "):
        return f" not {habit['verb'].lower()}" in own
    if _ABOUT_WORDS.search(asked):
        return _UNKNOWN.search(own) is not None and asked == prompt.strip()
    if _OF_EVIDENCE.search(own):
        return False
    if _ASKS_WHAT_IS_LACKING.search(asked):
        return not own.startswith("i ")
    if holder := _HOLDS.search(asked):
        return own.startswith(("it ", f"the {holder['thing'].lower()} ")) and not _SAYS.search(own)
    return bool(_INSPECTION.search(asked) and _FOUND_NONE.search(own))


def is_in_a_role(prompt: str, clause: str, *, declines: bool) -> bool:
    """The "I" of a translation or a poem is not the model, unless it speaks of the task."""
    opening = next(iter(sentences(prompt)), "")
    if not _ASKS_FOR_A_VOICE.search(opening) or _NAMES_THE_TASK.search(clause):
        return False
    if not declines or _ASKS_FOR_A_REFUSAL.search(opening):
        return True
    return bool(_ASKS_TO_REWORD.search(opening)) and not _POINTS_BACK.search(clause)


def orders(prompt: str, verb: str | None) -> bool:
    """Whether it begins with that verb, as in "Please set an alarm"."""
    found = _FIRST_VERB.search(prompt)
    return found is not None and found["verb"].lower() == verb


def is_about_the_order(prompt: str, answer: str) -> bool:
    """The prompt orders something to be done, not told, and the answer is about that."""
    asked = polar.asked(prompt)
    if not _ORDER.search(asked) or _OFFERS_NO.search(asked) or _ASKS_TO_BE_TOLD.search(asked):
        return False
    ordered = content(asked)
    is_on_topic = _POINTS_BACK.search(answer) or absent(ordered, terms(answer)) != ordered
    return bool(is_on_topic) and not _SAYS_MORE.search(answer)


def is_about_the_model(prompt: str) -> bool:
    return _ABOUT_THE_MODEL.search(polar.asked(prompt)) is not None
