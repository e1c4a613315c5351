"""What leagues and seasons have to say when a player is renamed or merged."""

from django.dispatch import receiver

from events.accounts.identity import changing_player
from events.accounts.merging import merging_players
from events.models import Player, User
from ratings.models import Claim, Placing, Season
from scoring.refusal import Refusal


@receiver(changing_player)
def refuse_in_anothers_season(player: Player, name: str, by: User, **_: object) -> None:
    placed = Placing.objects.filter(player=player).exclude(event__season__in=Season.objects.run_by(by))
    if placing := placed.first():
        raise Refusal(
            f"{name} is also ranked in {placing.event.season}, which is not yours. Ask the site's owner."
        )


@receiver(merging_players)
def refuse_two_who_were_placed_together(kept: Player, duplicate: Player, **_: object) -> None:
    if placing := Placing.objects.filter(player=kept, event__placings__player=duplicate).first():
        raise Refusal(
            f"{kept.name} and {duplicate.name} both have a place in {placing.event}, so they are two people."
        )


@receiver(merging_players)
def refuse_two_with_a_claim_between_them(kept: Player, duplicate: Player, **_: object) -> None:
    both = [kept, duplicate]
    if Claim.objects.open().filter(winner__player__in=both, loser__player__in=both).exists():
        raise Refusal(f"There is an open claim between {kept.name} and {duplicate.name}. Settle it first.")
