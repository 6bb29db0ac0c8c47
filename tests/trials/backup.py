"""A backup is taken while people play. Everything is then wiped, and restored on each database."""

import json
import shutil
from time import perf_counter
from zipfile import ZipFile

from django.conf import settings
from django.db import connection

from campaign.models import Campaign
from tests.trials.audit import audit
from tests.trials.rig import Rig
from tests.trials.table import Table
from tests.trials.writers import Writers


def run(rig):
    rig.manage("demo", "--size", "usual")
    sample, table = Campaign.objects.get(), Table()
    server, file = rig.serve(), rig.folder / "backup.zip"
    with Writers(table, server.port).writing() as writers:
        writers.until(200, times=20)
        before = len(writers.acknowledged)
        rig.manage("backup", file)
        during = len(writers.acknowledged) - before
    server.kill()
    original = exported(rig, sample)

    wipe(rig)
    began = perf_counter()
    rig.manage("restore", file)
    seconds = perf_counter() - began
    assert exported(rig, sample) == original
    assert audit(table.campaign) > before
    assert table.gm.page(rig.serve().port).status == 200, "A sign-in did not outlast it."

    (elsewhere := rig.folder / "other").mkdir()
    with Rig(elsewhere, other := "sqlite" if rig.postgres else "postgresql") as moved:
        moved.manage("restore", file)
        assert exported(moved, sample) == original
    return (
        f"{during} actions landed during the backup ({file.stat().st_size / 1e6:.1f} MB), all whole;"
        f" restored in {seconds:.1f} s; the sample exports alike before, after, and on {other}"
    )


def exported(rig, campaign):
    rig.manage("export_campaign", campaign.id, path := rig.folder / "export.troth")
    with ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    path.unlink()
    # PostgreSQL keeps the keys of an object in an order of its own.
    return files | {"campaign.json": json.loads(files["campaign.json"]), "manifest.json": None}


def wipe(rig):
    if rig.postgres:
        connection.cursor().execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    connection.close()
    shutil.rmtree(settings.DATA_DIR)
