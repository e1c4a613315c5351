"""How open claims bear on a report and on seeding, so that one game never counts twice."""

from django.utils import timezone

from events.models import Game, Notice
from events.notices import Note, notify, organisers_of
from events.writes import Write
from ratings.games import Facts
from ratings.models import Claim, League, Quarter
from ratings.models.claim import ClaimQuerySet
from ratings.rules.ledger import Kind
from scoring.refusal import Refusal


class IsThisThatGame(Refusal):
    """A question rather than a refusal: ask it, and report again with `claim_id=` or `another=True`."""

    def __init__(self, claim: Claim) -> None:
        super().__init__(
            f"{claim.winner} has noted a win over you that ended on {claim.played}. Is this that game?"
        )


def claims_like(league: League, facts: Facts) -> ClaimQuerySet:
    """The open claims that a game with these facts might be."""
    claims = league.claims.open().with_players().filter(is_elimination=facts.kind == Kind.ELIMINATION)
    return claims.filter(winner__player=facts.winner, loser__player=facts.loser)


def claim_behind(league: League, facts: Facts, named: int | None, *, another: bool) -> Claim | None:
    """The claim that a loser's report settles. An elimination match is unique, so needs no asking."""
    claims = claims_like(league, facts)
    if named:
        if claim := claims.filter(pk=named).first():
            return claim
        raise Refusal("That claim is no longer open, so nothing was reported. Look at how it ended.")
    claim = claims.first()
    if claim is None or claim.is_elimination:
        return claim
    if not another:
        raise IsThisThatGame(claim)
    return None


def facts_claimed(claim: Claim) -> Facts:
    return Facts(claim.winner.player, claim.loser.player, claim.played_at, claim.kind)


def close(write: Write, claim: Claim, end: Claim.End, game: Game | None = None) -> None:
    claim.closed_at, claim.end, claim.game = timezone.now(), end, game
    claim.save()
    write.log(f"Closed a claim: {claim}", game=game, after=end.label)
    if claim.at_desk_at and end in (Claim.End.REPORTED, Claim.End.WITHDRAWN):
        tell_judges(claim, "a claim needs no ruling after all", f"{claim}. {end.label}.")


def tell_judges(claim: Claim, news: str, body: str) -> None:
    subject, path = f"{claim.league}: {news}", claim.get_absolute_url()
    notify(
        Notice.Kind.DESK, [Note(judge, subject, body, path) for judge in organisers_of(claim.league.event)]
    )


def holding_up(quarter: Quarter) -> ClaimQuerySet:
    """The claims at the desk whose games were played in the quarter."""
    claims = quarter.league.claims.at_desk().with_players()
    return claims.filter(played_at__gte=quarter.starts_at, played_at__lt=quarter.ends_at)


def refuse_while_at_desk(quarter: Quarter) -> None:
    if claims := holding_up(quarter):
        listed = "; ".join(f"{claim} on {claim.played}" for claim in claims)
        raise Refusal(
            f"{quarter.league} has a claim from {quarter} at the judge's desk, which could change the seeds: "
            f"{listed}. Rule on it first, or seed all the same: at the desk, or with --force."
        )
