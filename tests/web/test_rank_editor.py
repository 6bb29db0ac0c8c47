import pytest

from campaign.models import RankScript
from tests.web.pages import everything, form_values, problems

WRITTEN = {
    "scene": 'On the quay.\r\n\r\nShe says "no" & </textarea> leaves.',
    "starts_over": "on",
    "reveal": "She *never* learned to swim.",
    "reward_name": "Sea legs",
    "reward": "+2 on Swim",
    "row": ["step", "check", "check", "check", "step", "check", "check", "check"],
    "line": ["Win her over.", ""],
    "check": ["Diplomacy", "Perform", "Knowledge (local)", "Strength", "other_charisma", "attack"],
    "detail": ["", "sing", "", "", "Dance (a jig)", "Harpoon"],
    "dc": ["15", "18", "12", "10", "20", "0"],
}
ONE_CHECK = {
    "row": ["step", "check"],
    "line": "Win her over.",
    "check": "Diplomacy",
    "detail": "",
    "dc": "15",
}


def editor(cast):
    return form_values(cast.gm.get("rank", cast.dray, 4), "rank-4")


def test_steps_are_stored_with_their_checks_in_the_order_of_the_rows(cast):
    cast.gm.post("rank", cast.dray, 4, **WRITTEN)
    steps = RankScript.objects.get(npc=cast.dray, rank=4).written_steps
    assert [(step.line, [(each.check.name, each.dc) for each in step.options]) for step in steps] == [
        ("Win her over.", [("Diplomacy", 15), ("Perform (sing)", 18), ("Knowledge (local)", 12)]),
        ("", [("Strength", 10), ("Dance (a jig)", 20), ("Harpoon", 0)]),
    ]


def test_the_editor_shows_again_what_was_written(cast):
    cast.gm.post("rank", cast.dray, 4, **WRITTEN)
    shown = editor(cast)
    assert {name: shown[name] for name in WRITTEN} == {
        name: value if isinstance(value, list) else [value] for name, value in WRITTEN.items()
    }


@pytest.mark.parametrize("written", [WRITTEN, None], ids=["written", "blank"])
def test_paging_through_the_ranks_changes_nothing(cast, written):
    if written:
        cast.gm.post("rank", cast.dray, 4, **written)
    before = everything()
    response = cast.gm.post("rank", cast.dray, 4, then=5, **editor(cast))
    assert response["HX-Redirect"] == cast.gm.url("rank", cast.dray, 5)
    assert everything() == before


def test_rows_left_blank_are_dropped(cast):
    rows = {"row": ["step", "check", "step", "check", "check"], "line": ["", "Go on."], "detail": [""] * 3}
    cast.gm.post("rank", cast.dray, 4, check=["", "", "Bluff"], dc=["", "", "15"], **rows)
    assert RankScript.objects.get().steps == [
        {"line": "Go on.", "checks": [{"name": "Bluff", "kind": "skill", "dc": 15}]}
    ]


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"dc": ""}, {"dc#0": "Give both a check and its DC."}),
        ({"dc": "hard"}, {"dc#0": "Enter a whole number from 0 to 199."}),
        ({"check": "", "dc": ""}, {"line#0": "Give this step a check."}),
        ({"check": "other"}, {"detail#0": "Name what is rolled."}),
        ({"line": "a\x00b"}, {"line#0": "Null characters are not allowed."}),
        (
            {name: [value] * 13 for name, value in ONE_CHECK.items()} | {"row": ["step", "check"] * 13},
            {"steps": "A rank has at most 12 steps of 6 checks."},
        ),
    ],
)
def test_a_bad_row_is_pointed_out_and_nothing_is_saved(cast, changes, problem):
    before = everything()
    assert problems(cast.gm.post("rank", cast.dray, 4, **ONE_CHECK | changes)) == problem
    assert everything() == before


@pytest.mark.parametrize("rank", [0, 11])
def test_there_is_no_rank_outside_the_ten(cast, rank):
    assert cast.gm.get("rank", cast.dray, rank).status_code == 404
    assert cast.gm.post("rank", cast.dray, rank, **ONE_CHECK).status_code == 404
