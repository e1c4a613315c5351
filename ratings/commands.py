"""What the league's commands share."""

from argparse import ArgumentParser

from events.commands import event_named
from events.models import Event
from ratings import closing
from ratings.models import League, Quarter
from ratings.rules.quarters import parse_quarter


def league_named(slug: str) -> League:
    return event_named(slug, Event.Kind.LEAGUE).league


def leagues_named(slug: str | None) -> list[League]:
    """That league or, without a name, all of them."""
    return (
        [league_named(slug)] if slug else list(League.objects.select_related("event").order_by("event__slug"))
    )


def add_quarter_option(parser: ArgumentParser, default: str = "the quarter now running") -> None:
    parser.add_argument(
        "--quarter", metavar="Q", help=f"a league's quarter, such as 2026Q1; by default {default}"
    )


def quarter_number(text: str | None) -> int | None:
    return None if text is None else parse_quarter(text)


def quarter_named(league: League, text: str | None) -> Quarter:
    return closing.quarter_numbered(league, quarter_number(text))
