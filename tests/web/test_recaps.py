import re
from html import unescape

import pytest
from markdown_it import MarkdownIt

from campaign.actions import clock, deeds, fates, journal, npcs, sessions
from tests.factories import RelationshipFactory


def markdown(seat, **query):
    found = re.search(r'name="markdown".*?>\n(.*?)</textarea>', seat.get("recap", **query).text, re.S)
    return unescape(found[1]) if found else ""


def deed(cast, text, pc=None):
    points = {cast.dray.id: 1, cast.maelis.id: 1}
    return deeds.record_deed(cast.gm.act(), pc_ids=[(pc or cast.bren).id], points=points, text=text)


def test_a_recap_holds_what_its_reader_may_see(cast):
    deed(cast, "Bailed the boat")
    deed(cast, "Sang", cast.isaude)
    npcs.edit_npc(cast.gm.act(), cast.hesk.id, met=True)
    fates.set_fate(cast.gm.act(), cast.maelis.id, fate="hostile")

    def told(seat, **query):
        return [word for word in ("Bailed", "Sang", "met Hesk", "hostile") if word in markdown(seat, **query)]

    assert told(cast.gm) == ["Bailed", "Sang", "met Hesk", "hostile"]
    assert told(cast.gm, reader="party") == told(cast.spectator) == ["met Hesk"]
    assert markdown(cast.gm, reader=cast.bren.id) == markdown(cast.bren_player)
    assert told(cast.bren_player) == ["Bailed", "met Hesk"]
    assert cast.bren_player.get("recap", reader=cast.isaude.id).status_code == 422


def test_it_covers_one_session_or_milestone_without_what_was_undone_and_quotes_a_deed_once(cast):
    deed(cast, "First")
    clock.advance_milestone(cast.gm.act(), from_number=1)
    deed(cast, "Second")
    journal.undo(cast.gm.act(), deed(cast, "Mistake").id)
    sessions.start_session(cast.gm.act(), after=1)
    deed(cast, "Third")

    def quoted(**query):
        return re.findall("“(.*?)”", markdown(cast.gm, **query))

    assert (quoted(number=1), quoted()) == (["First", "Second"], ["Third"])
    assert (quoted(clock="milestone", number=1), quoted(clock="milestone")) == (
        ["First"],
        ["Second", "Third"],
    )
    assert markdown(cast.gm, clock="milestone", number=1).startswith(
        "# The Salt Road: Chapter 1, milestone 1"
    )


@pytest.mark.parametrize(
    "text",
    [
        "[a](https://example.com) ![b](c)",
        "<b>x</b> &amp; </q><small>y",
        "*a* _b_ `c` ~~d~~ \\",
        "a\n\n# b\n- @everyone",
    ],
)
def test_what_a_player_typed_stays_text_in_the_markdown(cast, text):
    deed(cast, text)
    tokens = MarkdownIt("js-default").parse(markdown(cast.gm))
    [line] = [token.children for token in tokens if token.type == "inline" and "“" in token.content]
    assert {child.type for child in line} == {"text"}
    assert "".join(child.content for child in line).endswith(f"“{' '.join(text.split())}”")


def test_the_partys_recap_names_no_npc_whom_one_pc_has_not_met(cast):
    npcs.edit_npc(cast.gm.act(), cast.hesk.id, met=True)
    RelationshipFactory(pc=cast.bren, npc=cast.hesk, met=False)
    assert "Hesk" in markdown(cast.isaude_player)
    assert "Hesk" not in markdown(cast.bren_player, reader="party") + markdown(cast.gm, reader="party")
