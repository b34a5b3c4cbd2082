"""Reading a file that may be compressed, and writing one."""

from __future__ import annotations

import gzip
import io
import lzma
import os
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO, Any

from behave.core.errors import FileError, one_line
from behave.files.limits import ALWAYS_UNPACKED, MAX_BYTES, MAX_UNPACKING, LimitError, check_size

SUFFIXES = (".gz", ".xz")
_CHUNK = 1024**2


def compressing(file: IO[bytes], suffix: str) -> AbstractContextManager[Any]:
    if suffix == ".gz":
        # Without a name or time inside, the same suite gives the same bytes.
        return gzip.GzipFile(filename="", mode="wb", fileobj=file, compresslevel=6, mtime=0)
    return lzma.LZMAFile(file, "wb") if suffix == ".xz" else nullcontext(file)


def read_bytes(path: Path) -> bytes:
    """The file's content, unpacked if it is gzip or xz, whatever its name. Raises LimitError."""
    try:
        with path.open("rb") as file:
            check_size(os.fstat(file.fileno()).st_size)
            return unpacked(_read_up_to(file, lambda: MAX_BYTES), str(path))
    except FileNotFoundError:
        raise FileError(f"There is no file {path}.") from None
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror or error}.") from None


def unpacked(content: bytes, name: str) -> bytes:
    unpack: Any = {b"\x1f\x8b": gzip.open, b"\xfd7": lzma.open}.get(content[:2])
    if unpack is None:
        return content
    try:
        with io.BytesIO(content) as packed, unpack(packed) as stream:
            # Against what has been read so far, so that the refusal comes early.
            return _read_up_to(stream, lambda: max(ALWAYS_UNPACKED, MAX_UNPACKING * packed.tell()))
    except (EOFError, lzma.LZMAError, zlib.error, gzip.BadGzipFile, MemoryError) as error:
        raise FileError(f"{name} is damaged or cut off ({one_line(error)}). Copy or save it again.") from None


def _read_up_to(stream: IO[bytes], most: Callable[[], int]) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(_CHUNK):
        size += len(chunk)
        check_size(size)
        if size > most():
            raise LimitError(
                f"unpacks to over {MAX_UNPACKING} times its size, the limit for a compressed suite file. "
                "If you trust it, unpack it first"
            )
        chunks.append(chunk)
    return b"".join(chunks)
