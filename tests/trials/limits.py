"""Input past each limit in docs/running.md, sent to a server whose memory is capped."""

from contextlib import suppress
from io import BytesIO
from time import perf_counter
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse
from PIL import Image

from campaign import limits
from campaign.access import Viewer
from campaign.actions import companions, honor_codes, leadership, pcs, plot_hooks, tokens
from campaign.journal import writing
from campaign.models import NPC, Entry, NPCTie
from campaign.queries.recruiting import Recruit
from campaign.transfer import campaign_file
from rules.companions import Kind
from rules.refusals import Refusal
from tests.trials.table import Table, send

BLOCK = "Guard CR 1\nLN Medium humanoid\nhp 9 (2d8)\n"
CAP_MB, MOST_SECONDS = 768, 3


def run(rig):
    table, server, times = Table(), rig.serve(most_bytes=CAP_MB * 10**6), {}
    fill(table)
    # The first calls build the API and compile templates.
    assert table.gm.api(server.port, "/campaign").status == table.gm.page(server.port).status == 200
    before = Entry.objects.count()
    for name, (words, attempt) in attempts(table, server.port).items():
        began = perf_counter()
        answer = attempt()
        times[name] = perf_counter() - began
        assert 400 <= answer.status < 500, f"{name}: {answer}\n{rig.log}"
        assert words in answer.text, (name, answer.text[:400])
    assert (Entry.objects.count(), rig.log) == (before, ""), rig.log
    slowest = max(times, key=times.get)
    assert times[slowest] < MOST_SECONDS, times
    return (
        f"all {len(times)} refused with their limit, and nothing stored; the slowest, {slowest}, took"
        f" {times[slowest]:.2f} s; peak {server.peak_mb} MB under a cap of {CAP_MB} MB"
    )


def fill(table):
    """Up to the limits that only many earlier actions can reach."""
    gm, pc = table.gm.act, table.pcs[0]
    with writing():
        leadership.grant_leadership(gm(), pc, waiver="For the trial.")
        companions.add_companion(gm(), pc, recruit=Recruit(Kind.ANIMAL_COMPANION, name="Wolf"))
        table.wolf = NPC.objects.get(name="Wolf").id
        tie = {
            "campaign": table.campaign,
            "npc_id": table.npcs[0],
            "other_id": table.npcs[1],
            "label": "cousin",
        }
        NPCTie.objects.bulk_create(NPCTie(**tie) for _ in range(limits.TIES))
        for add in (
            lambda: pcs.add_pc(gm(), name=uuid4().hex, level=1, charisma=10),
            lambda: honor_codes.start_code(gm(), name=uuid4().hex),
            lambda: plot_hooks.add_hook(gm(), table.wolf, text="A scent."),
            lambda: tokens.make_token(gm(), name="Spare", read_only=True),
        ):
            with suppress(Refusal):
                while True:
                    add()


