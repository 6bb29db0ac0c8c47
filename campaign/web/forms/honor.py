from campaign.web.forms.fields import ChallengeRating, Number, Words
from campaign.web.forms.play import REASON
from rules import honor

POINTS = Number(-honor.MOST, honor.MOST, required=False)
SCORE = Number(0, honor.MOST, required=False)

ADJUSTMENT = {"points": POINTS, "score": SCORE, **REASON}
TERMS = {"code": Words(asking="Choose a code."), "institution": Words(), "cr": ChallengeRating()}
