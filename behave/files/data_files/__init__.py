"""The files behind `--data`: plain text, tables, SQuAD and CoNLL."""

from behave.files.data_files.dataset import Dataset
from behave.files.data_files.reading import read_data
from behave.files.tables import parse_columns

__all__ = ["Dataset", "parse_columns", "read_data"]
