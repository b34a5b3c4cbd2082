"""A file of predictions for a labelled data set, in the form that `compute` takes."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from behave.core.errors import FileError
from behave.core.predictions import Output
from behave.evaluators.pipelines import Outputs
from behave.files.data_files import read_data
from behave.files.text_file import read_text
from behave.testing.suite import TestSuite
from behave.testing.tests import MFT

_SAME_SENTENCE = 0.5  # of its words; a system's output may have mangled some


def read_tags(path: Path, sentences: Sequence[str]) -> list[list[str]]:
    found = read_data(path)
    if found.tags is None or found.tokens is None:
        raise FileError(f"{path} has no tags. Give CoNLL: a word and its predicted tag on each line.")
    for line, words, sentence in zip(found.lines or (), found.tokens, sentences, strict=False):
        if len(words) > 2 and len(set(words) & set(sentence.split())) < _SAME_SENTENCE * len(set(words)):
            raise FileError(
                f"{path}, line {line}: this is not the data's next sentence. Keep the data's order."
            )
    return found.tags


def read_answers(path: Path, pairs: Sequence[Any], fields: tuple[str, ...] | None) -> Any:
    if path.suffix.lower() == ".json" and (text := read_text(path)).lstrip().startswith("{"):
        try:
            return json.loads(text)
        except ValueError as error:
            raise FileError(f"{path} is not a JSON object from id to answer: {error}.") from None
    return read_rows(path, pairs, "text", fields).predictions.labels.tolist()


def read_rows(
    path: Path, inputs: Sequence[Any], output: Output | None, fields: tuple[str, ...] | None
) -> Outputs:
    """Joined to the inputs as a suite's predictions are."""
    suite = TestSuite(output=output, fields=fields, metrics=[])
    suite.add(MFT(inputs, expect="inv"), "data", "data")
    return Outputs(suite.run_from_file(path, warn=False)._run.tests[0].predictions)
