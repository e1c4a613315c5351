"""Ranking a stage, and storing the result for pages to read.

The table depends on the stage's entries as well as its games, so a check-in, a disqualification or an
adjustment must be told to the `Write` too.
"""

from collections.abc import Iterable

from django.db.models import F

from events.models import Entry, Stage
from events.standings.reading import is_knockout, read_entrants, read_field, read_games
from scoring.models import Standings
from scoring.refusal import Refusal
from scoring.rules.field import Field, Game
from scoring.rules.placings import knockout_progress
from scoring.rules.ranking import Ranking, rank
from scoring.rules.results import Facts, number_faults
from scoring.rules.system import System


def store_standings(stage: Stage) -> None:
    ranking = rank_stage(stage)
    if not Standings.objects.filter(pk=stage.standings_id or 0).update(
        lines=ranking, revision=F("revision") + 1
    ):
        stage.standings = Standings.objects.create(lines=ranking, revision=1)
        stage.save(update_fields=["standings"])


def stored_ranking(stage: Stage) -> Ranking:
    # Through the stage's row, since the object in hand may be older than its first table.
    stored: Ranking | None = Stage.objects.values_list("standings__lines", flat=True).get(pk=stage.pk)
    return stored or rank_stage(stage)


def rank_stage(stage: Stage, *, after_round: int | None = None, system: System | None = None) -> Ranking:
    """Computed afresh from the games, under the stage's own system unless another is given."""
    if system is None:
        return rank_field(stage, read_field(stage, after_round=after_round))
    games = read_games(stage, after_round)
    check_scores_fit(system, games)
    entrants = read_entrants(stage, games, after_round=after_round)
    return rank_field(stage, Field(system, entrants, games, knockout=is_knockout(stage)))


def rank_field(stage: Stage, field: Field) -> Ranking:
    if not field.knockout:
        return rank(field)
    return rank(field, knockout_progress(field, _gone(stage, field)))


def _gone(stage: Stage, field: Field) -> set[int]:
    """Who is no longer in a knockout: replaced, dropped, or without a seat in its latest round."""
    rounds = {game.round or 0 for game in field.games}
    latest = max(rounds, default=0)
    gone = set(stage.seeds.filter(withdrawn=True).values_list("entry_id", flat=True))
    gone.update(
        Entry.objects.filter(event=stage.event_id, dropped_after__lte=latest).values_list("pk", flat=True)
    )
    if len(rounds) > 1:  # An imported first round may have no rows for its byes.
        seats = stage.games.filter(round__number=latest).exclude(status="void").values_list("first", "second")
        gone |= field.tallies.keys() - {key for game in seats for key in game}
    return gone


def check_scores_fit(system: System, games: Iterable[Game]) -> None:
    """Refuse a system whose ranges these games break. Numbers that it does not ask for are ignored."""
    asked = system.extras
    for game in games:
        if not game.was_played:
            continue
        sides = game.extras, game.opponent_extras
        mine, theirs = ({name: side[name] for name in asked if name in side} for side in sides)
        facts = Facts(game.score, game.opponent_score, game.outcome, game.ending, mine, theirs)
        for fault in number_faults(system, facts):
            players = Entry.objects.filter(pk__in=game[:2]).select_related("player").order_by("player__key")
            where = " v ".join(map(str, players)) + (f" in round {game.round}" if game.round else "")
            raise Refusal(
                f"{system.name} cannot score {where}. {fault.message} Choose a system with a wider range."
            )
