"""The write boundary. Every game write passes through it, and gains a record, exactly-once and undo."""

from campaign.journal.boundary import ACTIONS, Act, action, gm_action, locked, writing
from campaign.journal.change import Change
from campaign.journal.merge import Basis, Clash, revise

__all__ = ["ACTIONS", "Act", "Basis", "Change", "Clash", "action", "gm_action", "locked", "revise", "writing"]
