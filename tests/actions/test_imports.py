from campaign.actions import imports, journal, leadership, npcs
from campaign.models import NPC, PC, Companion, Contact, HonorLedger, Leadership, RankScript, SheetChange
from campaign.models.imported import Imported
from campaign.queries import imports as queries
from campaign.queries.imports import Becomes, Choices
from campaign.transfer import files
from rules.companions import Kind
from tests.actions.scenes import changing_nothing, fresh, game_state, not_found, read_by, refused, said
from tests.factories import RelationshipFactory


def bring(seat, characters, **choices):
    characters = files.pasted(characters).read() if isinstance(characters, str) else characters
    return imports.import_characters(seat.act(), characters=characters, choices=Choices(**choices))


def a_witch(level=2, **more):
    values = {"classes": [("witch", level)], "level": level, "abilities": {"Charisma": 12}, "hp": 11}
    return Imported("Anwen", "pc", **values | more)


def test_imported_npcs_are_hidden_with_their_text_and_one_undo_takes_all_back(cast):
    before = game_state()
    entry = bring(cast.gm, "Name,CR,Description,Rank 3\nAnwen,2,A spy.,Her real name\nBerrit,,,")
    anwen = NPC.objects.get(name="Anwen")
    assert (anwen.met, anwen.description, anwen.imported_notes) == (False, "", [["Description", "A spy."]])
    assert RankScript.objects.get(npc=anwen, rank=3).reveal == "Her real name"
    assert (NPC.objects.get(name="Berrit").cr, said(entry, "imported")["added"]) == ("", 2)
    assert read_by(cast.bren_player) == []
    journal.undo(cast.gm.act(), entry.id)
    assert game_state() == before


def test_importing_again_updates_and_keeps_bonds_notes_and_what_the_file_lacks(cast):
    bring(cast.gm, "Name,CR,Bluff,Cha\nAnwen,2,7,14")
    anwen = NPC.objects.get(name="Anwen")
    npcs.edit_npc(cast.gm.act(), anwen.id, name="Anwen the Gray", notes="Mine.")
    pair = RelationshipFactory(pc=cast.bren, npc=anwen, rank=4)
    again = files.pasted("name;cr;bluff\nANWEN;3;7").read()
    [landing] = queries.plan(cast.gm.look(), again, Choices())
    assert landing.differences == [("cr", "2", "3")]
    bring(cast.gm, again)
    anwen = fresh(anwen)
    assert (anwen.name, anwen.notes, anwen.cr, fresh(pair).rank) == ("Anwen the Gray", "Mine.", "3", 4)
    assert anwen.numbers == {"Bluff": 7, "Charisma": 14}
    with changing_nothing():
        assert bring(cast.gm, again) is None


def test_namesakes_stay_apart(cast):
    for _ in range(2):
        bring(cast.gm, "Name,CR\nGuard,1\nGuard,2")
    assert sorted(NPC.objects.filter(name="Guard").values_list("cr", flat=True)) == ["1", "2"]
    assert bring(cast.gm, "Name,CR\nGuard,2") is None
    bring(cast.gm, "Name,CR\nHesk,9", becomes={0: Becomes.NEW_NPC})
    assert (NPC.objects.filter(name="Hesk").count(), fresh(cast.hesk).cr) == (2, "")


def test_a_pc_arrives_with_honor_and_a_familiar(cast):
    bring(cast.gm, [a_witch(), Imported("Soot", "npc", race="cat", master="Anwen", kind=Kind.FAMILIAR)])
    anwen, role = PC.objects.get(name="Anwen"), Companion.objects.get()
    assert (anwen.classes, anwen.max_hp, HonorLedger.objects.get(pc=anwen).score) == ("Witch", 11, 14)
    assert (role.pc, role.npc.name, role.kind, role.race) == (anwen, "Soot", "familiar", "cat")


def test_a_higher_level_is_a_level_up_and_a_lower_one_takes_nothing(cast):
    bring(cast.gm, [a_witch()])
    bring(cast.gm, [a_witch(3)])
    anwen = PC.objects.get(name="Anwen")
    assert (anwen.level, HonorLedger.objects.get(pc=anwen).score) == (3, 15)
    assert "level_gained" in [line.kind for line in read_by(cast.gm)]
    bring(cast.gm, [a_witch(1)])
    assert fresh(anwen).level == 3


