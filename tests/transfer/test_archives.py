import struct
import tracemalloc
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from campaign.transfer import files
from rules.refusals import Refusal

DAMAGED = "This file is damaged or locked, and cannot be unpacked."
# Where a ZIP keeps each number: the record's signature, and the offset in it.
MEMBER_SIZE, DIRECTORY_START = (b"PK\x01\x02", 24), (b"PK\x05\x06", 16)


def zipped(name, content=b"<document/>", method=ZIP_DEFLATED):
    with ZipFile(file := BytesIO(), "w", method) as archive:
        archive.writestr(name, content)
    return bytearray(file.getvalue())


def claiming(data, place, number):
    struct.pack_into("<L", data, data.rindex(place[0]) + place[1], number)
    return data


def refusal(data):
    with pytest.raises(Refusal) as caught:
        files.opened(bytes(data))
    return caught.value.message


def test_a_portfolio_whose_directory_is_misplaced_is_refused():
    assert refusal(claiming(zipped("index.xml"), DIRECTORY_START, 5_000)) == DAMAGED


def test_a_members_name_that_is_not_text_is_refused():
    assert refusal(zipped("é.xml").replace("é".encode(), b"\xff\xff")) == DAMAGED


@pytest.mark.parametrize("name", ["index.xml", "xl/workbook.xml"])
def test_packing_that_cannot_be_held_to_a_size_is_refused(name):
    assert refusal(zipped(name, method=ZIP_BZIP2)) == "This file is packed in a way that Troth does not read."


@pytest.mark.parametrize("names", [["index.xml"], ["[Content_Types].xml", "xl/workbook.xml"]])
def test_a_member_is_not_unpacked_beyond_the_size_that_it_claims(names):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name in reversed(names):
            archive.writestr(name, bytes(40_000_000))
    data = claiming(bytearray(file.getvalue()), MEMBER_SIZE, 100)
    tracemalloc.start()
    try:
        message, (_, peak) = refusal(data), tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (message, peak < 20_000_000) == (DAMAGED, True)
