"""Telling what kind of data file a path holds."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from behave.core.errors import FileError, brief
from behave.core.kind import Kind
from behave.core.limits import check_inputs
from behave.core.specs import SuiteSpec
from behave.files.atomic import PathLike
from behave.files.data_files import annotation_tools, conll, conllu, fasttext, rasa, squad
from behave.files.data_files.dataset import Dataset, Purpose
from behave.files.data_files.nested import has_nested_rows, read_nested
from behave.files.data_files.queries import queries_in_rows, read_queries
from behave.files.data_files.questions import read_questions
from behave.files.data_files.tabular import has_header, is_tab_separated, known_names, read_tabular
from behave.files.tables import TABLE_SUFFIXES, Table, UserFile
from behave.files.tables.columns import chosen, split_carry
from behave.files.tables.json_values import Located, table_of_objects
from behave.files.tables.token_rows import refuse_token_rows
from behave.files.text_file import filled_lines
from behave.files.unread_formats import refuse_structured_lines, refuse_unread_format, warn_of_labels_in_lines

_IN_MEMORY = "`data`"


def read_data(
    source: PathLike | Sequence[Any],
    *,
    fields: Sequence[str] | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    kind: Kind | None = None,
    classes: Sequence[Any] | None = None,
    or_nested: bool = False,
) -> Dataset:
    """The inputs of a data file, or of the values that a JSON file would hold, with their labels if any.

    An input is one text, or with `fields` a tuple of those texts. `columns` maps the roles `text` (or
    each field), `label` and `id` to a column's name or number; its `carry` names the other columns to keep.
    `kind` and `classes` are those of the suite that the labels are for, where it states them.
    With `or_nested`, rows that hold documents or messages are read as such, in spite of `fields`.
    """
    if kind is not None and kind.ranks_documents:
        if not isinstance(source, str | os.PathLike):
            return queries_in_rows(source)
        return read_queries(source, columns or {}, encoding, partial(read_data, source, encoding=encoding))
    roles, carry = split_carry(columns)
    purpose = Purpose(None if fields is None else tuple(fields), roles, kind, classes, or_nested)
    if isinstance(source, str | os.PathLike):
        path, dataset = source, _read(UserFile(source, encoding), purpose)
    else:
        path, dataset = _IN_MEMORY, _from_json(list(enumerate(source, 1)), _IN_MEMORY, purpose)
    if not dataset.inputs:
        raise FileError(f"{path} holds no texts. Check that it is the right file, and the right column.")
    check_inputs(dataset.inputs)
    return replace(dataset, other_columns=chosen(dataset.other_columns, carry, str(path)))


def read_data_for(
    suite: SuiteSpec, path: PathLike, columns: Mapping[str, str] | None, encoding: str | None
) -> Dataset:
    kind = suite.kind if suite.output else None
    return read_data(
        path, fields=suite.fields, columns=columns, encoding=encoding, kind=kind, classes=suite.classes
    )


def _read(file: UserFile, purpose: Purpose) -> Dataset:
    if file.is_json:
        return _from_json(file.json_values, file.path, purpose)
    if file.suffix not in TABLE_SUFFIXES and rasa.is_rasa(file.text):
        return _from_objects(rasa.read_rasa(file.text, file.path), file.path, purpose)
    known = known_names(purpose.fields)
    if file.is_text and (file.suffix in conll.CONLL_SUFFIXES or not has_header(file, known, purpose.columns)):
        if fasttext.is_fasttext(file.text):
            return _from_objects(fasttext.read_fasttext(file.text), file.path, purpose)
        has_no_columns = purpose.fields is None and not any(purpose.columns.values())
        if has_no_columns and (dataset := _without_columns(file)) is not None:
            has_no_use = "label" in purpose.columns or (purpose.kind and not purpose.wants_entities)
            return replace(dataset, labels=None, tags=None) if has_no_use else dataset
    return _from_table(file.table(known, purpose.columns, header_optional=True), purpose)


def _without_columns(file: UserFile) -> Dataset | None:
    """None for a table, although it shows no header."""
    if file.suffix in conllu.CONLLU_SUFFIXES or conllu.looks_like_conllu(file.text):
        return conllu.read_conllu(file.text, file.path)
    if file.suffix in conll.CONLL_SUFFIXES or conll.looks_like_conll(file.text):
        return conll.read_conll(file.text, file.path)
    if file.suffix in TABLE_SUFFIXES or is_tab_separated(file.text):
        return None
    refuse_unread_format(file.text, file.path)
    lines = filled_lines(file.text)
    texts = list(lines.values())
    refuse_structured_lines(texts, file.path)
    warn_of_labels_in_lines(texts, file.path)
    return Dataset(texts, lines=list(lines))


def _from_json(values: list[Located], path: str, purpose: Purpose) -> Dataset:
    if len(values) == 1 and isinstance(document := values[0][1], dict):
        if squad.is_squad(document):
            return _from_squad(document, path, purpose)
        items = rasa.examples_in_json(document) or document.get("data")
        if isinstance(items, list):
            values = [(values[0][0], item) for item in items]
    values = annotation_tools.flattened(values, path, purpose)
    if values and not any(isinstance(value, dict) for _, value in values):
        values = [(line, _as_object(value, purpose.fields, f"{path}, line {line}")) for line, value in values]
    return _from_objects(values, path, purpose)


def _from_objects(values: list[Located], path: str, purpose: Purpose) -> Dataset:
    table = table_of_objects(values, path)
    if (purpose.fields is None or purpose.or_nested) and has_nested_rows(table, purpose.columns):
        return read_nested(table, purpose.columns)
    return _from_table(table, purpose)


def _from_table(table: Table, purpose: Purpose) -> Dataset:
    refuse_token_rows(table)
    return read_questions(table, purpose) if purpose.or_nested else read_tabular(table, purpose)


def _from_squad(document: object, path: str, purpose: Purpose) -> Dataset:
    if purpose.fields is None and purpose.columns.get("text") == "question":
        questions = squad.read_squad(document, path, ("question",))
        return Dataset([question for (question,) in questions.inputs], ids=questions.ids)
    return squad.read_squad(document, path, purpose.fields)


def _as_object(value: object, fields: tuple[str, ...] | None, where: str) -> dict[str, object]:
    if fields is None and isinstance(value, str):
        return {"text": value}
    if fields is not None and isinstance(value, list) and len(value) == len(fields):
        return dict(zip(fields, value, strict=True))
    wanted = "a text" if fields is None else f"[{', '.join(fields)}]"
    raise FileError(f"{where}: expected {wanted} or an object with named keys, not {brief(value)}.")
