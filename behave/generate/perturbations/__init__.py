"""Registered ways to change an input, each of which records what it did as edits."""

from behave.generate.perturbations.base import (
    Change,
    Perturbation,
    TextPerturbation,
    Variant,
    as_perturbation,
)

__all__ = ["Change", "Perturbation", "TextPerturbation", "Variant", "as_perturbation"]
