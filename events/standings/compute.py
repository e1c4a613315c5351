"""Ranking a stage, and storing the result for pages to read.

The table depends on the stage's entries as well as its games, so a check-in, a disqualification or an
adjustment must be told to the `Write` too.
"""

from collections.abc import Iterable

from django.db.models import F

from events.formats.registry import format_of
from events.models import Entry, Stage
from events.standings.reading import is_knockout, read_entrants, read_field, read_games
from scoring.models import Standings
from scoring.refusal import Refusal
from scoring.rules.field import Field, Game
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
    placed = [key for key, tally in field.tallies.items() if tally.entrant.placed]
    latest = max((game.round or 0 for game in field.games), default=0)
    places = format_of(stage).places(stage, placed, after_round=latest) or {}
    ranking = rank(field, {key: -places.get(key, 0) for key in field.tallies})
    ranking["ranks"] = sorted(places.values())  # Where nobody won, they start at 2.
    return ranking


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
