"""A pickle that CheckList saved, as a suite."""

from __future__ import annotations

from pathlib import PurePath

from behave.core.results import Run
from behave.core.specs import SuiteSpec
from behave.files.checklist.conversion import convert
from behave.files.checklist.published import published_as
from behave.files.checklist.stored import StoredSource
from behave.files.inert_pickle import Pickle
from behave.files.limits import Allowance


def read_checklist(pickle: Pickle, content: bytes, file_name: str) -> tuple[SuiteSpec, Run | None] | None:
    """None if the pickle holds something other than a suite or a test."""
    source = StoredSource(pickle, Allowance(len(content)))
    if source.kind(pickle.value) is None:
        return None
    name = PurePath(file_name).name.partition(".")[0] or "suite"
    return convert(source, pickle.value, name, published_as(content))
