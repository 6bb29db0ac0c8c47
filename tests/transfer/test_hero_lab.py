import zipfile
from io import BytesIO

import pytest

from campaign.models.imported import Imported
from campaign.transfer import hero_lab
from rules.companions import Kind
from rules.refusals import Refusal

MAELIS = """<character name="Maëlis " role="pc" playername="Robin">
<race name="elf"/><alignment name="True Neutral"/><challengerating text="CR 1/2"/>
<classes level="4"><class name="Witch (Hedge Witch)" level="3"/><class name="Ranger" level="1"/></classes>
<personal gender="Female"><description>Keeps bees.</description></personal>
<health hitpoints="22" currenthp="5"/><attack baseattack="+2"/>
<attributes><attribute name="Intelligence"><attrvalue base="16" modified="18"/></attribute>
<attribute name="Constitution"><attrvalue text="-" modified="0"/></attribute></attributes>
<saves><save name="Will Save" save="+4"/></saves><feats><feat name="Leadership (score 7)"/></feats>
<skills><skill name="Bluff" value="-1" ranks="0"/><skill name="Craft (Candles)" value="9" ranks="2"/>
<skill name="Beekeeping" value="3" ranks="1"/></skills>
<minions><character name="Pip" type="Arcane Familiar"><classes level="0"/></character></minions>
</character>"""
OTHER_GAME = "This Hero Lab file is for another game, such as D&D 3.5. Troth reads Pathfinder 1e."
DAMAGED = "This Hero Lab file is damaged. Save or export it again."


def export(characters=MAELIS, game="Pathfinder®"):
    return (
        '<?xml version="1.0" encoding="ISO-8859-1"?><document><public>'
        f"<program><programinfo>{game}</programinfo></program>{characters}</public></document>"
    ).encode("latin-1")


def portfolio(game="pathfinder", filename="1.xml"):
    data = BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(
            "index.xml",
            f'<document><game folder="{game}"/><characters><character><statblocks>'
            '<statblock format="xml" folder="statblocks_xml" filename="1.xml"/>'
            "</statblocks></character></characters></document>",
        )
        archive.writestr(f"statblocks_xml/{filename}", export())
    return data.getvalue()


@pytest.mark.parametrize("data", [export(), portfolio()], ids=["export", "portfolio"])
def test_a_witch_is_followed_by_her_familiar(data):
    assert hero_lab.read(data) == [
        Imported(
            name="Maëlis",
            role="pc",
            race="elf",
            gender="female",
            alignment="N",
            classes=[("Witch", 3), ("Ranger", 1)],
            level=4,
            cr="1/2",
            abilities={"Intelligence": 18},
            saves={"Will": 4},
            hp=22,
            bab=2,
            skills={"Bluff": -1, "Craft (Candles)": 9},
            untrained=["Bluff"],
            casts_with=["Intelligence"],
            leadership=True,
            texts={"notes": "Keeps bees."},
            doubts=["“Beekeeping +3” is not a skill that Troth knows, and was left out."],
        ),
        Imported(name="Pip", level=0, master="Maëlis", kind=Kind.WITCH_FAMILIAR),
    ]


def test_an_old_portfolio_is_read_from_its_stat_blocks():
    data = b"""<document signature="Hero Lab Portfolio"><game folder="pathfinder"/><portfolio>
    <hero heroname="Dray" playername="Robin"><statblock>DRAY\tCR 1
    Male Human Wizard 2\nLN Medium Humanoid\nhp 9 (2d6)</statblock>
    <container><pick thing="cArcFamil"><minion heroname="Pip"><statblock>PIP\tCR 1/4
    Male Owl\nLN Tiny Animal\nhp 4 (1d8)</statblock></minion></pick></container>
    </hero></portfolio></document>"""
    assert [(each.name, each.race, each.hp, each.master, each.kind) for each in hero_lab.read(data)] == [
        ("Dray", "Human", 9, "", None),
        ("Pip", "Owl", 4, "Dray", Kind.FAMILIAR),
    ]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (export(game="d20 System"), OTHER_GAME),
        (portfolio(game="d20"), OTHER_GAME),
        (export()[:-30], DAMAGED),
        (portfolio(filename="2.xml"), DAMAGED),
        (b'<!DOCTYPE d [<!ENTITY a "b">]><document>&a;</document>', DAMAGED),
        (portfolio()[:-30], "This file is damaged or locked, and cannot be unpacked."),
        (b"<html/>", "This is not a Hero Lab portfolio or XML export."),
        (export(""), "This Hero Lab file has no characters that can be read."),
    ],
    ids=["3.5", "3.5 zip", "cut", "missing", "entity", "cut zip", "html", "empty"],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(data, message):
    with pytest.raises(Refusal) as caught:
        hero_lab.read(data)
    assert (caught.value.message, caught.value.field) == (message, "file")
