"""A league's tables with their players, for pages, sheets and the API. Equal ranks are listed by name.

Get the quarter from `closing.quarter_numbered`, which closes those that have ended.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q, QuerySet

from events.models import Player
from ratings import closing, stored
from ratings.models import League, LedgerLine, Quarter
from ratings.rules import ladder as ladder_rules
from ratings.rules import needs
from ratings.rules.elimination import is_eligible
from ratings.rules.quarters import quarter_name


class StandingRow(NamedTuple):
    rank: int
    player: Player
    points: int
    games: int
    wins: int
    losses: int
    games_needed: int  # For the elimination round.
    eligible: bool


class LadderRow(NamedTuple):
    rank: int
    player: Player
    rating: int
    wins: int
    losses: int
    change: int
    active: bool


class UnratedRow(NamedTuple):
    player: Player
    games: int
    needed: int
    rated_at_rollover: bool


class HistoryRow(NamedTuple):
    quarter: int
    rating: int
    change: int  # The rating points that the next rollover adds, or added.

    @property
    def name(self) -> str:
        return quarter_name(self.quarter)


class HeadToHead(NamedTuple):
    opponent: Player
    wins: int
    losses: int


def players_of(league: League) -> dict[int, Player]:
    return {player.pk: player for player in Player.objects.filter(entries__event_id=league.event_id)}


def standings(quarter: Quarter) -> list[StandingRow]:
    players, settings = players_of(quarter.league), quarter.settings
    rows = [
        StandingRow(
            line.rank,
            players[line.player],
            line.points,
            line.games,
            line.wins,
            line.losses,
            needs.games_to_elimination(line.games, settings),
            is_eligible(line, settings),
        )
        for line in stored.standings_of(quarter)
    ]
    return sorted(rows, key=lambda row: (row.rank, row.player.key))


def unrated(quarter: Quarter) -> list[UnratedRow]:
    players = players_of(quarter.league)
    rows = [
        UnratedRow(players[player], games, needed, at_rollover)
        for player, games, needed, at_rollover in needs.unrated_progress(stored.outcome_of(quarter))
    ]
    return sorted(rows, key=lambda row: (-row.games, row.player.key))


def ladder(quarter: Quarter) -> list[LadderRow]:
    return _named(quarter, ladder_rules.ladder(stored.records_of(quarter), stored.outcome_of(quarter)))


def rated_list(quarter: Quarter) -> list[LadderRow]:
    return _named(quarter, ladder_rules.rated_list(stored.records_of(quarter), stored.outcome_of(quarter)))


def needs_of(quarter: Quarter, player: Player) -> needs.Needs:
    return needs.needs_of(player.pk, stored.outcome_of(quarter))


def ledger(league: League) -> QuerySet[LedgerLine]:
    """Every counted game's line, the newest first. `LedgerLine.why` explains one."""
    return league.ledger.select_related("game", "winner", "loser").order_by("-game__reported_at", "-pk")


def breakdown(quarter: Quarter) -> QuerySet[LedgerLine]:
    """The games reported in the quarter, and the older ones that were credited to it."""
    return ledger(quarter.league).filter(Q(reported_in=quarter.number) | Q(counted_in=quarter.number))


def games_of(league: League, player: Player) -> QuerySet[LedgerLine]:
    return ledger(league).filter(Q(winner=player) | Q(loser=player))


def history(league: League, player: Player) -> list[HistoryRow]:
    """The player's rating in each quarter that counted a game of theirs, and in the running one."""
    running = closing.running_quarter(league)
    rows: dict[int, HistoryRow] = {}
    if (rating := stored.outcome_of(running).ratings.get(player.pk)) is not None:
        rows[running.number] = HistoryRow(running.number, rating, 0)
    columns = ["counted_in", "winner_id", "winner_rating", "loser_rating", "rating_points"]
    lines = games_of(league, player).exclude(counted_in=None).order_by().values_list(*columns)
    for number, winner, winner_rating, loser_rating, points in lines:
        own, gain = (winner_rating, points) if winner == player.pk else (loser_rating, -points)
        rows[number] = HistoryRow(number, own, gain + (rows[number].change if number in rows else 0))
    return sorted(rows.values())


def head_to_head(league: League, player: Player) -> list[HeadToHead]:
    """The player's record against each opponent, the most played first."""
    results: defaultdict[int, list[bool]] = defaultdict(list)
    for winner, loser in games_of(league, player).order_by().values_list("winner_id", "loser_id"):
        results[loser if winner == player.pk else winner].append(winner == player.pk)
    players = players_of(league)
    rows = [HeadToHead(players[pk], won.count(True), won.count(False)) for pk, won in results.items()]
    return sorted(rows, key=lambda row: (-row.wins - row.losses, row.opponent.key))


def _named(quarter: Quarter, rungs: Iterable[ladder_rules.Rung]) -> list[LadderRow]:
    players = players_of(quarter.league)
    rows = [
        LadderRow(rank, players[player], rating, wins, losses, change, active)
        for rank, player, rating, wins, losses, change, active in rungs
    ]
    return sorted(rows, key=lambda row: (row.rank, row.player.key))
