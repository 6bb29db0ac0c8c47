from io import StringIO
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.management import CommandError, call_command

from campaign import limits
from campaign.models import NPC, Campaign, Role
from campaign.transfer import campaign_file
from rules.refusals import Refusal
from tests.factories import MemberFactory


def run(*arguments):
    call_command(*map(str, arguments), stdout=(printed := StringIO()))
    return printed.getvalue()


def error(*arguments):
    with pytest.raises(CommandError) as caught:
        run(*arguments)
    return str(caught.value)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "salt.zip"


def test_a_campaign_is_exported_by_name_and_imported_for_a_new_owner(cast, path):
    assert run("export_campaign", "The Salt Road", path) == f"Wrote “The Salt Road” to {path}.\n"
    printed = run("import_campaign", path, "--owner", cast.spectator.user.username.upper())
    copy = Campaign.objects.exclude(id=cast.campaign.id).get()
    assert printed == f"Added “The Salt Road” at /c/{copy.id}/.\n"
    assert list(copy.members.values_list("user", "role")) == [(cast.spectator.user.id, "owner")]
    assert NPC.objects.filter(campaign=copy).count() == 3


def test_a_miss_lists_the_campaigns(cast, path):
    assert error("export_campaign", "Salt", path) == (
        "No campaign has the id or name “Salt”. There are:\n"
        f"  {cast.campaign.id}  The Salt Road ({cast.gm.user.username})"
    )
    assert not path.exists()


def test_two_campaigns_of_one_name_are_told_apart_by_id(cast, path):
    other = MemberFactory(role=Role.OWNER, user__username="zed")
    assert error("export_campaign", "The Salt Road", path).splitlines() == [
        "2 campaigns are called “The Salt Road”. Give an id:",
        f"  {cast.campaign.id}  The Salt Road ({cast.gm.user.username})",
        f"  {other.campaign_id}  The Salt Road (zed)",
    ]
    assert run("export_campaign", other.campaign_id, path) == f"Wrote “The Salt Road” to {path}.\n"


def test_an_export_overwrites_nothing_and_needs_its_folder(cast, path):
    path.write_text("Last week’s")
    assert error("export_campaign", cast.campaign.id, path) == f"{path} exists already."
    assert path.read_text() == "Last week’s"
    lost = path.parent / "nowhere" / path.name
    assert (
        error("export_campaign", cast.campaign.id, lost) == f"Cannot write {lost}: No such file or directory."
    )


def test_an_import_says_what_is_wrong_with_its_owner_or_its_file(cast, path):
    arguments = ("import_campaign", path, "--owner", cast.gm.user.username)
    assert error("import_campaign", path, "--owner", "nobody") == "No account is called “nobody”."
    assert error(*arguments) == f"Cannot read {path}: No such file or directory."
    path.write_text("Dear diary")
    assert error(*arguments).startswith("This is not a campaign’s file.")
    assert Campaign.objects.count() == 1


def test_the_command_opens_a_file_that_is_too_big_to_upload(cast, path):
    run("export_campaign", cast.campaign.id, path)
    with ZipFile(path, "a", ZIP_DEFLATED, compresslevel=1) as archive, archive.open("more", "w") as more:
        for _ in range(limits.UNPACKED_BYTES // 10**6):
            more.write(bytes(10**6))
    with pytest.raises(Refusal, match="over 200 MB"):
        campaign_file.read(cast.gm.user, path.read_bytes(), uuid4())
    run("import_campaign", path, "--owner", cast.gm.user.username)
    assert Campaign.objects.count() == 2
