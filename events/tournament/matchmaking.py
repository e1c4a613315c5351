"""Reads a stage for the rules in `events.pairing`, which say who plays whom. Nothing here writes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import ceil, inf

from django.db.models import Q, QuerySet

from events.models import Ending, Entry, Game, Outcome, Stage
from events.names import name_key
from events.pairing.costs import Contender, Pair
from events.pairing.round_robin import cycle_length, pair_round_robin
from events.pairing.swiss import Match, SwissRound, pair_swiss
from events.pairing.tables import assign_tables
from events.standings.tables import pairing_order
from events.tournament.entries import draw_order, in_stage, present
from events.tournament.knockouts import knockout_matches, opening_seeds
from events.tournament.progress import next_round_number, published_rounds, standing_games


def rounds_played(stage: Stage) -> int:
    return published_rounds(stage.event).filter(stage=stage).count()


def is_over(stage: Stage) -> bool:
    """Whether the stage has no further round to pair. Ask once its results are all in."""
    played = rounds_played(stage)
    if stage.planned_rounds is not None and played >= stage.planned_rounds:
        return True
    if not played or stage.pairing not in (Stage.Pairing.KNOCKOUT, Stage.Pairing.ROUND_ROBIN):
        return False
    number = next_round_number(stage.event)
    if stage.pairing == Stage.Pairing.KNOCKOUT:
        return not knockout_matches(stage, number)
    return not round_robin_matches(stage, number, ignore_absences=True)


def due_to_play(stage: Stage, number: int) -> set[int]:
    """Whom the next round of a knockout or a round robin would seat if it were paired now."""
    if stage.pairing == Stage.Pairing.ROUND_ROBIN:
        return {player for game in round_robin_matches(stage, number) for player in game}
    if number == 1:
        return {entry.pk for entry in opening_seeds(stage, number)}
    return {player for match in knockout_matches(stage, number) for player in match if player}


def history(stage: Stage) -> tuple[dict[int, list[int]], Counter[int]]:
    """By entry: the opponents so far, and the count of byes and wins by no-show."""
    opponents: dict[int, list[int]] = defaultdict(list)
    byes: Counter[int] = Counter()
    for first, second, ending, outcome in standing_games(stage).values_list(
        "first", "second", "ending", "outcome"
    ):
        if second is None:
            byes[first] += 1
            continue
        opponents[first].append(second)
        opponents[second].append(first)
        if ending == Ending.NO_SHOW:
            byes[first if outcome == Outcome.WIN else second] += 1
    return opponents, byes


def club_key(entry: Entry) -> str:
    """Equal for club-mates, in any case and spacing; empty without a club."""
    return name_key(entry.club).replace(" ", "")


def swiss_round(stage: Stage, number: int, fixed: Sequence[Match]) -> SwissRound:
    played = rounds_played(stage)
    opponents, byes = history(stage)
    playing = _evened_up(present(stage, number), fixed)
    rows = [row for row in pairing_order(stage) if row.entry.pk in playing]
    if seeds := dict(stage.seeds.values_list("entry", "number")):
        rows.sort(key=lambda row: (row.rank, seeds.get(row.entry.pk, inf)))
    field = [
        Contender(
            row.entry.pk,
            row.wins if stage.pair_by_wins else row.points,
            opponents[row.entry.pk],
            byes[row.entry.pk],
            club_key(row.entry) if played < stage.protected_rounds else "",
        )
        for row in rows
    ]
    rounds_after = stage.planned_rounds - played - 1 if stage.planned_rounds else 0
    return pair_swiss(
        field, fixed=fixed, rounds_after=rounds_after, halves=stage.opens_with_halves and not played
    )


def _evened_up(entries: QuerySet[Entry], fixed: Sequence[Match]) -> set[int]:
    """Without the spare players, but for one if that saves a bye."""
    seated = {player for match in fixed for player in match if player}
    others = set(entries.filter(is_spare=False).values_list("pk", flat=True)) - seated
    spares = [one.pk for one in sorted(entries.filter(is_spare=True), key=draw_order) if one.pk not in seated]
    return {*seated, *others, *spares[: len(others) % 2]}


def round_robin_matches(stage: Stage, number: int, *, ignore_absences: bool = False) -> list[Pair]:
    games = standing_games(stage).exclude(second=None).order_by("round__number")
    played = list(games.values_list("first", "second"))
    # Whoever has played still owes their games, even while a roll call has them missing.
    has_come = Q(checked_in=True) | Q(pk__in={player for game in played for player in game})
    taking_part = in_stage(stage, number).filter(has_come, is_spare=False)
    here = taking_part if ignore_absences else present(stage, number).filter(is_spare=False)
    scheduled = {*taking_part.values_list("pk", flat=True), *(player for game in played for player in game)}
    players = [
        entry.pk for entry in sorted(stage.event.entries.all(), key=draw_order) if entry.pk in scheduled
    ]
    cycles = max(stage.cycles, ceil((stage.planned_rounds or 0) / cycle_length(len(players))))
    available = set(here.values_list("pk", flat=True))
    return pair_round_robin(
        players, rounds_played(stage) + 1, available=available, played=played, cycles=cycles
    )


def tables_had(games: QuerySet[Game]) -> dict[int, set[int]]:
    had: dict[int, set[int]] = defaultdict(set)
    for first, second, table in games.values_list("first", "second", "table"):
        if table:
            had[first].add(table)
            had[second].add(table)
    return had


def tables_for(stage: Stage, games: Sequence[Pair]) -> list[int]:
    event = stage.event
    earlier = Game.objects.filter(stage__event=event).published()
    fixed = event.entries.filter(fixed_table__gt=0).values_list("pk", "fixed_table")
    return assign_tables(
        games,
        fixed={entry: table for entry, table in fixed if table},
        had={} if stage.pairing == Stage.Pairing.KNOCKOUT else tables_had(earlier),
        out_of_use=set(event.tables.filter(in_use=False).values_list("number", flat=True)),
    )
