"""Reading a user's text file, in whichever encoding their editor saved it."""

from __future__ import annotations

import codecs
import os
import re
from pathlib import Path

from behave.core.errors import FileError
from behave.files.atomic import PathLike

MAX_TEXT_BYTES = 1024**3
LINE_BREAK = re.compile(r"\r*\n|\r")

# UTF-32 comes first because its little-endian mark begins like UTF-16's.
_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
]
_BINARY_KINDS = {
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office document",
    b"\x1f\x8b": "compressed with gzip",
    b"\xfd7zXZ": "compressed with xz",
    b"%PDF-": "a PDF",
    b"PAR1\x15": "a Parquet file",
}
_SAMPLE = 4096
_NON_ASCII = re.compile(rb"[\x80-\xff]+")
_DECODED_NON_ASCII = re.compile("[^\x00-\x7f\ufffd]")


def read_text(path: PathLike, most: int = MAX_TEXT_BYTES) -> str:
    """The text of a UTF-8, UTF-16, UTF-32 or Windows-1252 file, with its line breaks as they are."""
    return decode_text(read_bytes(path, most), path)


def read_bytes(path: PathLike, most: int = MAX_TEXT_BYTES) -> bytes:
    if Path(path).is_dir():
        raise FileError(f"Cannot read {path}: it is a folder. Give a file in it.")
    try:
        with Path(path).open("rb") as file:
            # A pipe has no size, so it is read up to the limit.
            size = os.fstat(file.fileno()).st_size
            data = b"" if size > most else file.read() if size else file.read(most + 1)
    except FileNotFoundError:
        raise FileError(f"Cannot read {path}: there is no such file. Check the path.") from None
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror or error}.") from error
    if max(size, len(data)) > most:
        raise FileError(
            f"{path} holds more than {most // 1024**2:,} MiB, the limit for such a file. Split it."
        )
    return data


def decode_text(data: bytes, path: PathLike) -> str:
    for signature, kind in _BINARY_KINDS.items():
        if data.startswith(signature):
            raise FileError(f"{path} is {kind}, not text. Unpack it, or save it as UTF-8 text or .xlsx.")
    stated = _stated_encoding(data)
    if b"\0" in data and stated in (None, "utf-8"):
        raise FileError(f"{path} is a binary file, not text. Save it as UTF-8 text.")
    try:
        text = data.decode(stated or "utf-8")
    except UnicodeDecodeError as error:
        if stated or not _is_western(data):
            line = line_at(data[: error.start].decode(stated or "utf-8", "replace"))
            raise FileError(
                f"{path}, line {line}: the text is damaged, cut off, or in an encoding that cannot be told. "
                "Save the file as UTF-8."
            ) from None
        text = data.decode("cp1252")
    return text.lstrip("\ufeff").removesuffix("\x1a")  # DOS tools end a file with Ctrl-Z


def filled_lines(text: str) -> dict[int, str]:
    """Each line that is not blank, stripped, under its number."""
    return {number: line.strip() for number, line in enumerate(LINE_BREAK.split(text), 1) if line.strip()}


def line_at(text_before: str) -> int:
    return len(LINE_BREAK.findall(text_before)) + 1


def _stated_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # In UTF-16 without a mark, every other byte of Latin text is zero.
    even, odd = data[:_SAMPLE:2], data[1:_SAMPLE:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) > len(high) / 2 and low.count(0) <= len(low) / 50:
            return encoding
    return None


def _is_western(data: bytes) -> bool:
    """Whether bytes that are not UTF-8 are plausibly Windows-1252, which would accept nearly anything."""
    if "\ufffd" in data.decode("cp1252", "replace"):
        return False
    as_utf8 = data.decode("utf-8", "replace")
    if len(_DECODED_NON_ASCII.findall(as_utf8)) * 10 > as_utf8.count("\ufffd"):
        return False  # UTF-8 that is damaged, or mixed with something else
    # Western text has its accents singly; other scripts have whole words of such bytes.
    runs = list(map(len, _NON_ASCII.findall(data)))
    return sum(run for run in runs if run > 3) * 2 < sum(runs)
