"""Suites as tables of cases: a person's own sheet, or an export that reads back."""

from behave.files.case_table.reading import read_case_table
from behave.files.case_table.writing import write_case_table

__all__ = ["read_case_table", "write_case_table"]
