from django import forms

from ratings.fields import LeagueForm, MomentField, PlayerField, text_field


class ClaimForm(LeagueForm):
    opponent = PlayerField(label="Who lost")
    played_at = MomentField(label="When the game ended")
    is_elimination = forms.BooleanField(label="It was our elimination match", required=False)
    note = text_field("Anything worth noting", "Your opponent and the judge can read it.", required=False)


class ObjectionForm(forms.Form):
    objection = text_field("What is wrong", "Your opponent and the judge can read it.")


class ComplaintForm(forms.Form):
    steps = text_field(
        "The steps that you have taken", "How you tried to reach your opponent, and any answer."
    )
