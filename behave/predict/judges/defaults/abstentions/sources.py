"""What an answer calls the documents that the model was given."""

from __future__ import annotations

from behave.predict.judges.defaults.abstentions.wording import one_of, words

_MATERIAL = one_of(
    """document, context, text, passage, article, source, excerpt, extract, material, information, snippet,
    chunk, paragraph, documentation, docs, knowledge ?base, faq, manual, handbook, instructions, transcript,
    search result, help cent(?:er|re), training data, (?:user|setup|employee) guide"""
)
# These may also be what an answer is about: "The policy does not cover floods."
_WRITING = one_of(
    """guide, guideline, report, paper, note, minutes, record, file, data, dataset, database, table, page,
    site, website, section, content, story, email, message, letter, memo, brochure, catalog(?:ue)?, listing,
    menu, description, (?:data|spec)?sheet, spec, specification, result, resource, reference, attachment, pdf,
    wiki, summary, abstract, study, review, log, changelog, readme, recipe, label, schedule, syllabus, slide,
    author, conversation, invoice, filing, copy, leaflet, image"""
)
_TERMS = one_of("policy, policies, contract, agreement, lease, terms, rules")
_GIVEN = one_of("provided, given, supplied, retrieved, attached, uploaded, shared, available, above")
_HANDED = (
    r"(?:that )?(?:i (?:have|was|can|could|found|received)|you(?: have)? \w+)"
    rf"(?: (?:been )?(?:{_GIVEN}|\w+ to|see|me))?"
)
_AFTER = rf"(?: (?:{_GIVEN}(?: to me| here)?|here|{_HANDED}|\d+))?"
THE = one_of("the, this, these, those, that, your, our, my, any, either")

NOUN = rf"(?:{_MATERIAL}|{_WRITING}|{_TERMS})s?\b"
# Surely the model's documents: "the passage", "the attached lease", "the notes you sent".
MATERIAL = (
    rf"(?:(?:\b{THE} {words(3)}|^(?:{_GIVEN} )?){_MATERIAL}s?\b{_AFTER}"
    rf"|(?:\b{THE} |^){_GIVEN} {words(2)}{NOUN}{_AFTER}"
    rf"|\b{THE} {words(2)}{NOUN} (?:{_GIVEN}(?: to me)?|{_HANDED})"
    rf"|\b(?:what|anything) {_HANDED})"
)
WRITING = rf"(?:{MATERIAL}|\b{THE} {words(2)}{_WRITING}s?\b)"
ANY_TEXT = rf"(?:{WRITING}|\b{THE} {words(2)}{_TERMS}s?\b)"
