from campaign.models.accounts import User
from campaign.models.base import GameRow, Journaled
from campaign.models.bonds import BondNote, Relationship
from campaign.models.campaigns import Campaign, Part
from campaign.models.characters import Character, Fate, Portrait
from campaign.models.clock import DayClock, MilestoneClock, SessionClock
from campaign.models.companions import Companion, Leadership, Lesson, PlotHook, Proposal
from campaign.models.contacts import OPEN_TASKS, Contact, Interaction, PairRow, Task, Trouble, TrustLoss
from campaign.models.honor import HonorClaim, HonorCode, HonorLedger, HonorPost, Spend
from campaign.models.journal import Audience, Entry, Line, Reply, Topic, Touch, Volume
from campaign.models.levels import Pick
from campaign.models.members import GM_ROLES, Invitation, Member, Role
from campaign.models.npc_ties import NPCTie
from campaign.models.npcs import NPC, Track
from campaign.models.pcs import PC, SheetChange
from campaign.models.requests import IN_LINE, OPEN, CarriedTry, Request, RequestKind, Status
from campaign.models.rests import ShortRest
from campaign.models.story import RankScript, Share
from campaign.models.tokens import Token
from campaign.models.webhooks import Webhook
from campaign.models.xp import Award, CopiedXP

__all__ = [
    "GM_ROLES",
    "IN_LINE",
    "NPC",
    "OPEN",
    "OPEN_TASKS",
    "PC",
    "Audience",
    "Award",
    "BondNote",
    "Campaign",
    "CarriedTry",
    "Character",
    "Companion",
    "Contact",
    "CopiedXP",
    "DayClock",
    "Entry",
    "Fate",
    "GameRow",
    "HonorClaim",
    "HonorCode",
    "HonorLedger",
    "HonorPost",
    "Interaction",
    "Invitation",
    "Journaled",
    "Leadership",
    "Lesson",
    "Line",
    "Member",
    "MilestoneClock",
    "NPCTie",
    "PairRow",
    "Part",
    "Pick",
    "PlotHook",
    "Portrait",
    "Proposal",
    "RankScript",
    "Relationship",
    "Reply",
    "Request",
    "RequestKind",
    "Role",
    "SessionClock",
    "Share",
    "SheetChange",
    "ShortRest",
    "Spend",
    "Status",
    "Task",
    "Token",
    "Topic",
    "Touch",
    "Track",
    "Trouble",
    "TrustLoss",
    "User",
    "Volume",
    "Webhook",
]
