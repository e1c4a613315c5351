from django import forms

from events.limits import LONGEST_NOTE
from events.names import LONGEST_NAME
from ratings.fields import LeagueForm, MomentField, PlayerField, text_field


class ClaimForm(LeagueForm):
    opponent = PlayerField(label="Who lost")
    played_at = MomentField(label="When the game ended")
    is_elimination = forms.BooleanField(label="It was our elimination match", required=False)
    note = text_field("Anything worth noting", "Your opponent and the judge can read it.", required=False)


class ObjectionForm(forms.Form):
    objection = text_field("What is wrong", "Your opponent and the judge can read it.")


class GameObjectionForm(forms.Form):
    # It is stored after the objector's name.
    objection = text_field(
        "What is wrong", "Your opponent and the judge can read it.", longest=LONGEST_NOTE - LONGEST_NAME - 2
    )


class SameGameForm(forms.Form):
    game = forms.IntegerField()


class ComplaintForm(forms.Form):
    steps = text_field(
        "The steps that you have taken", "How you tried to reach your opponent, and any answer."
    )
