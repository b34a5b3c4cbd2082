"""Showing results in a notebook."""


class NotebookViews:
    """For tests, suites and results."""
