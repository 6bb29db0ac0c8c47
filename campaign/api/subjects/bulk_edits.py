from campaign.actions import bulk_edits
from campaign.api import values as v
from campaign.api.bodies import Body
from campaign.api.routing import write


@write("/npc-edits", bulk_edits.edit_npcs)
class EditNPCs(Body):
    npc_ids: v.Ids
    edit: bulk_edits.Edit
    tags: v.Tags = []
