import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from behave.core.encoding import UnencodableError, canonical_text, decode, encode, value_key

scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text() | st.binary()
values = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.lists(inner, max_size=3).map(tuple)
        | st.dictionaries(st.text() | st.integers() | st.just("$tuple"), inner, max_size=3)
        | st.frozensets(st.text() | st.integers(), max_size=3)
    ),
    max_leaves=8,
)


@given(values)
def test_values_come_back_from_json_with_their_type(value):
    restored = decode(json.loads(json.dumps(encode(value), allow_nan=False)))
    assert restored == value
    assert canonical_text(restored) == canonical_text(value)


def test_lookalike_values_stay_apart():
    lookalikes = ["1", 1, 1.0, True, ("1",), ["1"], {"$tuple": ["1"]}, b"1", frozenset("1"), np.array([1])]
    assert len({value_key(value) for value in lookalikes}) == len(lookalikes)
    assert len({canonical_text(value) for value in lookalikes}) == len(lookalikes)


def test_order_of_a_dict_and_numpy_scalar_types_do_not_count():
    assert value_key({"a": 1, "b": 2}) == value_key({"b": np.int64(2), "a": 1})
    assert canonical_text(np.str_("x")) == canonical_text("x")


def test_arrays_keep_shape_and_type():
    array = np.arange(6, dtype=">u2").reshape(2, 3)
    restored = decode(encode(array))
    assert restored.tolist() == array.tolist()
    assert restored.dtype == np.uint16


def test_other_objects_equal_only_themselves_and_cannot_be_encoded():
    first, second = object(), object()
    assert value_key(first) == value_key(first) != value_key(second)
    with pytest.raises(UnencodableError, match="object, which cannot be saved"):
        encode([first])


def test_an_object_array_in_a_file_is_refused():
    with pytest.raises(ValueError, match="unsupported array type"):
        decode({"$array": ["O", [1], "AAAAAAAAAAA="]})
