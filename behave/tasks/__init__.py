"""`TaskSuite` and the built-in suites."""

from behave.tasks.task_suite import TaskSuite

__all__ = ["TaskSuite"]
