"""The built-in named entity recognition suite."""

from __future__ import annotations

from behave.tasks.definitions import definition_of
from behave.tasks.task_suite import TaskSuite


@TaskSuite.register("named-entity-recognition")
class NamedEntityRecognitionSuite(TaskSuite):
    """Finding people, places and organisations. A model's other entity types are ignored."""

    definition = definition_of("named-entity-recognition")
