"""How large a table may be. A few bytes of a file can stand for billions of empty cells."""

from __future__ import annotations

import io
import re
import zipfile

from behave.core.errors import FileError

MAX_CELLS = 100_000_000
MAX_WORKBOOK_CELLS = 10_000_000
MAX_WORKBOOK_BYTES = 512 * 1024**2  # unpacked

# openpyxl makes an object for every cell that one of these covers.
_RANGE = re.compile(rb"<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?ref\s*=\s*[\"']([^\"']*)")


def check_cells(path: str, count: int, most: int = MAX_CELLS) -> None:
    if count > most:
        raise FileError(
            f"{path} spans {count:,} cells, and the limit for such a table is {most:,}. Remove stray columns "
            "and far-off cells, or split it."
        )


def check_workbook(data: bytes, path: str) -> None:
    """zipfile reads no more of a member than its stated size."""
    from openpyxl.utils import range_boundaries

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
            raise FileError(
                f"{path} unpacks to more than {MAX_WORKBOOK_BYTES // 1024**2} MiB, the limit for a workbook. "
                "Save it as CSV."
            )
        ranges = [found for member in archive.infolist() for found in _RANGE.findall(archive.read(member))]
    covered = 0
    for left, top, right, bottom in (range_boundaries(found.decode()) for found in ranges):
        covered += ((right or 16_384) - (left or 1) + 1) * ((bottom or 1_048_576) - (top or 1) + 1)
    check_cells(path, covered, MAX_WORKBOOK_CELLS // 10)
