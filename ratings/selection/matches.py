"""Every open elimination match has a secret selection, without anyone asking for it."""

from django.utils import timezone

from events.models import Game
from ratings.models import Challenge, Elimination, League, SealedChoice


def keep_in_step(league: League, elimination: Elimination) -> dict[int, Challenge]:
    """Open and call off selections to fit the bracket's open matches. Returns them by the match's key."""
    unmatched = {
        frozenset([each.challenger_id, each.opponent_id]): each for each in elimination.challenges.open()
    }
    selections = {}
    for match in elimination.stage.games.filter(status=Game.Status.SCHEDULED):
        sides = {"challenger_id": match.first_id, "opponent_id": match.second_id}
        selection = unmatched.pop(frozenset(filter(None, sides.values())), None)
        selections[match.pk] = selection or league.challenges.create(elimination=elimination, **sides)
    if stale := [each.pk for each in unmatched.values()]:
        Challenge.objects.filter(pk__in=stale).update(called_off_at=timezone.now())
        SealedChoice.objects.filter(challenge__in=stale).delete()
    return selections
