"""A coach has no entry, so what guards an event's players must be told of them."""

from django.dispatch import receiver

from events.accounts.identity import changing_player
from events.models import Event, Player, User
from scoring.refusal import Refusal


@receiver(changing_player)
def guard_coach(player: Player, name: str, by: User, **_: object) -> None:
    hosted = Event.objects.filter(match__teams__coaches__player=player).exclude(organisers=None)
    if hosted.exclude(organisers=by).exists():
        raise Refusal(f"{name} also coaches in a Reindeer match that is not yours. Ask the site's owner.")
