import json
import threading
from io import BytesIO
from pathlib import Path
from random import Random
from uuid import UUID, uuid4
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from django.db import connection
from PIL import Image

from campaign import access, limits
from campaign.access import Viewer
from campaign.actions import journal, npcs, pcs
from campaign.journal import Act
from campaign.journal.boundary import SpentKey
from campaign.models import NPC, PC, Campaign, Entry, Line, Member, Portrait
from campaign.transfer import campaign_file, campaign_storing, campaign_tables, pictures
from rules.refusals import Refusal
from tests.cast import Cast
from tests.factories import UserFactory

FIXTURES = Path(__file__).parent / "fixtures"
DAMAGED = "This campaign file is damaged: {}."
UNKNOWN = "This file has {} that Troth does not know, “{}”. If a newer Troth made it, upgrade this one."
MANIFEST = '{"format": "troth-campaign", "version": %s}'
STRANGER = "00000000-0000-4000-8000-000000000000"


def image(kind, side=8):
    Image.new("RGB", (side, side), "teal").save(file := BytesIO(), kind)
    return file.getvalue()


def zipped(members, method=ZIP_DEFLATED):
    with ZipFile(file := BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


class Unpacked:
    """An exported file, open for editing."""

    def __init__(self, data):
        with ZipFile(BytesIO(data)) as archive:
            self.members = {name: archive.read(name) for name in archive.namelist()}
        self.tables = {
            name: [dict(zip(table["fields"], row, strict=True)) for row in table["rows"]]
            for name, table in json.loads(self.members.pop("campaign.json")).items()
        }

    def packed(self):
        document = {
            name: {"fields": list(rows[0]), "rows": [[row.get(field) for field in rows[0]] for row in rows]}
            for name, rows in self.tables.items()
            if rows
        }
        return zipped({"campaign.json": json.dumps(document)} | self.members)


@pytest.fixture
def exported(cast):
    """Odo is added with a portrait, and then given a title."""
    npcs.add_npc(cast.gm.act(), name="Odo", met=True, portrait=pictures.read(BytesIO(image("PNG"))))
    npcs.edit_npc(cast.gm.act(), NPC.objects.get(name="Odo").id, title="Ferryman")
    return campaign_file.write(cast.gm.look())


@pytest.fixture
def file(exported):
    return Unpacked(exported)


def imported(data):
    user = UserFactory()
    return Viewer.of(user.id, campaign_file.read(user, data, uuid4()).id)


def refusal(data):
    before = Campaign.objects.count(), NPC.objects.count()
    with pytest.raises(Refusal) as caught:
        imported(data)
    assert (caught.value.field, Campaign.objects.count(), NPC.objects.count()) == ("file", *before)
    return caught.value.message


def act(viewer):
    return Act(viewer.member.user, viewer.campaign.id)


def test_only_a_gm_exports(cast):
    for seat in (cast.bren_player, cast.spectator):
        with pytest.raises(access.NotFound):
            campaign_file.write(seat.look())


def test_the_importer_owns_the_copy_has_read_it_all_and_is_its_only_member(cast, exported):
    copy = imported(exported).campaign
    assert list(copy.members.values_list("role", "read_to")) == [("owner", 2)]
    assert list(PC.objects.filter(campaign=copy).values_list("player", flat=True)) == [None, None]
    entries = Entry.objects.filter(campaign=copy).values_list("user", "author")
    assert list(entries) == [(None, cast.gm.user.username)] * 2


def test_a_portrait_comes_along_unchanged(exported):
    original = Portrait.objects.get()
    copy = NPC.objects.get(campaign=imported(exported).campaign, name="Odo").portrait
    assert copy.id != original.id
    assert (bytes(copy.small), bytes(copy.large)) == (bytes(original.small), bytes(original.large))


def test_a_double_click_imports_once_and_another_users_key_is_spent(cast, exported):
    key = uuid4()
    assert [campaign_file.read(cast.gm.user, exported, key).id for _ in range(2)] == [key, key]
    with pytest.raises(SpentKey):
        campaign_file.read(cast.spectator.user, exported, key)
    assert (Campaign.objects.count(), Member.objects.filter(campaign=key).count()) == (2, 1)


def test_a_click_that_is_overtaken_while_it_checks_the_file_gets_the_other_clicks_campaign(
    cast, exported, monkeypatch
):
    key = campaign_file.read(cast.gm.user, exported, uuid4()).id
    monkeypatch.setattr(campaign_file, "stored_already", lambda user, key: None)
    assert campaign_file.read(cast.gm.user, exported, key) == campaign_storing.stored_already(
        cast.gm.user, key
    )
    assert Campaign.objects.count() == 2


def test_ids_in_text_follow_their_rows_and_other_sites_ids_stay(cast):
    words = "See /c/{}/npcs/{}/ and https://example.com/" + STRANGER
    npcs.edit_npc(cast.gm.act(), cast.hesk.id, notes=words.format(cast.campaign.id, cast.dray.id))
    copy = imported(campaign_file.write(cast.gm.look())).campaign
    hesk, dray = (NPC.objects.get(campaign=copy, name=name) for name in ("Hesk", "Captain Dray"))
    assert hesk.notes == words.format(copy.id, dray.id)


def test_a_pc_whose_creation_was_undone_can_be_redone_in_the_copy_alone(cast):
    journal.undo(cast.gm.act(), pcs.add_pc(cast.gm.act(), name="Pip", level=2, charisma=9).id)
    copy = imported(campaign_file.write(cast.gm.look()))
    journal.redo(act(copy), Entry.objects.get(campaign=copy.campaign, action="undo").id)
    pip = PC.objects.get(name="Pip")
    assert (pip.campaign, pip.honor.score) == (copy.campaign, 11)
    assert set(Line.objects.filter(pc=pip).values_list("campaign", flat=True)) == {copy.campaign.id}


def test_a_field_that_an_older_file_lacks_gets_its_default_or_is_worked_out(file):
    for npc in file.tables["NPC"]:
        del npc["available"], npc["tags"], npc["sort_name"]
    copies = NPC.objects.filter(campaign=imported(file.packed()).campaign, name="Odo")
    assert list(copies.values_list("available", "tags", "sort_name")) == [(True, [], "odo")]


@pytest.mark.django_db(transaction=True)
def test_play_goes_on_during_an_export_and_none_of_it_is_in_the_file(monkeypatch):
    cast, stored = Cast(), campaign_tables._stored

    def play():
        npcs.add_npc(cast.gm.act(), name="Latecomer")
        connection.close()

    def interrupted(model, campaign_id):
        if model is NPC:
            (thread := threading.Thread(target=play)).start()
            thread.join(10)
        return stored(model, campaign_id)

    monkeypatch.setattr(campaign_tables, "_stored", interrupted)
    tables = Unpacked(campaign_file.write(cast.gm.look())).tables
    assert (NPC.objects.count(), len(tables["NPC"]), tables["Entry"]) == (4, 3, [])


def test_there_is_a_fixture_of_each_version():
    manifests = [Unpacked(path.read_bytes()).members["troth.json"] for path in FIXTURES.glob("*.zip")]
    assert {json.loads(each)["version"] for each in manifests} == set(range(1, campaign_file.VERSION + 1))


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.zip")), ids=lambda path: path.name)
def test_a_file_of_any_version_imports_and_its_last_undo_can_be_redone(db, path):
    """Each is the sample campaign as that version exported it, with Odo added and his adding undone."""
    copy = imported(path.read_bytes())
    journal.redo(act(copy), Entry.objects.latest("revision").id)
    assert copy.campaign.name == "Mind the Giant"
    assert Image.open(BytesIO(NPC.objects.get(name="Odo").portrait.small)).size == (96, 96)


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        (MANIFEST % 99, "A newer Troth made this file. Upgrade this one to import it."),
        (MANIFEST % '"1"', DAMAGED.format("it does not say which version it is")),
        (MANIFEST % 1, DAMAGED.format("campaign.json is missing")),
        ("[]", "This is not a campaign that Troth exported."),
        ("[" * 100_000, DAMAGED.format("troth.json cannot be read")),
    ],
    ids=range(5),
)
def test_a_file_must_say_that_it_is_a_campaign_of_a_known_version(db, manifest, message):
    assert refusal(zipped({"troth.json": manifest})) == message


