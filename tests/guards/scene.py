"""A campaign in mid-play, with a row in every table and something for every route to act on."""

from campaign.actions import (
    bonds,
    calendar,
    clock,
    contacts,
    deeds,
    fates,
    gifts,
    honor,
    honor_codes,
    honor_events,
    honor_spending,
    interactions,
    journal,
    levels,
    members,
    npc_ties,
    npcs,
    pcs,
    rank_ups,
    requests,
    rests,
    sessions,
    story,
    tokens,
    troubles,
    webhooks,
    xp,
)
from campaign.actions.gifts import Rating
from campaign.actions.honor_events import News
from campaign.actions.honor_spending import Pricing
from campaign.actions.portraits import Picture
from campaign.actions.rank_ups import Ruling
from campaign.actions.rests import Condition
from campaign.journal import volumes
from campaign.models import (
    OPEN,
    Contact,
    HonorClaim,
    HonorCode,
    HonorPost,
    Interaction,
    Line,
    NPCTie,
    Request,
    Role,
    SheetChange,
    Spend,
    Trouble,
)
from campaign.queries.honor_events import Deed
from rules.contact_tables import ContactType
from rules.gifts import Quality
from rules.honor_codes import GENERAL, PRINTED, Event, Reason
from rules.honor_spending import Purchase
from rules.rank_ups import Option, Step
from rules.skills import DIPLOMACY
from tests.cast import Seat
from tests.discord.mock import LINK, PARTY
from tests.factories import CampaignFactory, MemberFactory, NPCFactory, PCFactory
from tests.guards import errands, scene_companions
from tests.guards.roles import GM, OTHER_PLAYER, OWNER, PLAYER, SPECTATOR

ROLES = {
    SPECTATOR: Role.SPECTATOR,
    OTHER_PLAYER: Role.PLAYER,
    PLAYER: Role.PLAYER,
    GM: Role.GM,
    OWNER: Role.OWNER,
}
PICTURE = Picture(small=b"small", large=b"large")
TAG = "cultist"
OWN_TYPES = [ContactType("smuggler", 2, "Lands a cargo by night.")]
# Late enough for a contact made on the first day to be owed an absence check.
TODAY = 41
UNWITNESSED, TRAVELING = News(HonorPost.State.UNWITNESSED), News(HonorPost.State.TRAVELING, days=3)
# A printed event that counts for anybody, every time, once it is known.
EVENT = next(e.id for e in PRINTED[GENERAL].events if not (e.once_per or e.per_gp or e.secret or e.family))


def steps(*dcs):
    return [Step((Option(DIPLOMACY, dc),), "Say your piece.") for dc in dcs]


