import sqlite3
from contextlib import closing
from datetime import timedelta
from importlib import import_module
from io import StringIO
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations import RunSQL
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from campaign.actions import npcs
from campaign.management import backups, setup
from campaign.models import NPC, User
from tests.cast import Cast
from tests.guards.database import game_models
from tests.guards.world import World

pytestmark = pytest.mark.django_db(transaction=True)
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite is backed up by itself.")


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path):
    settings.DATA_DIR, settings.BACKUP_DIR = tmp_path, tmp_path / "backups"
    settings.SECRET_KEY_FILE = tmp_path / "secret-key"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "troth.zip"


def everything():
    rows = {model: list(model.objects.order_by("pk").values()) for model in (User, *game_models())}
    return rows | {
        "portraits": [
            bytes(row.pop(size))
            for model, some in rows.items()
            for row in some
            for size in ("small", "large")
            if size in row
        ]
    }


def altered(file, sql):
    with (
        ZipFile(file) as archive,
        closing(sqlite3.connect(archive.extract(backups.DATABASE, file.parent / "x"))) as database,
    ):
        database.executescript(sql)
    with ZipFile(changed := file.with_name("altered.zip"), "w") as archive:
        archive.write(file.parent / "x" / backups.DATABASE, backups.DATABASE)
        archive.writestr(backups.KEY, "another key")
    return changed


def test_backup_wipe_and_restore_gives_the_same_server_and_play_goes_on(file, settings):
    world, before = World(), everything()
    call_command("backup", file)
    call_command("flush", interactive=False)
    assert not User.objects.exists()
    call_command("restore", file)
    assert everything() == before
    assert settings.SECRET_KEY_FILE.read_text() == settings.SECRET_KEY
    assert [path.stat().st_mode & 0o077 for path in (file, settings.SECRET_KEY_FILE)] == [0, 0]
    npcs.add_npc(world.scene.gm.act(), name="After the flood")
    assert User.objects.create_user("newcomer").id > max(row["id"] for row in before[User])


def test_nothing_is_overwritten_unasked_and_what_is_overwritten_is_kept(file, settings):
    cast = Cast()
    with pytest.raises(CommandError, match="exists already"):
        call_command("backup", settings.DATA_DIR)
    call_command("backup", file)
    npcs.add_npc(cast.gm.act(), name="Latecomer")
    newer = altered(
        file, "INSERT INTO django_migrations (app, name, applied) VALUES ('campaign', '9999_x', '2100-01-01')"
    )
    (cut := file.with_name("cut.zip")).write_bytes(file.read_bytes()[:-9_000])
    with ZipFile(hollow := file.with_name("hollow.zip"), "w") as archive:
        archive.writestr(backups.DATABASE, "no database " * 100)
        archive.writestr(backups.KEY, "a key")
    for path, options, words in [
        (file, {}, "add --overwrite"),
        (newer, {"overwrite": True}, "from a newer Troth"),
        (cut, {"overwrite": True}, "is damaged"),
        (hollow, {"overwrite": True}, "is damaged"),
        (file.with_name("none"), {}, "No such file"),
    ]:
        with pytest.raises(CommandError, match=words):
            call_command("restore", path, **options)
    assert (NPC.objects.count(), settings.SECRET_KEY_FILE.exists()) == (4, False)

    call_command("restore", file, overwrite=True)
    assert NPC.objects.count() == 3
    [kept] = settings.BACKUP_DIR.iterdir()
    with backups.unpacked(kept) as folder, closing(sqlite3.connect(folder / backups.DATABASE)) as database:
        assert database.execute("SELECT count(*) FROM campaign_npc").fetchone() == (4,)