def test_a_pc_is_not_made_from_guesses(cast):
    with changing_nothing(), refused("needs a level from 1 to 20 and a Charisma score", "file"):
        bring(cast.gm, "Name,Level\nBerrit,2\nAnwen,3", becomes={1: Becomes.PC})


def test_a_player_imports_only_their_own_pc_and_a_new_level_waits_for_the_gm(cast):
    sheets = [Imported("Soot", "npc"), a_witch(5, skills={"Diplomacy": 11, "Perform": 4})]
    bring(cast.bren_player, sheets, own_pc=cast.bren.id, becomes={1: Becomes.PC})
    bren = fresh(cast.bren)
    assert (bren.name, bren.level, bren.charisma, bren.numbers) == ("Bren", 3, 14, {"Diplomacy": 11})
    assert (SheetChange.objects.get().level, NPC.objects.count()) == (5, 3)
    with not_found():
        bring(cast.bren_player, sheets, own_pc=cast.isaude.id)
    with not_found():
        bring(cast.bren_player, sheets)


def test_a_list_of_followers_gives_their_leader_contacts_once(cast):
    for base in ("The docks", "The keep"):
        bring(cast.gm, f"Name,Class,Level,Base\nLars,expert,2,{base}", leader_id=cast.bren.id)
    role = Companion.objects.get()
    assert (role.kind, role.level, role.base, role.npc.background) == ("follower", 2, "The keep", True)
    assert Contact.objects.get(pc=cast.bren).trust == 4


def test_an_import_that_would_overfill_the_campaign_stores_nothing(cast, monkeypatch):
    monkeypatch.setattr("campaign.limits.NPCS", 4)
    with changing_nothing(), refused("at most 4", "file"):
        bring(cast.gm, "Name\nAnwen\nBerrit")


def test_a_second_source_keeps_the_text_of_the_first(cast):
    for text in ("Name,Secrets,Race\nHesk,A spy,orc", "Name,Race\nHesk,elf"):
        bring(cast.gm, text)
    assert dict(fresh(cast.hesk).imported_notes) == {"Secrets": "A spy", "Race": "elf"}


def test_a_list_of_npcs_leaves_a_pc_of_the_same_name_alone_until_told_otherwise(cast):
    with changing_nothing():
        bring(cast.gm, "Name,Level,Cha\nBren,15,3")
    bring(cast.gm, "Name,Bluff\nBren,1", becomes={0: Becomes.PC})
    bring(cast.gm, "Name,Bluff\nBren,2")
    assert fresh(cast.bren).numbers["Bluff"] == 2


def test_a_players_wrong_file_leaves_no_claim_on_that_name_and_the_right_one_withdraws_its_wish(cast):
    bring(cast.bren_player, [Imported("Goblin", cr="1/3", abilities={"Charisma": 6})], own_pc=cast.bren.id)
    [landing] = queries.plan(cast.gm.look(), [Imported("Goblin", cr="1/3")], Choices())
    assert (landing.becomes, landing.is_new) == (Becomes.NPC, True)
    bring(cast.bren_player, [Imported("Bren", abilities={"Charisma": 14})], own_pc=cast.bren.id)
    assert not SheetChange.objects.exists()


def test_an_imported_alignment_is_kept_until_the_pc_gains_leadership(cast):
    bring(cast.gm, [a_witch(8, alignment="CN")])
    anwen = PC.objects.get(name="Anwen")
    assert not Leadership.objects.get(pc=anwen).held
    leadership.grant_leadership(cast.gm.act(), anwen.id)
    bring(cast.gm, [a_witch(8, alignment="LG")])
    assert Leadership.objects.values_list("held", "alignment").get(pc=anwen) == (True, "CN")


def test_a_met_column_counts_only_when_the_gm_chooses_it(cast):
    source = files.pasted("Name,Met\nAnwen,Yes\nBerrit,no\nCorin,soon")
    assert [each.fields for each in source.read()] == [{}, {}, {}]
    chosen = source.read(["name", "met"])
    bring(cast.gm, chosen)
    assert list(NPC.objects.filter(origin__gt="", met=True).values_list("name", flat=True)) == ["Anwen"]
    assert chosen[2].doubts == ["Cell B4, “soon”, was not understood as Met."]
