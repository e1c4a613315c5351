"""Every open elimination match has a secret selection, without anyone asking for it."""

from django.utils import timezone

from events.models import Ending, Game
from ratings.models import Challenge, Elimination, League


def keep_in_step(league: League, elimination: Elimination) -> dict[int, Challenge]:
    """Open and end selections to fit the bracket's open matches. Returns them by the match's key."""
    unmatched = {
        frozenset([each.challenger_id, each.opponent_id]): each for each in elimination.challenges.open()
    }
    selections = {}
    for match in elimination.stage.games.filter(status=Game.Status.SCHEDULED):
        sides = {"challenger_id": match.first_id, "opponent_id": match.second_id}
        selection = unmatched.pop(frozenset(filter(None, sides.values())), None)
        selections[match.pk] = selection or league.challenges.create(elimination=elimination, **sides)
    for selection in unmatched.values():
        _end(selection, elimination)
    return selections


def _end(selection: Challenge, elimination: Elimination) -> None:
    """Its match was settled by a game that the judge added or imported, or else will not be played."""
    played = elimination.stage.games.filter(status=Game.Status.COUNTED, ending=Ending.PLAYED)
    selection.game = played.of(selection.challenger).of(selection.opponent).first()
    selection.called_off_at = None if selection.game else timezone.now()
    selection.save(update_fields=["game", "called_off_at"])
    selection.sealed.all().delete()
