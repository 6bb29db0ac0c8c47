"""Files that swell when they are opened, held to a limit beforehand."""

import struct
import zlib
from copy import copy
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from campaign import limits
from rules.refusals import Refusal

JSON_MARKS, XML_MARKS = b",[{", b"<="
# How zipfile reports a damaged file. RuntimeError is what a member with a password raises.
DAMAGE = (BadZipFile, EOFError, OverflowError, RuntimeError, ValueError, struct.error, zlib.error)

_BYTES_AT_ONCE = 2**20


def require_few_values(data: bytes, marks: bytes, most: int = limits.VALUES_IN_A_FILE) -> None:
    """Parsed, a short value takes many times its length."""
    if sum(map(data.count, marks)) > most:
        raise Refusal(f"That holds over {most // 10**6} million values.", field="file")


def opened(data: bytes, most_bytes: int = limits.UNPACKED_BYTES) -> ZipFile:
    """Every member has been tried, so any of them can be read whole, here or by another library."""
    try:
        archive = ZipFile(BytesIO(data))
        if sum(member.file_size for member in archive.infolist()) > most_bytes:
            raise Refusal(f"That unpacks to over {most_bytes // 10**6:,} MB.", field="file")
        for member in archive.infolist():
            _require_true_size(archive, member)
    except DAMAGE:
        raise Refusal("This file is damaged or locked, and cannot be unpacked.", field="file") from None
    return archive


def _require_true_size(archive: ZipFile, member: ZipInfo) -> None:
    """`ZipFile.read` unpacks all that there is, and only then cuts it to the declared size."""
    # Only with these methods does zipfile unpack a piece at a time.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refusal("This file is packed in a way that Troth does not read.", field="file")
    longer = copy(member)
    longer.file_size += 1
    with archive.open(longer) as file:
        if sum(map(len, iter(lambda: file.read(_BYTES_AT_ONCE), b""))) > member.file_size:
            raise BadZipFile
