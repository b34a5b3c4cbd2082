"""Writing a file so that a failure leaves the earlier one whole."""

from __future__ import annotations

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from behave.core.errors import FileError

PathLike = str | os.PathLike[str]


def check_writable(path: PathLike) -> None:
    """Fail now, before any long work, if `path` could not be written later."""
    with _explained(path):
        if not is_stream(Path(path)):
            probe = _scratch_beside(_target(path))
            probe.touch(exist_ok=False)
            probe.unlink()


@contextmanager
def atomic_write(path: PathLike) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only once it is complete."""
    with _explained(path):
        if is_stream(Path(path)):
            with Path(path).open("wb") as stream:
                yield stream
            return
        target = _target(path)
        scratch = _scratch_beside(target)
        try:
            with scratch.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)


def write_text(path: PathLike, text: str) -> None:
    with atomic_write(path) as file:
        file.write(text.encode("utf-8", "backslashreplace"))


def is_stream(path: Path) -> bool:
    """A device or pipe, such as /dev/stdout, is written to; it must never be replaced."""
    return path.is_char_device() or path.is_fifo()


def _target(path: PathLike) -> Path:
    target = Path(path).resolve()
    if target.is_dir():
        raise FileError(f"Cannot write {path}: it is a folder. Give a file name.")
    if not target.parent.is_dir():
        raise FileError(f"Cannot write {path}: there is no folder {Path(path).parent}. Create it first.")
    if target.exists() and not os.access(target, os.W_OK):
        raise FileError(f"Cannot write {path}: the file is read-only.")
    return target


def _scratch_beside(target: Path) -> Path:
    return target.with_name(f".behave-{secrets.token_hex(6)}.tmp")


@contextmanager
def _explained(path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(f"Cannot write {path}: {error.strerror or error}.") from error
