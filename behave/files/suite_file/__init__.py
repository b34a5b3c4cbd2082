"""Suite files: one versioned schema, as a pickle of plain values or as JSON."""

from behave.files.suite_file.storage import (
    check_suite_path,
    is_suite_path,
    read_suite_file,
    write_suite_file,
)

__all__ = ["check_suite_path", "is_suite_path", "read_suite_file", "write_suite_file"]
