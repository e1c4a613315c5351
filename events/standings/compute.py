"""Feeding a stage to `scoring`, which ranks it and stores its table.

The table depends on the stage's entries as well as its games, so a check-in, a disqualification or an
adjustment must be told to the `Write` too.
"""

from collections.abc import Iterable

from events.formats.registry import format_of
from events.models import Entry, Stage
from events.standings.reading import read_entrants, read_field, read_games
from scoring.refusal import Refusal
from scoring.rules.field import Field
from scoring.rules.game import CountedGame
from scoring.rules.ranking import Ranking, rank
from scoring.rules.results import asked_for, number_faults, without_ranges
from scoring.rules.system import System
from scoring.storing import store_table


def store_standings(stage: Stage) -> None:
    field = read_field(stage)
    stored = store_table(stage.standings_id, field, _places(stage, field))
    if stored != stage.standings_id:
        stage.standings_id = stored
        stage.save(update_fields=["standings"])


def stored_ranking(stage: Stage) -> Ranking:
    # Through the stage's row, since the object in hand may be older than its first table.
    stored: Ranking | None = Stage.objects.values_list("standings__lines", flat=True).get(pk=stage.pk)
    return stored or rank_stage(stage)


def rank_stage(stage: Stage, *, after_round: int | None = None, system: System | None = None) -> Ranking:
    """Computed afresh from the games, under the stage's own system unless another is given."""
    if system is None:
        return rank_field(stage, read_field(stage, after_round=after_round), after_round)
    games = read_games(stage, after_round, as_reported=True)
    check_scores_fit(system, games, ranges=not stage.holds_matches)
    entrants = read_entrants(stage, games, after_round=after_round)
    return rank_field(
        stage, Field(system, entrants, games, knockout=format_of(stage).is_knockout), after_round
    )


def rank_field(stage: Stage, field: Field, after_round: int | None = None) -> Ranking:
    return rank(field, places=_places(stage, field, after_round))


def check_scores_fit(system: System, games: Iterable[CountedGame], *, ranges: bool = True) -> None:
    """Refuse a system that cannot score these games. Numbers that it does not ask for are ignored."""
    judge = system if ranges else without_ranges(system)
    # Equal results are read as one object.
    for game in {id(game.result): game for game in games if game.was_played}.values():
        for fault in number_faults(judge, asked_for(system, game.result)):
            entries = Entry.objects.filter(pk__in=[game.player, game.opponent]).select_related("player")
            where = " v ".join(map(str, entries.order_by("player__key")))
            where += f" in round {game.round}" if game.round else ""
            cause = f"{fault.message} Choose a system with a wider range."
            if not game.result.has_scores:
                cause = "The game has no scores. Choose a system that asks only who won."
            raise Refusal(f"{system.name} cannot score {where}. {cause}")


def _places(stage: Stage, field: Field, after_round: int | None = None) -> dict[int, int] | None:
    if not field.knockout:
        return None
    placed = [key for key, tally in field.tallies.items() if tally.entrant.placed]
    return format_of(stage).places(stage, placed, after_round)
