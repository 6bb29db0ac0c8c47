"""Files that swell when they are opened, held to a limit beforehand."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from campaign import limits
from rules.refusals import Refusal

JSON_MARKS, XML_MARKS = b",[{", b"<="


def require_few_values(data: bytes, marks: bytes, most: int = limits.VALUES_IN_A_FILE) -> None:
    """Parsed, a short value takes many times its length."""
    if sum(map(data.count, marks)) > most:
        raise Refusal(f"That holds over {most // 10**6} million values.", field="file")


@contextmanager
def opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    """zipfile never gives more of a member than its declared size, so the declared sizes can be trusted."""
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
                raise Refusal(f"That unpacks to over {limits.UNPACKED_BYTES // 10**6} MB.", field="file")
            yield archive
    # RuntimeError is what a member with a password raises.
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError):
        raise Refusal("This file is damaged or locked, and cannot be unpacked.", field="file") from None
