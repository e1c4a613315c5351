"""Where a challenge stands, told without reading what is sealed."""

from django.db.models import Prefetch

from events.models import Entry
from ratings.models import Challenge, SealedChoice
from ratings.models.challenge import ChallengeQuerySet


def why_over(challenge: Challenge) -> str:
    """Why nothing more can be done in a challenge, or "" while it is open."""
    if challenge.game_id:
        return "This challenge's game has been reported."
    if challenge.called_off_at and challenge.elimination_id:
        return "This elimination match is no longer open."
    if challenge.called_off_at:
        return "This challenge was called off. Send a new one to choose again."
    if expired_at := challenge.expired_at:
        day = f"{expired_at.astimezone(challenge.league.event.zone):%Y-%m-%d %H:%M}"
        return f"This challenge expired on {day}. Send a new one to choose again."
    return ""


def awaited(challenge: Challenge) -> list[Entry]:
    """Who has a ship to choose or, after the reveal, a package to pick."""
    done = {sealed.entry_id for sealed in challenge.sealed.all()}
    done |= {choice.entry_id for choice in challenge.choices.all() if not choice.needs_pick}
    return [entry for entry in challenge.sides if entry.pk not in done]


def with_progress(challenges: ChallengeQuerySet) -> ChallengeQuerySet:
    """So that `awaited` needs no further query."""
    who_only = Prefetch("sealed", SealedChoice.objects.only("challenge", "entry"))
    return challenges.with_players().prefetch_related(who_only, "choices")
