"""Text that is laid out in tables, lists and sections, as sentences that can each be read alone."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from behave.kinds.written.terms import is_common, statements, terms
from behave.predict.judges.defaults.grounded.tables import cell_in_words, with_tables_in_words

_MARKUP = re.compile(r"\*\*|`|(?<!\w)__|__(?!\w)")
_LINK = re.compile(r"\[([^\[\]]+)\]\((\S+?)\)")
_BULLET = re.compile(r"^\s*(?:[-*•+–]|\d{1,2}[.)])\s+")
_HEADING = re.compile(r"\s*#{1,6}\s+.*[^?\s]\s*|\s*\*\*[^*]*[^*?.!]\*\*\s*")
_TICKED_FIELD = re.compile(r"(?P<name>[^:.?]{3,40}): *(?P<value>yes|no|true|false|none)\.?", re.IGNORECASE)
_FIELD = re.compile(r"(?![QA]\d*:)\w[\w /-]{1,30}: \S")
_RECORD = re.compile(r"(?:(?:name|model|product|item|plan|order|id|title): )?\w[\w #/-]{1,40}", re.IGNORECASE)
_PARTICIPLE = re.compile(r"(?:not )?(?:\w{3,}ed|available)(?: (?:in|by|with|for|on)\b.*)?", re.IGNORECASE)
_ANNOUNCING = re.compile(r" the following(?: \w+)?$", re.IGNORECASE)
_EMPTY_HEADING = re.compile(
    r"(?:(?:\w+|(?:based on|according to) [^,]+)[,!] )?here\b"
    r"|(?:key points|summary|answer|steps|details|context"
    r"|(?:document|source|passage)s? ?\d*)$",
    re.IGNORECASE,
)
_TOPIC = re.compile(
    r"^(?P<topic>\w+) (?:Policy|Information|Details|Overview|Summary|Options|Process|Location|Methods?): "
)
_OF_A_FAQ = re.compile(r"\?$|^(?:Q|A|Question|Answer)\d*:|^(?:Yes|No)[,.!]")
_OPEN_END = re.compile(
    r"\b(?:with|for|to|of|are|is|has|have|not|never|don['’]t|"
    r"(?<!to )(?:includ|cover|need|requir|bring|offer|get|support|accept|contain)e?s?)$",
    re.IGNORECASE,
)
_SHORTEST_WRAPPED_LINE = 40  # characters
_LONGEST_HEADING = 100


def in_sentences(text: str, *, with_extremes: bool = False) -> list[str]:
    """A heading is repeated before each sentence of the paragraph, list or table that follows it."""
    lines = with_tables_in_words(_LINK.sub(r"\1 (\2)", text).splitlines(), with_extremes=with_extremes)
    found: list[str] = []
    heading, is_used = "", False
    for line, following in pairwise([*_unwrapped(lines), ""]):
        if title := _title(line) or (not heading and _name_of_a_record(line, following)):
            found += [f"{heading}:"] if heading and not is_used else []
            heading, is_used = title, False
        elif line.strip():
            item = _bare(line)
            if field := _TICKED_FIELD.fullmatch(item):
                item = item if field["name"].lower() == "answer" else cell_in_words(*field.groups())
            own = statements(item)
            found += [_under(heading, sentence) for sentence in own]
            is_used = is_used or bool(own)
        elif is_used:
            heading = ""
    return [*found, f"{heading}:"] if heading and not is_used else found


def without_a_topic(claim: str) -> str:
    """An answer's "Return Policy:" arranges it, where its "Bergen Policy:" would claim something."""
    found = _TOPIC.match(claim)
    is_sentence = found and claim.endswith(".") and len(claim.split()) > 4
    return claim[found.end() :] if found and is_sentence and is_common(found["topic"]) else claim


def _unwrapped(lines: Iterable[str]) -> Iterator[str]:
    """A page's width breaks lines in the middle of a sentence."""
    begun = ""
    for line in lines:
        is_open = (
            len(begun) >= _SHORTEST_WRAPPED_LINE and re.search(r"[\w,] *$", begun[-9:]) and begun[0] != "#"
        )
        if is_open and re.match(r" *[a-z]+\b(?!:)", line):
            begun = f"{begun.rstrip()} {line.lstrip()}"
        else:
            yield begun
            begun = line
    yield begun


def _title(line: str) -> str | None:
    if len(line) > _LONGEST_HEADING:
        return None
    bare = _bare(line)
    is_heading = _HEADING.fullmatch(line) or (bare.endswith(":") and len(statements(bare)) == 1)
    return bare.rstrip(": ") if is_heading else None


def _bare(line: str) -> str:
    return _MARKUP.sub("", _BULLET.sub("", line)).lstrip("# ").strip()


def _name_of_a_record(line: str, following: str) -> str:
    """As "Order 58213" or "Model: Swift" is, above "Weight: 14 kg"."""
    found = _RECORD.fullmatch(line.strip())
    return found[0].replace(":", "") if found and _FIELD.match(following) else ""


def _under(heading: str, sentence: str) -> str:
    if not heading or _EMPTY_HEADING.match(heading) or _OF_A_FAQ.search(sentence):
        return sentence
    is_phrase = not sentence.endswith((".", "!"))
    if is_phrase and _PARTICIPLE.fullmatch(heading):
        return f"{sentence} is {_uncapitalised(heading)}."
    lead = _ANNOUNCING.sub("", heading)
    is_continued = is_phrase or lead != heading
    if _OPEN_END.search(lead) or (is_continued and any(term.denies for term in terms(lead))):
        return f"{lead} {_uncapitalised(sentence)}"
    return f"{heading}: {sentence}"


def _uncapitalised(text: str) -> str:
    """Unless it begins with a name, which may be made of common words: "Flood Plus"."""
    sorts = [term.sort for term in terms(text)[:2]]
    is_name = sorts[:1] == ["name"] or sorts == ["word", "name"]
    return text[0].lower() + text[1:] if re.match(r"[A-Z][a-z]|A ", text) and not is_name else text