def test_other_files_are_refused(exported):
    assert refusal(zipped({"index.xml": "<document/>"})) == "This is not a campaign that Troth exported."
    for data in (b"", image("PNG")):
        assert refusal(data).startswith("This is not a campaign’s file.")
    assert refusal(exported[:-40]) == "This file is damaged or locked, and cannot be unpacked."
    assert refusal(zipped({"troth.json": "{}"}, ZIP_BZIP2)) == (
        "This file is packed in a way that Troth does not read."
    )
    assert refusal(zipped({"troth.json": "[]," * 10_000_001})) == "That holds over 20 million values."


def test_a_file_with_any_byte_changed_is_imported_or_refused(cast, exported):
    random, fields = Random(1), set()
    # The directory is at the end, and has no checksum.
    for place in range(len(exported) - 380, len(exported)):
        data = bytearray(exported)
        data[place] ^= random.randrange(1, 256)
        try:
            campaign_file.read(cast.gm.user, bytes(data), uuid4())
        except Refusal as refused:
            fields.add(refused.field)
    assert fields == {"file"}


@pytest.mark.parametrize(
    ("table", "name", "value"),
    [
        ("Campaign", "name", ""),
        ("Campaign", "revision", 2**31 - 1),
        ("Campaign", "months", [["Frost", "31"]]),
        ("Campaign", "months", [["Frost", 31]] * (limits.MONTHS + 1)),
        ("Campaign", "figures", [9, 8, 7, 6, 5, 4, 3, 2, 1, 0]),
        ("Campaign", "xp_mode", "doubled"),
        ("PC", "id", "7"),
        ("PC", "level", 0),
        ("PC", "level", True),
        ("PC", "level", None),
        ("PC", "numbers", {"Bluff": "high"}),
        ("PC", "casts_with", [["Wisdom"]]),
        ("NPC", "name", "Nul\0"),
        ("NPC", "name", "Half \ud83d"),
        ("NPC", "notes", "x" * (limits.TEXT + 1)),
        ("NPC", "tags", "docks"),
        ("NPC", "cr", "1/0"),
        ("NPC", "link", "javascript:go()"),
        ("HonorPost", "applied", 40_000),
        ("Entry", "at", "yesterday"),
        ("Line", "audience", ""),
        ("Line", "data", []),
        ("Line", "data", {"chance": float("nan")}),
        ("Line", "secret", {"deep": json.loads("[" * 20 + "]" * 20)}),
    ],
    ids=lambda each: ascii(each)[:20],
)
def test_a_value_that_its_field_cannot_hold_is_refused(file, table, name, value):
    file.tables[table][0][name] = value
    assert refusal(file.packed()) == DAMAGED.format(f"{table}.{name} has a value that it cannot hold")


