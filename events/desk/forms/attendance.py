"""Forms for players who come, go and come back."""

from typing import Any

from django import forms
from django.db.models import Q

from events.desk import attendance
from events.desk.forms.base import (
    Action,
    player_field,
    points_field,
    radio_field,
    round_field,
    told,
)
from events.models import Event, Game, Stage
from events.players import player_named
from events.tournament.cut import next_in_line
from events.tournament.entries import enter_player, still_in
from events.tournament.progress import current_stage, next_round_number
from events.writes import Write
from scoring.refusal import Refusal

_OPEN_GAME = {
    "reseat": "Their opponent meets the player with the bye or a spare player, or else gets a bye",
    "forfeit": "Their opponent wins by no-show",
}


def _joining_field(event: Event) -> forms.Field:
    choices = {"next": f"From round {next_round_number(event)}"}
    playing = attendance.round_in_play(event)
    if playing and playing.stage.pairing == Stage.Pairing.SWISS:
        bye = playing.games.filter(second=None, is_fixed=False, status=Game.Status.COUNTED).first()
        how = (
            f"against {bye.first}, who has the bye"
            if bye
            else "with a bye, unless a spare player evens it up"
        )
        choices = {"now": f"Now, in round {playing.number}, {how}", **choices}
    return radio_field("Plays", choices)


def _open_game_choices(event: Event) -> dict[str, str]:
    playing = attendance.round_in_play(event)
    if playing is None:
        return {}
    return _OPEN_GAME if playing.stage.pairing == Stage.Pairing.SWISS else {"forfeit": _OPEN_GAME["forfeit"]}


class LateArrival(Action):
    title = "A late arrival"
    intro = "Nobody else's game changes. A round missed is no game at all, but you can give points for it."
    submit = "Let them in"

    def questions(self) -> dict[str, forms.Field]:
        staying = self.event.entries.filter(dropped_after=None, disqualified=False)
        played = Game.objects.filter(stage__event=self.event).published()
        unplayed = staying.exclude(pk__in=played.values("first")).exclude(
            pk__in=played.exclude(second=None).values("second")
        )
        return {
            "player": player_field(unplayed, "A player on the list", required=False),
            "name": forms.CharField(label="Or a new player's name", max_length=100, required=False),
            "when": _joining_field(self.event),
            "points": points_field("Points for the rounds missed", required=False),
        }

    def clean(self) -> dict[str, Any]:
        if bool(self.cleaned_data.get("player")) == bool(self.cleaned_data.get("name")):
            raise forms.ValidationError("Either choose a player from the list or type a new name.")
        return self.cleaned_data

    def apply(self, write: Write) -> str:
        typed = self.cleaned_data
        if not (entry := typed["player"]):
            player = player_named(typed["name"])
            entry = write.event.entries.filter(player=player).first() or enter_player(write, player)
        game = attendance.arrive(write, entry, now=typed["when"] == "now", points=typed["points"])
        return told(f"{entry} is in.", [game])


class Drop(Action):
    title = "A drop"
    intro = "The player stays in the standings, and their games still count for their opponents."
    submit = "Drop the player"

    def questions(self) -> dict[str, forms.Field]:
        # With those who dropped themselves after this round, and may then not turn up for it.
        fields = {"player": player_field(still_in(self.event, max(1, next_round_number(self.event) - 1)))}
        if choices := _open_game_choices(self.event):
            now = {key: f"Now. {words}" for key, words in choices.items()}
            fields["when"] = radio_field("Leaves", {"after": "After this round's game", **now})
        return fields

    def apply(self, write: Write) -> str:
        entry, when = self.cleaned_data["player"], self.cleaned_data.get("when", "after")
        game = attendance.drop(write, entry, now=when != "after", forfeit=when == "forfeit")
        return told(f"{entry} has dropped.", [game])


class Return(Action):
    title = "A return"
    intro = "This undoes a drop, a disqualification or a plan to sit out. The rounds missed stay missed."
    submit = "Bring them back"

    def questions(self) -> dict[str, forms.Field]:
        away = Q(dropped_after__isnull=False) | Q(disqualified=True)
        away |= Q(absences__round_number__gte=next_round_number(self.event) - 1)
        return {
            "player": player_field(self.event.entries.filter(away).distinct()),
            "when": _joining_field(self.event),
        }

    def apply(self, write: Write) -> str:
        entry = self.cleaned_data["player"]
        return told(
            f"{entry} is back.", [attendance.come_back(write, entry, now=self.cleaned_data["when"] == "now")]
        )


class SitOut(Action):
    title = "A round sat out"
    intro = "The player earns nothing for that round, and is paired again after it."
    submit = "Sit them out"

    def questions(self) -> dict[str, forms.Field]:
        upcoming = next_round_number(self.event)
        return {
            "player": player_field(still_in(self.event, upcoming)),
            "round": round_field(upcoming),
        }

    def apply(self, write: Write) -> str:
        entry, number = self.cleaned_data["player"], self.cleaned_data["round"]
        return told(f"{entry} sits out round {number}.", [attendance.sit_out(write, entry, number)])


class Disqualification(Action):
    title = "A disqualification"
    intro = "The player takes no place or prize. Their games still count for their opponents."
    submit = "Disqualify the player"

    def questions(self) -> dict[str, forms.Field]:
        fields = {"player": player_field(self.event.entries.filter(disqualified=False, waiting=False))}
        if choices := _open_game_choices(self.event):
            fields["open_game"] = radio_field(
                "If their game has no result yet", dict(reversed(choices.items()))
            )
        return fields

    def apply(self, write: Write) -> str:
        entry, forfeit = self.cleaned_data["player"], self.cleaned_data.get("open_game") != "reseat"
        return told(f"{entry} is disqualified.", [attendance.disqualify(write, entry, forfeit=forfeit)])


class QualifierLeaves(Action):
    title = "A qualifier leaves"
    intro = "Before pairing, the others move up a seed. After it, the newcomer takes the empty seat."
    submit = "Bring in the next player"

    def questions(self) -> dict[str, forms.Field]:
        stage = current_stage(self.event)
        if stage.number == 1:
            raise Refusal("No cut has been made yet. Drop the player, and the cut will pass over them.")
        waiting = next_in_line(stage)
        news = f"{waiting} is next in line." if waiting else "Nobody is left to come in."
        qualifiers = self.event.entries.filter(seeds__stage=stage, seeds__withdrawn=False)
        return {"player": player_field(qualifiers, "Who leaves", help_text=news)}

    def apply(self, write: Write) -> str:
        entry = self.cleaned_data["player"]
        return f"{attendance.leave_cut(write, entry)} comes in for {entry}."