def test_an_older_backup_is_brought_up_to_date(file):
    cast = Cast()
    call_command("backup", file)
    older = altered(
        file,
        "ALTER TABLE campaign_npc DROP prose_terms; ALTER TABLE campaign_rankscript DROP terms;"
        "UPDATE campaign_npc SET likes = 'Añejo'; DROP TABLE campaign_token;"
        "DROP TABLE campaign_copiedxp; ALTER TABLE campaign_award ADD copied;"
        "DROP INDEX campaign_aw_pc_id_6711f1_idx; DROP TABLE campaign_volume;"
        "CREATE INDEX campaign_aw_pc_id_a10ec9_idx ON campaign_award (pc_id, copied, xp);"
        "DROP INDEX campaign_li_campaig_d2eaca_idx; DROP INDEX campaign_np_campaig_6b6631_idx;"
        "DROP INDEX campaign_li_pc_id_52535c_idx;"
        "DELETE FROM django_migrations WHERE app = 'campaign' AND name > '0007'",
    )
    call_command("restore", older, overwrite=True)
    assert (NPC.objects.count(), cast.gm.member.tokens.count()) == (3, 0)
    assert {npc.prose_terms for npc in NPC.objects.all()} == {"anejo"}


def test_an_empty_server_is_not_mistaken_for_one_worth_backing_up(file):
    with pytest.raises(CommandError, match="There is no data in"):
        call_command("backup", file)


@pytest.mark.parametrize("command", ["backup", "reset_link"])
def test_what_needs_the_servers_key_refuses_a_folder_without_one(command, file, settings):
    name, settings.SECRET_KEY = Cast().gm.user.username, ""
    with pytest.raises(CommandError, match="There is no secret key in"):
        call_command(command, file if command == "backup" else name)


def test_a_backup_that_was_locked_with_a_password_is_refused(file):
    with ZipFile(file, "w") as archive:
        for name in (backups.DATABASE, backups.KEY):
            archive.writestr(name, "scrambled")
            archive.getinfo(name).flag_bits |= 1
    with pytest.raises(CommandError, match="is damaged or locked"):
        call_command("restore", file)


def test_a_database_from_a_newer_troth_is_refused():
    (recorder := MigrationRecorder(connection)).record_applied("campaign", "9999_x")
    try:
        with pytest.raises(CommandError, match="from a newer Troth"):
            setup.migrate()
    finally:
        recorder.record_unapplied("campaign", "9999_x")


@on_sqlite
def test_a_migration_is_preceded_by_a_backup(settings):
    Cast()
    call_command("migrate", "campaign", "0006", verbosity=0)
    setup.migrate()
    setup.migrate()
    [kept] = settings.BACKUP_DIR.glob("before-upgrade-*")
    with backups.unpacked(kept) as folder, closing(sqlite3.connect(folder / backups.DATABASE)) as database:
        latest = "SELECT max(name) FROM django_migrations WHERE app = 'campaign'"
        assert database.execute(latest).fetchone() == ("0006_webhooks",)


@on_sqlite
def test_an_upgrade_that_would_fail_halfway_changes_nothing(monkeypatch):
    Cast()
    call_command("migrate", "campaign", "0005", verbosity=0)
    last = import_module("campaign.migrations.0007_tokens").Migration
    monkeypatch.setattr(last, "operations", [RunSQL("SELECT * FROM nowhere")])
    try:
        with pytest.raises(CommandError, match="Nothing has changed"):
            setup.migrate()
        assert MigrationRecorder(connection).migration_qs.filter(app="campaign").count() == 5
    finally:
        monkeypatch.undo()
        call_command("migrate", verbosity=0)


def test_a_backup_under_another_key_than_the_servers_says_so(file, settings, client):
    client.force_login(Cast().gm.user)
    settings.SECRET_KEY = "made by mistake in another folder"
    call_command("backup", file, stderr=(warned := StringIO()))
    assert "Is that the server's data folder?" in warned.getvalue()


@on_sqlite
def test_one_backup_is_taken_each_day_and_a_week_of_them_is_kept(settings, monkeypatch):
    Cast()
    start = timezone.now().replace(hour=1)
    for hours in range(0, 9 * 24, 12):
        monkeypatch.setattr(timezone, "now", lambda hours=hours: start + timedelta(hours=hours))
        backups.keep_todays()
    kept = sorted(path.name[:16] for path in settings.BACKUP_DIR.iterdir())
    assert kept == [f"daily-{start + timedelta(days):%Y-%m-%d}" for days in range(2, 9)]