@pytest.mark.parametrize(
    ("table", "values", "message"),
    [
        ("PC", {"player_id": STRANGER}, UNKNOWN.format("a field", "PC.player_id")),
        ("NPC", {"campaign_id": STRANGER}, UNKNOWN.format("a field", "NPC.campaign_id")),
        ("Entry", {"action": "teleport"}, UNKNOWN.format("an action", "teleport")),
        ("Line", {"kind": "_quote"}, UNKNOWN.format("a kind of line", "_quote")),
        ("Touch", {"model": "Member"}, UNKNOWN.format("a table", "Member")),
        ("Touch", {"after": {"campaign_id": STRANGER}}, UNKNOWN.format("a field", "NPC.campaign_id")),
        ("Touch", {"after": {"tags": 3}}, DAMAGED.format("NPC.tags has a value that it cannot hold")),
        ("Touch", {"after": None}, DAMAGED.format("its journal has a change that cannot be undone")),
        ("Touch", {"model": "Campaign"}, DAMAGED.format("its journal adds or removes a Campaign")),
        ("Touch", {"model": "PC"}, DAMAGED.format("two rows have one id")),
        ("Line", {"kind": "gift"}, DAMAGED.format("a “gift” line of its journal cannot be read")),
        ("Line", {"revision": 2}, DAMAGED.format("its journal is out of order")),
        ("Campaign", {"revision": 1}, DAMAGED.format("its journal is out of order")),
        ("Campaign", {"start": [1, 2, 30]}, DAMAGED.format("its calendar is impossible")),
    ],
    ids=range(14),
)
def test_what_troth_could_not_show_or_undo_is_refused(file, table, values, message):
    file.tables[table][0] |= values
    assert refusal(file.packed()) == message


def test_a_table_of_accounts_is_unknown(file):
    file.tables["Member"] = [{"id": STRANGER, "role": "gm"}]
    assert refusal(file.packed()) == UNKNOWN.format("a table", "Member")


@pytest.mark.parametrize(
    ("table", "name"), [("HonorPost", "ledger_id"), ("Line", "npc_id"), ("PC", "portrait_id")]
)
def test_a_reference_to_a_row_that_is_not_in_the_file_is_refused(file, table, name):
    file.tables[table][0][name] = STRANGER
    assert refusal(file.packed()) == DAMAGED.format(f"{table}.{name} names a row that is not in the file")


def test_a_reference_is_not_satisfied_by_the_original_on_this_server(file):
    assert Portrait.objects.get().id == UUID(file.tables.pop("Portrait")[0]["id"])
    assert refusal(file.packed()) == DAMAGED.format("NPC.portrait_id names a row that is not in the file")
    for npc in file.tables["NPC"]:
        npc["portrait_id"] = None
    # The journal would still put it back.
    assert refusal(file.packed()) == DAMAGED.format("NPC.portrait_id names a row that is not in the file")


def test_a_campaign_needs_its_ledgers_and_clocks(file):
    del file.tables["HonorLedger"], file.tables["HonorPost"]
    assert refusal(file.packed()) == DAMAGED.format("a PC has no honor ledger")
    del file.tables["DayClock"]
    assert refusal(file.packed()) == DAMAGED.format("it needs one DayClock, and has 0")


def test_rows_that_break_a_constraint_leave_nothing_behind(file):
    file.tables["HonorLedger"].append(file.tables["HonorLedger"][0] | {"id": STRANGER})
    assert refusal(file.packed()) == DAMAGED.format("some of its rows contradict each other")


def test_more_pcs_than_a_campaign_holds_are_refused(file):
    file.tables["PC"] += [file.tables["PC"][0] | {"id": str(uuid4())} for _ in range(limits.PCS - 1)]
    assert refusal(file.packed()) == "A campaign holds at most 50 PCs."


@pytest.mark.parametrize("picture", [image("PNG"), image("WEBP")[:-9], image("WEBP", 513), b""], ids=range(4))
def test_a_portrait_must_be_a_whole_webp_picture(file, picture):
    file.members[f"portraits/{file.tables['Portrait'][0]['id']}-large.webp"] = picture
    assert refusal(file.packed()) == DAMAGED.format(
        "a portrait is not a WebP picture of at most 512 pixels a side"
    )
