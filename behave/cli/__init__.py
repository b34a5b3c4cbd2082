"""The `behave` command."""

from behave.cli.app import main

__all__ = ["main"]
