import pytest

from behave.core.errors import BehaveWarning, FileError
from behave.files.lexicon_file import read_lexicon

pytestmark = pytest.mark.filterwarnings("error")


def read(folder, name, text, column=None):
    (folder / name).write_text(text, encoding="utf-8")
    return read_lexicon(folder / name, column)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "no\n\n 007 \r\nNA"),
        ("a.csv", "Word\nno\n007\nNA\n"),
        ("replies.csv", "Reply\nno\n007\nNA\n"),
        ("a.json", '["no", "007", "NA"]'),
        ("a.jsonl", '{"code": "no"}\n{"code": "007"}\n{"code": "NA"}'),
    ],
)
def test_one_column_gives_texts(tmp_path, name, text):
    assert read(tmp_path, name, text) == ["no", "007", "NA"]


def test_several_columns_give_dicts_keyed_as_slots_spell_them(tmp_path):
    entries = read(tmp_path, "a.csv", " First Name ;CITY\nAna;Porto\nJo;Oslo\n")
    assert entries == [{"first_name": "Ana", "city": "Porto"}, {"first_name": "Jo", "city": "Oslo"}]


def test_a_named_column_may_be_shorter_than_the_others(tmp_path):
    text = "good,bad\nfine,vile\nnice,\n"
    assert read(tmp_path, "a.csv", text, "Bad") == ["vile"]
    with pytest.raises(FileError, match="line 3: 'bad' is blank"):
        read(tmp_path, "a.csv", text)
    with pytest.raises(FileError, match="Did you mean 'good'"):
        read(tmp_path, "a.csv", text, "god")


def test_a_first_row_that_may_be_an_entry_is_kept_and_reported(tmp_path):
    with pytest.warns(BehaveWarning, match="'tasty', was read as an entry"):
        assert read(tmp_path, "a.csv", "tasty\nvile\n") == ["tasty", "vile"]


def test_unquoted_commas_do_not_turn_an_entry_into_a_header(tmp_path):
    assert read(tmp_path, "towns.csv", "town\nParis, Texas\nRome, Ohio\n") == ["Paris, Texas", "Rome, Ohio"]


def test_an_empty_lexicon_is_refused(tmp_path):
    with pytest.raises(FileError, match="no entries"):
        read(tmp_path, "a.csv", "word\n")
