import subprocess
import sys

import pytest

from behave.core.errors import UnknownNameError, UsageError
from behave.generate.editor import Editor


def test_fill_ins_come_before_lexicons():
    editor = Editor()
    assert editor.template("{city}", city=["Ur"]).data == ["Ur"]
    assert editor.template("{city}").data == editor.lexicons.city


def test_add_lexicon_changes_only_this_editor_and_not_the_callers_list():
    editor, pets = Editor(), ["cat", "dog"]
    editor.add_lexicon("pet", pets)
    editor.add_lexicon("pet", ["dog", "eel"], append=True, remove_duplicates=True)
    editor.add_lexicon("city", ["Ur"], append=True)
    assert editor.template("{pet}").data == ["cat", "dog", "eel"]
    assert pets == ["cat", "dog"]
    assert "Ur" in editor.lexicons.city
    assert "Ur" not in Editor().lexicons.city


def test_a_lexicon_is_replaced_only_on_request():
    editor = Editor()
    with pytest.raises(UsageError, match="overwrite=True"):
        editor.add_lexicon("city", ["Ur"])
    with pytest.raises(UsageError, match="not both"):
        editor.add_lexicon("city", ["Ur"], overwrite=True, append=True)
    with pytest.raises(UsageError, match="cannot name a slot"):
        editor.add_lexicon("home town", ["Ur"])
    editor.add_lexicon("city", iter(["Ur"]), overwrite=True)
    assert editor.template("{city} {city1}").data == ["Ur Ur"]


def test_a_lexicon_may_share_its_name_with_an_option():
    editor = Editor()
    editor.add_lexicon("seed", ["poppy"])
    assert editor.template("{seed} {metric}", seed=3, metric=["ton"]).data == ["poppy ton"]


def test_misspelt_slots_and_options_get_a_suggestion():
    with pytest.raises(UnknownNameError, match="Did you mean 'first_name'"):
        Editor().template("{firstname}")
    with pytest.raises(UsageError, match="Did you mean 'nsamples'"):
        Editor().template("{city}", nsample=5)
    with pytest.raises(UsageError, match="Did you mean 'labels'"):
        Editor().template("{city}", label="pos")
    assert Editor().template("{x}", x=[1], spare=[2]).data == ["1"]


def test_a_path_picks_a_list_from_a_table():
    editor = Editor()
    cases = editor.template("{female_from.Egypt} of {country_city.Egypt}", meta=True)
    assert cases.data[0] == "Mona of Cairo"
    assert cases.meta[0] == {"female_from.Egypt": "Mona", "country_city.Egypt": "Cairo"}
    assert editor.template("{sentiment.adj.positive}").data == editor.lexicons.sentiment.adj.positive
    with pytest.raises(UnknownNameError, match="Did you mean 'Germany'"):
        editor.template("{male_from.Germny}")


def test_names_are_offered_as_sets():
    assert "Omar" in Editor().data["names"]["men"]


def test_the_language_chooses_the_model():
    assert Editor().model_name == "FacebookAI/roberta-base"
    assert Editor("German").model_name == "FacebookAI/xlm-roberta-base"
    with pytest.raises(UsageError, match="English only"):
        Editor("German").synonyms("Es ist gut.", "gut")


SCRIPT = """
import sys
from behave.generate.editor import Editor
print(Editor().template("{first_name} {x} {city}", x={"a", "b", 3, "c"}, nsamples=20).data)
assert not {"torch", "transformers", "nltk", "faker", "pycountry"} & set(sys.modules)
print(Editor("de").template("{first_name} {last_from.Estonia} {country}", nsamples=20).data)
"""


def test_cases_do_not_depend_on_the_hash_seed_and_english_loads_no_heavy_package(monkeypatch):
    outputs = set()
    for hash_seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        outputs.add(subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, check=True).stdout)
    assert len(outputs) == 1
