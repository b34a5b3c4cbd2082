"""Writing and opening suite files. Opening one runs no code."""

from __future__ import annotations

from pathlib import Path
from types import ModuleType
from typing import Any

from behave._version import __version__
from behave.core.errors import FileError, brief, one_line
from behave.core.results import Run
from behave.core.specs import SuiteSpec
from behave.files.atomic import PathLike, atomic_write, check_writable
from behave.files.suite_file import as_json, as_pickle, compression
from behave.files.suite_file.schema import FORMAT, FORMAT_VERSION, from_document, to_document

_ENCODINGS = {".pkl": as_pickle, ".pickle": as_pickle, ".json": as_json}
_PICKLE_START = b"\x80"


def is_suite_path(path: PathLike) -> bool:
    """Whether the name ends as a suite file's does."""
    return _suffixes(path)[0] in _ENCODINGS


def check_suite_path(path: PathLike) -> None:
    """Fail now if a suite could not be saved there later."""
    _encoding_for(path)
    check_writable(path)


def write_suite_file(path: PathLike, suite: SuiteSpec, run: Run | None = None) -> None:
    encoding = _encoding_for(path)
    document = to_document(suite, run, encoding.write_table)
    with atomic_write(path) as file, compression.compressing(file, _suffixes(path)[1]) as stream:
        encoding.dump(document, stream)


def read_suite_file(path: PathLike) -> tuple[SuiteSpec, Run | None]:
    """The suite, and its results if it has been run. The content tells the encoding, not the name."""
    content = compression.read_bytes(Path(path))
    if not content.strip():
        raise FileError(f"{path} is empty. Save the suite again.")
    looks_like_json = content[:64].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] in (b"{", b"[")
    encoding = as_json if looks_like_json else as_pickle
    document = _parse(path, content, encoding)
    del content
    _check_format(path, document)
    try:
        return from_document(document, encoding.read_table)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError) as error:
        cause = f"it lacks {error}" if type(error) is KeyError else one_line(error)
        raise FileError(f"{path} is damaged ({cause}). Restore it, or save the suite again.") from error


def _suffixes(path: PathLike) -> tuple[str, str]:
    """The ending that names the encoding, and the one that names the compression."""
    name = Path(Path(path).name.lower())
    if name.suffix in compression.SUFFIXES:
        return Path(name.stem).suffix, name.suffix
    return name.suffix, ""


def _encoding_for(path: PathLike) -> ModuleType:
    if not is_suite_path(path):
        raise FileError(
            f"Cannot save a suite as {path}. End the name in .pkl or .json, then .gz or .xz if wanted."
        )
    return _ENCODINGS[_suffixes(path)[0]]


def _parse(path: PathLike, content: bytes, encoding: ModuleType) -> Any:
    try:
        return encoding.load(content)
    except as_pickle.NamesCodeError as error:
        raise FileError(
            f"{path} is not a behave suite file: it is a pickle that would run {brief(str(error))}. "
            "Nothing in it was run."
        ) from None
    except Exception as error:  # a damaged pickle can raise nearly anything
        if encoding is as_json or content.startswith(_PICKLE_START):
            raise FileError(
                f"{path} is damaged or cut off ({one_line(error)}). Copy or save it again."
            ) from None
        return None


def _check_format(path: PathLike, document: Any) -> None:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise FileError(
            f"{path} is not a behave suite file. Such a file comes from `behave run -o`, `behave build` "
            "or suite.save()."
        )
    version = document.get("format_version")
    if type(version) is not int or version < 1:
        raise FileError(f"{path} is damaged (its format version is {brief(version)}). Save the suite again.")
    if version > FORMAT_VERSION:
        raise FileError(
            f"{path} has format version {version}, and behave {__version__} reads up to version "
            f"{FORMAT_VERSION}. Upgrade behave-nlp to open it."
        )
