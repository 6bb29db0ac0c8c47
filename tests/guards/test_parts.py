"""A part that is switched off leaves no broken page, link or form behind, and loses nothing."""

import re
from html import unescape
from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from campaign.actions import calendar, campaigns, levels
from campaign.models import HonorLedger, HonorPost, Part, Pick, ShortRest
from tests.guards.database import changed_rows, rolled_back, snapshot
from tests.guards.roles import OWNER, PLAYER, SPECTATOR
from tests.guards.scene import TODAY
from tests.guards.table import ALWAYS, CALLS, PARTS

# Each alone, and then in the order that a player's home page falls back.
COMBINATIONS = [*((part,) for part in Part), (Part.BONDS, Part.HONOR), tuple(Part)]
LINK = re.compile(r'\s(href|hx-get|action|formaction|hx-post|data-preview)="(/c/[^"#]*)')
BY_SUBJECT = re.compile(r"/party/[^/]+/$|/reply/$")
ID = re.compile(r"[0-9a-f-]{36}|(?<=/codes/)[\w-]+|(?<=/ranks/)\d+")


def names(parts):
    return "+".join(part.name for part in parts)


def switch(world, parts, *, on):
    campaigns.change_settings(world.scene.gm.act(), **{part.value: on for part in parts})


def calls_without(parts):
    gone = [call for part in parts for call in PARTS[part]]
    return [call for call in CALLS if call not in gone and "campaign_id" in call.arguments]


def dead_ends(world, who, off):
    """Walk from each page along its links, opening one address of each shape."""
    # Two parts may share a route, as they do replies.
    kept = {call.name for call in calls_without(off)}
    gone = {call.name for part in off for call in PARTS[part]} - kept
    pages = [call for call in calls_without(off) if call.method == "GET" and who in call.allowed]
    ahead, opened, found = [("the start", call.url(world.scene)) for call in reversed(pages)], set(), set()
    world.sign_in(who)
    while ahead:
        source, address = ahead.pop(0)
        # The subject decides what these show, so each PC's page and each reply is opened.
        if (shape := address if BY_SUBJECT.search(address) else ID.sub("", address)) in opened:
            continue
        opened.add(shape)
        response, name = world.client.get(address, follow=True), resolve(urlsplit(address).path).url_name
        if response.status_code != 200:
            found.add(f"{source} leads to {name}: {response.status_code}")
        elif response["Content-Type"].startswith("text/html"):
            for attribute, link in LINK.findall(response.text):
                if (target := resolve(urlsplit(link).path).url_name) in gone:
                    found.add(f"{name} offers {target}")
                elif attribute in ("href", "hx-get"):
                    ahead.append((name, unescape(link)))
    return found


@pytest.mark.parametrize("off", COMBINATIONS, ids=names)
def test_every_other_page_still_opens_and_leads_to_no_dead_end(world, off):
    switch(world, off, on=False)
    found = {
        f"{who.name}: {each}" for who in (OWNER, PLAYER, SPECTATOR) for each in dead_ends(world, who, off)
    }
    assert not found, "\n".join(sorted(found))


@pytest.mark.parametrize("part", Part, ids=lambda part: part.name)
def test_a_parts_own_routes_are_unknown_and_change_nothing(world, monkeypatch, part):
    switch(world, [part], on=False)
    monkeypatch.setitem(vars(world), "untouched", snapshot())
    let_in = set()
    for call in PARTS[part]:
        for who in {OWNER, call.least}:
            reply, changed = world.attempt(who, call)
            if reply.status != 404 or changed:
                let_in.add(f"{call} as {who.name}: {reply.status}")
    assert not let_in, "\n".join(sorted(let_in))


@pytest.mark.parametrize("off", [*((part,) for part in Part), tuple(Part)], ids=names)
def test_every_other_action_still_works(world, off):
    switch(world, off, on=False)
    # Which entry can be undone or redone depends on what came last, which is now the switch.
    for call in (call for call in calls_without(off) if call.method == "POST" and call.name != "redo"):
        # One part does not need another, so with one off the actions that all parts share add nothing.
        if len(off) > 1 or call not in ALWAYS:
            with rolled_back():
                reply = world.send(max(call.allowed), call)
            assert reply.status < 400, f"{call}: {reply.text}"


def test_switching_back_on_finds_every_row_as_it_was(world):
    before = snapshot(without={"Campaign.revision"})
    switch(world, Part, on=False)
    switch(world, Part, on=True)
    changed = changed_rows(before, snapshot(without={"Campaign.revision"}))
    assert {model for model, _ in changed} == {"Entry", "Line", "Touch"}
    assert not changed & before.keys()


def test_a_part_that_was_off_has_kept_up_with_levels_and_the_date(world):
    def after_playing(*, on):
        with rolled_back():
            switch(world, Part, on=on)
            levels.level_up(world.scene.gm.act(), from_levels={world.scene.pip.id: 3})
            calendar.move_date(world.scene.gm.act(), from_day=TODAY, to_day=TODAY + 8)
            switch(world, Part, on=True)
            return [
                set(HonorLedger.objects.values_list("id", "score", "length")),
                set(HonorPost.objects.values_list("ledger", "number", "state", "applied", "lands_on")),
                set(ShortRest.objects.values_list("id", "state")),
                Pick.objects.count(),
            ]

    assert after_playing(on=False) == after_playing(on=True)
