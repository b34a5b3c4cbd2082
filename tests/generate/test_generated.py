import copy
import pickle

import pytest

from behave.core.errors import UsageError
from behave.generate.templates import fill


def praise(**options):
    return fill("It was {x}.", {"x": ["good", "fine"]}, **options)


def test_adding_joins_cases_labels_and_origins_and_changes_neither_side():
    first = praise(labels="pos")
    both = first + fill("So {y}.", {"y": ["bad"]}, labels="neg")
    assert both.data == ["It was good.", "It was fine.", "So bad."]
    assert both.labels == ["pos", "pos", "neg"]
    assert both.data.origins[2].fills == {"y": "bad"}
    assert len(first.data) == len(first.labels) == 2


def test_adding_labelled_to_unlabelled_is_refused():
    with pytest.raises(UsageError, match="same keys"):
        praise(labels="pos") + praise()


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda t: t.copy(), lambda t: pickle.loads(pickle.dumps(t))]
)
def test_copies_keep_their_origins(duplicate):
    assert duplicate(praise(meta=True)).data.origins[1].fills == {"x": "fine"}