class Scene:
    """The table of routes names its subjects by the attributes that are set here."""

    def __init__(self, users):
        # Late enough for the journal's first volume to be bound on the way.
        self.campaign = CampaignFactory(revision=volumes.REVISIONS - 20)
        self.seats = {
            who: Seat(MemberFactory(campaign=self.campaign, role=role, user=users[who]))
            for who, role in ROLES.items()
        }
        self.gm, self.player, self.other = self.seats[OWNER], self.seats[PLAYER], self.seats[OTHER_PLAYER]
        self.member = self.other.member
        self.invitation = members.invite(self.gm.act(), role=Role.PLAYER, days=7)
        webhooks.save_webhook(self.gm.act(), party=True, address=PARTY, link=LINK)
        self._tokens()
        self._characters()
        self._scripts()
        scene_companions.gather(self)
        self._first_milestone()
        self._troubles()
        self._contacts()
        self._codes()
        self._honor()
        self._rests()
        scene_companions.play(self)
        self._secrets()
        self._waiting()
        # Last, so that nothing rests on the one and the other can still be redone.
        self.own_entry = story.write_note(self.player.act(), self.bren.id, self.maelis.id, text="Likes maps.")
        slip = npcs.add_npc(self.gm.act(), name="A slip of the pen")
        self.milestone_line = Line.objects.filter(campaign=self.campaign, kind="milestone").first()
        self.undoing = journal.undo(self.gm.act(), slip.id)
        for row in (self.bren, self.dray, self.hesk):
            row.refresh_from_db()

    def _tokens(self):
        self.tokens = {
            who: tokens.make_token(seat.act(), name="Macros", read_only=False)
            for who, seat in self.seats.items()
        }
        self.token = self.player.member.tokens.get()

    def _characters(self):
        def pc(name, seat):
            return PCFactory(campaign=self.campaign, name=name, classes="Bard", player=seat and seat.member)

        def npc(name, met=True):
            return NPCFactory(
                campaign=self.campaign, name=name, met=met, tags=[TAG], level=5, numbers=errands.NUMBERS
            )

        self.bren, self.isaude = pc("Bren", self.player), pc("Isaude", self.other)
        # The player's second PC waits for answers, which leaves Bren free to ask.
        self.pip, self.retired = pc("Pip", self.player), pc("Corwin", None)
        self.dray, self.maelis, self.orrin = npc("Dray"), npc("Maelis"), npc("Orrin")
        self.tam, self.vey = npc("Tam"), npc("Vey")
        # The player knows none of these four, each for a different reason.
        self.hesk, self.sable = npc("Hesk", met=False), npc("Sable", met=False)
        self.wren, self.shelved = npc("Wren"), npc("Quill")
        self.strangers = [self.hesk, self.sable, self.wren, self.shelved]
        for each in (self.bren, self.retired):
            pcs.edit_sheet(self.gm.act(), each.id, portrait=PICTURE)
        for each in (self.dray, *self.strangers):
            npcs.edit_npc(self.gm.act(), each.id, portrait=PICTURE, notes="Owes the guild.")

    def _scripts(self):
        for npc, ranks in ((self.dray, 4), (self.tam, 2), (self.orrin, 1), (self.hesk, 1)):
            for rank in range(1, ranks + 1):
                story.write_rank(self.gm.act(), npc.id, rank, steps=steps(24, 25), reveal="An old debt.")

    def _first_milestone(self):
        """Bren ends at rank 1 with Dray, ready for the next. Isaude reaches 3, and tells him of rank 2."""
        gm, dray = self.gm.act, self.dray.id
        rating = Rating(Quality.GOOD, die=12, reply="You remembered.")
        for pc, seat in ((self.bren, self.player), (self.isaude, self.other)):
            gift = gifts.give_gift(gm(), pc.id, dray, check="Diplomacy", text="A spyglass.", rating=rating)
            rank_ups.start_rank_up(gm(), pc.id, dray, ruling=Ruling(dice=[20, 20]))
            story.write_note(seat.act(), pc.id, dray, text="Ask about the ship.")
            bonds.set_label(seat.act(), pc.id, dray, text="rivalry")
            if pc == self.bren:
                self.line = gift.lines.get()
        deeds.record_deed(gm(), pc_ids=[self.bren.id], points={dray: 4, self.hesk.id: 1}, text="The rescue.")
        bonds.correct_bond(
            gm(), self.isaude.id, dray, rank=3, points=9, failures=0, passed=0, reason="Notes."
        )
        story.share_passage(self.other.act(), self.isaude.id, dray, rank=2, with_ids=[self.bren.id])
        levels.level_up(gm(), from_levels={self.bren.id: 3, self.isaude.id: 3})
        clock.advance_milestone(gm(), from_number=1, name="The ford", carry_for=[self.isaude.id])

    def _trust(self, pc, trust, *npcs):
        contacts.set_trusts(self.gm.act(), trusts={(pc.id, npc.id): trust for npc in npcs})

    def _troubles(self):
        """Bren has lost Orrin, at the others' cost. Tam is in trouble, and so is Wren, who will be hidden."""

        def botched(npc, risk):
            task = errands.agree(self, self.bren, npc, errands.terms(risk=risk))
            return Trouble.objects.get(task=errands.report(self, errands.roll(self, task, errands.CRITICAL)))

        self._trust(self.bren, 5, self.orrin, self.tam, self.wren)
        self.fallen, self.trouble = botched(self.orrin, 5), botched(self.tam, 2)
        botched(self.wren, 2)
        troubles.let_fall(self.gm.act(), self.fallen.id, text="Nobody came.")

    def _contacts(self):
        """Dray has a task of Bren's in each state, and may trust him more. Maelis has not heard from him."""
        gm, bren, dray = self.gm.act, self.bren, self.dray
        contacts.set_contact_types(gm(), types=OWN_TYPES, first_level_wealth=None)
        contacts.edit_profile(gm(), dray.id, contact_type="pariah", pariah_aid="smuggler")
        self._trust(bren, 3, dray, self.maelis, self.vey, self.shelved)
        self._trust(self.isaude, 2, dray, self.sable)
        self.failed = errands.report(
            self, errands.roll(self, errands.agree(self, bren, dray), errands.FAILURE)
        )
        self.report_line = Line.objects.get(npc=dray, kind="task_reported")
        calendar.move_date(gm(), from_day=0, to_day=TODAY - 1)
        self.decided = errands.roll(self, errands.agree(self, bren, dray), errands.CRITICAL)
        self.running, self.asked = errands.agree(self, bren, dray), errands.ask(self, bren, dray)
        self.her_task = errands.agree(self, self.isaude, dray)
        interactions.log_interaction(gm(), bren.id, dray.id, text="Mended the sail.")
        for pc, seat in ((bren, self.player), (self.isaude, self.other)):
            interactions.log_interaction(seat.act(), pc.id, dray.id, text="Stood a round.", then_raise=True)
        self.interaction = Interaction.objects.get(pc=bren)
        self.absent = Contact.objects.get(pc=bren, npc=self.maelis)

    def _codes(self):
        """Bren, Isaude and Dray each follow a code of their own. Corwin shared Dray's, and renounced it."""
        gm = self.gm.act
        for name, followers in {
            "The Oath": [self.bren],
            "The Song": [self.isaude],
            "The Tide": [self.dray, self.retired],
        }.items():
            honor_codes.start_code(gm(), name=name)
            code = HonorCode.objects.get(campaign=self.campaign, name=name)
            events = [Event("", "Keeping a vow", 2, condition="At a cost.")]
            honor_codes.write_code(gm(), code.key, name=name, tenets="Keep faith.", events=events)
            for each in followers:
                honor.set_honor_terms(gm(), each.id, code=code.key, institution="The Watch", cr="4")
            if self.bren in followers:
                self.code = code
        honor.renounce_code(gm(), self.retired.id)

    def _honor(self):
        """Each has a deed known, one unwitnessed and one on its way. Isaude keeps a loan, and is shamed."""
        gm, bren, isaude = self.gm.act, self.bren.id, self.isaude.id
        deed = Deed([bren, isaude], [Reason(EVENT, points=2)], text="At the ford.")
        for news in (News(), TRAVELING, UNWITNESSED):
            self.rumor = honor_events.record_honor(gm(), deed=deed, news=news)
        honor_spending.ask_to_spend(self.other.act(), isaude, purchase=Purchase.LOAN, gp=900, text="A horse.")
        self.loan = Spend.objects.get(pc=isaude)
        honor_spending.grant_purchase(gm(), self.loan.id, pricing=Pricing(total=4, reply="Bring it back."))
        sessions.start_session(gm(), after=1)
        honor.adjust_honor(gm(), isaude, score=0, reason="Fled the duel.")
        honor_spending.ask_to_spend(self.player.act(), self.pip.id, purchase=Purchase.FAVOR, text="A bed.")
        for pc, seat in ((bren, self.player), (isaude, self.other)):
            honor_events.claim_honor(seat.act(), pc, text="Spared the thief.", event=EVENT)
        self.spend, self.claim = Spend.objects.get(pc=self.pip), HonorClaim.objects.get(pc=bren)

    def _rests(self):
        """Isaude rested yesterday. Today Corwin has rested, Bren is resting, and Pip has asked."""
        gm, condition = self.gm.act, Condition(30, 12, 2, ["Charisma"], {1: 2}, prepared="Sleep.")
        rests.call_rest(gm(), pc_ids=[self.isaude.id])
        rests.finish_rest(self.other.act(), self.isaude.id, condition=condition)
        calendar.move_date(gm(), from_day=TODAY - 1, to_day=TODAY)
        self.rest = rests.call_rest(gm(), pc_ids=[self.bren.id, self.retired.id])
        rests.finish_rest(gm(), self.retired.id, condition=condition)
        rests.ask_for_rest(self.player.act(), self.pip.id)

    def _secrets(self):
        gm, bren = self.gm.act, self.bren.id
        for other, label in ((self.maelis, "brother"), (self.tam, ""), (self.sable, "captain")):
            npc_ties.add_tie(gm(), self.dray.id, other_id=other.id, label=label, secret_label="debtor")
        self.tie = NPCTie.objects.get(npc=self.dray, other=self.maelis)
        bonds.set_terms(gm(), self.isaude.id, self.sable.id, met=True)
        for pc in (self.bren, self.pip):
            bonds.set_terms(gm(), pc.id, self.wren.id, met=False)
        bonds.set_terms(gm(), bren, self.tam.id, affinity=2, affinity_hidden=True)
        fates.set_archived(gm(), self.shelved.id, archived=True)
        fates.set_archived(gm(), self.retired.id, archived=True)
        fates.set_fate(gm(), self.vey.id, fate="hostile")
        picked = levels.spend_picks(self.player.act(), bren, npc_ids=[self.vey.id])
        self.pick_line = picked.lines.get(kind="pick")

    def _waiting(self):
        gm, player, bren = self.gm.act, self.player.act, self.bren.id
        gifts.send_gift(player(), bren, self.maelis.id, text="A map.", check="Diplomacy")
        gifts.send_gift(self.other.act(), self.isaude.id, self.sable.id, text="A song.", check="Diplomacy")
        xp.mark_copied(player(), bren, total=100)
        rank_ups.ask_rank_up(player(), bren, self.orrin.id, text="Over supper.")
        ruling = Ruling(hand_over=True, modifier=1, reason="good wine")
        rank_ups.start_rank_up(gm(), bren, self.tam.id, ruling=ruling)
        deeds.claim_deed(player(), bren, self.vey.id, text="Paid the ransom.")
        deeds.claim_deed(player(), bren, self.orrin.id, text="Helped out.")
        vague = self._open(self.orrin, "deed")
        requests.send_back(gm(), vague.id, version=vague.version, note="When?")
        deeds.claim_deed(self.other.act(), self.isaude.id, self.dray.id, text="Saved the ship.")
        pcs.edit_sheet(player(), bren, level=5, charisma=14)
        self.gift, self.deed = self._open(self.maelis, "gift"), self._open(self.dray, "deed")
        self.rank_up, self.handed = self._open(self.orrin, "rank_up"), self._open(self.tam, "rank_up")
        self.sent_back = self._open(self.orrin, "deed")
        self.sheet_change = SheetChange.objects.get(pc=self.bren)

    @staticmethod
    def _open(npc, kind):
        return Request.objects.get(npc=npc, kind=kind, status__in=OPEN)
