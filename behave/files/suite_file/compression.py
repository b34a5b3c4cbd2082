"""Reading a file that may be compressed, and writing one."""

from __future__ import annotations

import gzip
import lzma
import zlib
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO, Any

from behave.core.errors import FileError, one_line

SUFFIXES = (".gz", ".xz")
MAX_BYTES = 4 * 1024**3
_CHUNK = 16 * 1024**2


def compressing(file: IO[bytes], suffix: str) -> AbstractContextManager[Any]:
    if suffix == ".gz":
        # Without a name or time inside, the same suite gives the same bytes.
        return gzip.GzipFile(filename="", mode="wb", fileobj=file, compresslevel=6, mtime=0)
    return lzma.LZMAFile(file, "wb") if suffix == ".xz" else nullcontext(file)


def read_bytes(path: Path) -> bytes:
    """The file's content, unpacked if it is gzip or xz, whatever its name."""
    try:
        with path.open("rb") as file:
            magic = file.peek(6)
            unpack: Any = {b"\x1f\x8b": gzip.open, b"\xfd7": lzma.open}.get(magic[:2], nullcontext)
            with unpack(file) as stream:
                return _read_within_limit(stream, path)
    except FileNotFoundError:
        raise FileError(f"There is no file {path}.") from None
    except (EOFError, lzma.LZMAError, zlib.error, gzip.BadGzipFile) as error:
        raise FileError(f"{path} is damaged or cut off ({one_line(error)}). Copy or save it again.") from None
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror or error}.") from None


def _read_within_limit(stream: IO[bytes], path: Path) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(_CHUNK):
        size += len(chunk)
        if size > MAX_BYTES:
            raise FileError(f"{path} holds more than {MAX_BYTES // 1024**3} GiB, the limit for a suite file.")
        chunks.append(chunk)
    return b"".join(chunks)
