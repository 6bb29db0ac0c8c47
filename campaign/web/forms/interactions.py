from campaign.web.forms import play
from campaign.web.forms.fields import Prose, Tick

INTERACTION = {"text": Prose(), "profound": Tick(), "then_raise": Tick()}
COUNT = {"profound": Tick(), "reply": Prose(), **play.DIE}
