"""When a correction unsettles a bracket or a title. What has begun is flagged, and the judge decides."""

from django.db.models import F, QuerySet
from django.urls import reverse

from events.models import Ending, Entry, Game, Notice, User
from events.notices import Note, notify, organisers_of
from events.writes import Write, writing
from ratings import titles
from ratings.bracket import Bracket, advance, bracket_of, entry_ids, take_out
from ratings.elimination import field_of, names, place_field
from ratings.models import Elimination, League, Title
from scoring.refusal import Refusal


def flagged(league: League) -> QuerySet[Elimination]:
    eliminations = Elimination.objects.filter(quarter__league=league).select_related("stage")
    return eliminations.exclude(concern="").exclude(concern=F("accepted_concern"))


def review(write: Write, league: League, elimination: Elimination) -> None:
    """Seed a bracket again if its field is wrong and it has not begun. Otherwise note what is wrong."""
    bracket, field = bracket_of(elimination), field_of(elimination.quarter)
    title = Title.objects.filter(elimination=elimination).first()
    if field != _seeded_field(elimination, bracket) and not bracket.has_begun and not title:
        _seed_again(write, league, elimination, field)
        return
    concern = " ".join(_concerns(elimination, bracket, field, title))
    if concern == elimination.concern:
        return
    elimination.concern = concern
    elimination.save(update_fields=["concern"])
    if elimination.is_flagged:
        write.log(f"Flagged the {elimination}", after=concern)
        subject, path = (
            f"{league}: the {elimination} needs your decision",
            reverse("judge:desk", args=[write.event.slug]),
        )
        notify(
            Notice.Kind.DESK, [Note(judge, subject, concern, path) for judge in organisers_of(write.event)]
        )


def reword(elimination: Elimination) -> None:
    """Put a concern in the players' present names. What the judge let stand is no new concern for that."""
    title = Title.objects.filter(elimination=elimination).first()
    concern = " ".join(_concerns(elimination, bracket_of(elimination), field_of(elimination.quarter), title))
    if not elimination.is_flagged:
        elimination.accepted_concern = concern
    elimination.concern = concern
    elimination.save(update_fields=["concern", "accepted_concern"])


def let_stand(elimination: Elimination, *, by: User | None = None, reason: str = "") -> None:
    """Keep a flagged bracket and its title as they are."""
    with writing(elimination.stage.event, by=by, reason=reason) as write:
        elimination = _flagged_now(elimination)
        elimination.accepted_concern = elimination.concern
        elimination.save(update_fields=["accepted_concern"])
        write.log(f"Let the {elimination} stand", before=elimination.concern)


def put_right(elimination: Elimination, *, by: User | None = None, reason: str = "") -> None:
    """Make a flagged bracket and its title follow the corrected games, redrawing as little as possible.

    Games from the rounds that are redrawn were really played, so they still count for ratings.
    """
    league = elimination.quarter.league
    with writing(league.event, by=by, reason=reason) as write:
        elimination = _flagged_now(elimination)
        write.log(f"Put the {elimination} right", before=elimination.concern)
        write.stage_changed(elimination.stage)
        bracket, field = bracket_of(elimination), field_of(elimination.quarter)
        Title.objects.filter(elimination=elimination).delete()
        elimination.concern = elimination.accepted_concern = ""
        elimination.save(update_fields=["concern", "accepted_concern"])
        if field != _seeded_field(elimination, bracket):
            _seed_again(write, league, elimination, field)
            return
        if number := bracket.first_unsound_round():
            _clear_rounds(league, elimination, number)
            _drop_needless_replacements(elimination)
        advance(write, league, elimination)


def _flagged_now(elimination: Elimination) -> Elimination:
    current = Elimination.objects.filter(pk=elimination.pk).first()
    if current is None or not current.is_flagged:
        raise Refusal(f"The {elimination} is not flagged, so there is nothing to decide.")
    return current


def _seeded_field(elimination: Elimination, bracket: Bracket) -> list[Entry]:
    return [seed.entry for seed in bracket.seeds if seed.number <= elimination.field_size]


def _concerns(
    elimination: Elimination, bracket: Bracket, field: list[Entry], title: Title | None
) -> list[str]:
    concerns = []
    if field != (seeded := _seeded_field(elimination, bracket)):
        now = f"the standings now give {names(field)}" if field else "too few players are now eligible"
        concerns.append(f"It was seeded {names(seeded)}, but {now}.")
    if number := bracket.first_unsound_round():
        concerns.append(f"Round {number} no longer follows from the results of round {number - 1}.")
    if title:
        holder = title.entry.player.name
        if bracket.champion != title.entry:
            concerns.append(f"{holder} is {title.name}, but is no longer the winner of the final.")
        elif (due := titles.honour_due(elimination, title.entry)).high != title.is_high:
            concerns.append(f"{holder} is {title.name}, but the quarter's games now make that {due.name}.")
    return concerns


def _seed_again(write: Write, league: League, elimination: Elimination, field: list[Entry]) -> None:
    _clear_rounds(league, elimination, 1)
    elimination.stage.seeds.all().delete()
    if field:
        elimination.concern = ""
        place_field(write, league, elimination, field)
    else:
        write.log(f"Cancelled the {elimination}: too few players are eligible")
        elimination.stage.delete()


def _clear_rounds(league: League, elimination: Elimination, first: int) -> None:
    rounds = elimination.stage.rounds.filter(number__gte=first)
    for game in Game.objects.filter(round__in=rounds, ending=Ending.PLAYED).exclude(reported_at=None):
        take_out(league, game)
        game.save()
    rounds.delete()


def _drop_needless_replacements(elimination: Elimination) -> None:
    """Undo the replacements made in rounds that are gone: the player replaced may no longer be through."""
    rounds, seeds = bracket_of(elimination).rounds, elimination.stage.seeds
    appeared = entry_ids([game for games in rounds for game in games])
    seeds.filter(withdrawn=False).exclude(entry__in=appeared).delete()
    seeds.filter(entry__in=entry_ids(rounds[-1])).update(withdrawn=False)
