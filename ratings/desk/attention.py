"""What the desk points out unasked: a schedule that has slipped, stalled matches, and two patterns."""

from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from events.models import Entry
from ratings import stored, tables
from ratings.models import Challenge, Elimination, League, Quarter
from ratings.rules import elimination as elimination_rules
from ratings.rules import patterns
from ratings.rules.ledger import WINDOW
from ratings.rules.quarter import play_quarter
from ratings.selection.state import awaited, with_progress

CRON_GRACE = timedelta(days=1, hours=1)  # A daily job, on the day that the clocks go back.
LATE_CLOSE_SHOWN_FOR = timedelta(days=7)
STALLED_AFTER = timedelta(days=7)


@dataclass(frozen=True)
class Rollover:
    """The last quarter to end, and what cron's commands have left undone."""

    quarter: Quarter
    needs_seeding: bool

    @property
    def seeding_is_overdue(self) -> bool:
        return self.needs_seeding and timezone.now() > self.quarter.ends_at + CRON_GRACE

    @property
    def was_closed_late(self) -> bool:
        ended, closed = self.quarter.ends_at, self.quarter.closed_at or timezone.now()
        was_running = self.quarter.league.event.created_at < ended
        return was_running and closed > ended + CRON_GRACE and timezone.now() < closed + LATE_CLOSE_SHOWN_FOR


class OpenMatch(NamedTuple):
    selection: Challenge
    awaited: list[Entry]
    is_stalled: bool


def last_rollover(running: Quarter) -> Rollover | None:
    quarter = running.league.quarters.filter(number=running.number - 1).first()
    if quarter is None:
        return None
    field = elimination_rules.field(
        elimination_rules.seed_order(stored.standings_of(quarter), quarter.settings, {})
    )
    return Rollover(quarter, bool(field) and not Elimination.objects.filter(quarter=quarter).exists())


def open_matches(league: League) -> list[OpenMatch]:
    """The oldest first. A match's selection opens when it is paired."""
    selections = with_progress(league.challenges.open().exclude(elimination=None))
    return [
        OpenMatch(each, awaited(each), timezone.now() > each.sent_at + STALLED_AFTER)
        for each in selections.select_related("elimination__stage").prefetch_related("notes__entry__player")
    ]


def suspicious_patterns(running: Quarter) -> list[str]:
    """Points from one opponent, in this quarter and the last; slow starts, within a year."""
    league = running.league
    quarters = list(league.quarters.filter(number__gte=running.number - WINDOW).defer("records"))
    year = [
        (quarter.settings, stored.opening_of(quarter), games)
        for quarter, games in stored.games_by_quarter(league, quarters)
    ]
    players = tables.players_of(league)
    farmed = [
        f"{players[each.player]} took {each.points} of the {each.all_points} points that they won "
        f"in {quarter} from {players[each.opponent]}, in {each.wins} wins."
        for quarter, played in zip(quarters[-2:], year[-2:], strict=True)
        for each in patterns.one_opponent(play_quarter(*played).credited())
    ]
    slow = [
        f"{players[each.player]} lost {each.early_losses} of {each.early_games} qualifying games, "
        f"and has won {each.later_wins} of {each.later_games} since."
        for each in patterns.slow_starts(year)
    ]
    return farmed + slow