def attempts(table, port):
    gm, pc, npc, many = table.gm, table.pcs[0], table.npcs[0], 300_000
    names = "\n".join(f"Extra {number}" for number in range(many))
    exported = ZipFile(BytesIO(campaign_file.write(Viewer(gm.member))))
    swollen = {name: exported.read(name) for name in exported.namelist()} | {"campaign.json": None}

    def form(*route, **fields):
        return lambda: gm.post(port, *route, **fields)

    def api(path, **body):
        return lambda: gm.api(port, path, body)

    def upload(path, field, data, **fields):
        body = encode_multipart(
            BOUNDARY, {field: SimpleUploadedFile("file", data), "key": uuid4(), "seen": 0, **fields}
        )
        return lambda: send(
            port, "POST", path, body, gm.form("table")[2] | {"Content-Type": MULTIPART_CONTENT}
        )

    return {
        "PCs": ("50 PCs", api("/pcs", name="One more", level=1, charisma=10)),
        "pasted NPCs": ("5,000", form("paste_npcs", names=names)),
        "imported NPCs": ("5,000", upload(gm.url("import"), "file", b"Name,CR\n" + b"Guard,1\n" * 6_000_000)),
        "stat blocks": (
            "5,000",
            form("import", text=BLOCK * 80_000),
        ),
        "a file of stat blocks": ("10 MB", upload(gm.url("import"), "file", BLOCK.encode() * 1_000_000)),
        "a file of actors": (
            "3 million",
            upload(gm.url("import"), "file", b"[" + b'{"name":"A"},' * 3_000_000 + b"{}]"),
        ),
        "a file of XML": (
            "3 million",
            upload(gm.url("import"), "file", b"<document>" + b"<character/>" * 4_000_000 + b"</document>"),
        ),
        "ties": ("10,000", api(f"/npcs/{npc}/ties", other_id=str(table.npcs[2]), label="aunt")),
        "a name": ("100", form("add_npc", name="é" * 700_000, track="open")),
        "a text": ("50000", form("claim_deed", pc, npc, text="word " * 900_000)),
        "steps": ("12", api(f"/npcs/{npc}/ranks/1", steps=[{"options": []}] * 40_000)),
        "checks": ("6", api(f"/npcs/{npc}/ranks/1", steps=[{"options": [{"check": "Bluff", "dc": 1}] * 7}])),
        "numbers": ("200", api(f"/pcs/{pc}/sheet", numbers={f"n{each}": 1 for each in range(40_000)})),
        "contact types": (
            "100",
            api("/contact-types", types=[{"name": "a"}] * 40_000, first_level_wealth=None),
        ),
        "codes": ("100", api("/honor/codes", name="One more")),
        "events": ("200", api("/honor/codes/general", name="A", tenets="", events=[{}] * many)),
        "gold": ("2,000,000", form("ask_to_spend", pc, purchase="gift", gp=2_000_001, text="A crown.")),
        "followers": ("500", form("followers", pc, text=names)),
        "plot hooks": ("100", api(f"/companions/{table.wolf}/hooks", text="One more.")),
        "a companion's list": ("100", api(f"/companions/{table.wolf}/numbers", tricks=["sit"] * many)),
        "months": ("40", api("/calendar", months=[{"name": "M", "days": 1}] * 41, start={})),
        "days": ("1000000", api("/calendar/move", from_day=0, to_day=limits.DAYS + 1)),
        "bonds in a paste": (
            "10,000",
            form("positions", text="PC,NPC,Rank\n" + "Ash,Villager 1,1\n" * 200_000),
        ),
        "bonds in a deed": (
            "10,000",
            api("/deeds", pc_ids=[str(pc)] * 50, points={str(uuid4()): 1 for _ in range(201)}),
        ),
        "tokens": ("20", form("tokens", name="One more")),
        "fields of a form": ("10,000", form("record_deed", points=[1] * many)),
        "unknown JSON fields": ("50,000", api("/deeds", **{f"f{each}": 1 for each in range(many)})),
        "a form": ("5 MB", form("claim_deed", pc, npc, text="x" * limits.FORM_BYTES)),
        "a JSON body": ("5 MB", api("/deeds", text="x" * limits.FORM_BYTES)),
        "an upload": ("50 MB", upload(gm.url("import"), "file", bytes(limits.UPLOAD_BYTES))),
        "a zipped campaign": ("200 MB", upload(reverse("import_campaign"), "file", bomb(swollen))),
        "a zipped portfolio": ("200 MB", upload(gm.url("import"), "file", bomb({"index.xml": None}))),
        "a portrait": (
            "64",
            upload(gm.url("add_npc"), "portrait", huge_picture(), name="Giant", track="open"),
        ),
    }


def bomb(files):
    """A file with no content given unpacks to a gigabyte."""
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            with archive.open(name, "w") as file:
                file.writelines([content] if content else (bytes(10**7) for _ in range(100)))
    return packed.getvalue()


def huge_picture():
    Image.new("1", (12_000, 12_000)).save(file := BytesIO(), "PNG")
    return file.getvalue()
