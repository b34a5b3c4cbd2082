"""Choosing "a" or "an" by how a phrase is said."""

from __future__ import annotations

import unicodedata

import regex

_FIRST_WORD = regex.compile(r"(?P<number>\d+(?:,\d{3})*)|(?P<word>\p{L}+)")
_MINUS = regex.compile(r"\s*[-−+]\d")
_LETTERS_NAMED_WITH_A_VOWEL = "aefhilmnorsx"
_PLAIN_VOWELS = str.maketrans({"æ": "e", "Æ": "E", "œ": "e", "Œ": "E", "ø": "o", "Ø": "O", "ı": "i"})

_VOWEL_SOUND = regex.compile(
    r"""
    h(?: our(?!i) | onest | onou?r | eir | ors$ | ommage )  # silent h
    | x(?![aeiouy]|h) | y[bcdfglmnprstv] | nth$             # Xbox, yttrium
    | (?:mp[gh]?|fps|rpm|sms|mri|html|https?|sql|ss[dhl]|lcd|nda|mba|msc)$  # initials in small letters
    | (?! eu(?!ler) | ew | one(?!r|ida|il) | once | oui | oax ) [aeio]
    """,
    regex.VERBOSE,
)
# An initial u is said "you" before one consonant and a vowel, except in the prefixes un- and up-.
_YOU_SOUND = regex.compile(
    r"""
    u(?: [bcfgklmrstv][aeiouy] | kr | [aeiy] | nanim | nary | nesco | (?:sb|rl|k|s|x)$
       | ni(?! [mn] | d(?!i[mr]) | ron | ss | gn | ll ) )
    """,
    regex.VERBOSE,
)
_NOT_YOU_SOUND = regex.compile(r"u(?:ber|mami|ma$|shu|sa(?:in|ma)|me[^l])")

# Up to three capitals are spelled out, and more are said as a word if they can be. These are exceptions.
_SPELLED_OUT = frozenset(["lapd", "nypd", "ucla", "usaf", "usda", "uspto", "usmca"])
_SHORT_WORDS = frozenset(
    "fad fan far fat fax fee few fig fit fix flu fly fog fox fun fur ham hat hen hit hog hop hot hub hug hut "
    "lab lad lan lap law leg lid lie lip log lol lot low mad man map mat men mix mob mom mop mud mug mum "
    "nap net new nod nun nut rag ram rap rat raw red rib rim rip rod rom row rug run sad saw sea set sew "
    "shy sim sin sip ski sky sly son spa spy sum sun one ewe".split()
)
_SAYABLE = regex.compile(
    r"(?:[fhlmnrs]|f[lr]|s[chklmnptw]|s[cp]r|spl|shr|str|sch|squ|rh)[aeiouy](?![^aeiouy]{5})|[aeiou].*[aeiouy]"
)


def article_for(phrase: object) -> str:
    """The indefinite article: an hour, a university, an MBA, a NASA probe, an 18th birthday, a one-off."""
    text = str(phrase)
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text.translate(_PLAIN_VOWELS))
        text = regex.sub(r"\p{M}", "", decomposed)
    first = _FIRST_WORD.search(text)
    if first is None or _MINUS.match(text):
        return "a"
    if first["number"]:
        starts_with_vowel = _number_starts_with_vowel(first["number"], text[: first.start()])
    else:
        starts_with_vowel = _word_starts_with_vowel(first["word"])
    return "an" if starts_with_vowel else "a"


def _number_starts_with_vowel(number: str, before: str) -> bool:
    """Eight, eighty, eleven thousand and eighteen hundred do."""
    if before.endswith("."):  # "point eight"
        return False
    digits = number.replace(",", "")
    is_said_in_pairs = len(number) == 4  # a year, or "eleven hundred"
    return digits[0] == "8" or (digits[:2] in ("11", "18") and (len(digits) % 3 == 2 or is_said_in_pairs))


def _word_starts_with_vowel(word: str) -> bool:
    lower = word.lower()
    if _is_spelled_out(word):
        return lower[0] in _LETTERS_NAMED_WITH_A_VOWEL
    if lower[0] == "u":
        return not _YOU_SOUND.match(lower) or bool(_NOT_YOU_SOUND.match(lower))
    return bool(_VOWEL_SOUND.match(lower))


def _is_spelled_out(word: str) -> bool:
    """Whether the first letter is said by its name: X-ray, mRNA, FBI, MBAs."""
    if len(word) == 1 or (word[0].islower() and word[1].isupper()):
        return True
    capitals = regex.match(r"\p{Lu}{2,}", word)
    if capitals is None:
        return False
    letters = capitals[0].lower()
    if letters in _SPELLED_OUT:
        return True
    if len(letters) <= 3:
        return letters not in _SHORT_WORDS
    return not _SAYABLE.match(letters)
