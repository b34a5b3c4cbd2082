import gzip

import pytest

from behave.core.errors import FileError
from behave.files.text_file import read_text

TEXT = "The café’s bill was €4.\r\nNaïve, no?\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_each_encoding_gives_the_same_text(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes(TEXT.encode(encoding))
    assert read_text(tmp_path / "a.txt") == TEXT


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary file"),
        (gzip.compress(b"text"), "compressed with gzip"),
        ("first\nхороший фильм".encode("cp1251"), "line 2.*Save the file as UTF-8"),
        ("良い映画でした".encode("shift_jis"), "Save the file as UTF-8"),
        ("café\ncafé".encode()[:-1], "line 2.*cut off"),
        ("abc".encode("utf-16")[:-1], "cut off"),
    ],
)
def test_what_would_be_misread_is_refused(tmp_path, data, message):
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(FileError, match=message):
        read_text(tmp_path / "a.txt")


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(FileError, match=r"gone\.txt: there is no such file"):
        read_text(tmp_path / "gone.txt")
    with pytest.raises(FileError, match="it is a folder"):
        read_text(tmp_path)
