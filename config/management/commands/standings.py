from argparse import ArgumentParser
from typing import Any

from events import commands
from events.models import Event
from events.models.event import BOARD_STAGE
from events.sheets.writing import Sheet
from events.standings.selection import select
from events.systems.library import system_text_or_file
from ratings.commands import add_quarter_option, league_named, quarter_named
from ratings.models import Season
from ratings.seasons.standings import season_table
from ratings.sheets import standings_sheet
from scoring.refusal import Refusal
from scoring.rules.files import parse_system


class Command(commands.Command):
    help = "Print a tournament's or a season's standings, or a league's for a quarter."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="EVENT|LEAGUE|SEASON")
        parser.add_argument("--after-round", type=int, metavar="N", help="as they stood after this round")
        parser.add_argument("--scoring", metavar="NAME|FILE", help="under another system; stores nothing")
        parser.add_argument("--stage", type=int, metavar="N", help="one stage's table, not the overall order")
        parser.add_argument("--individual", action="store_true", help="a team event's table of players")
        add_quarter_option(parser)
        commands.add_format_option(parser)

    def handle(self, *, slug: str, quarter: str | None, scoring: str | None, **options: Any) -> None:
        self.print_sheet(self._sheet(slug, quarter, scoring, options), options["format"])

    def _sheet(self, slug: str, quarter: str | None, scoring: str | None, options: dict[str, Any]) -> Sheet:
        is_plain = {scoring, options["after_round"], options["stage"]} == {None} and not options["individual"]
        if season := Season.objects.filter(slug=slug).first():
            if quarter is not None or not is_plain:
                raise Refusal(f"{season} is a season, which has one table. Give no option but --format.")
            return season_table(season).sheet()
        event = commands.event_named(slug)
        if event.kind == Event.Kind.LEAGUE:
            if not is_plain:
                raise Refusal(f"{event} is a league, which has quarters and its own scoring. Use --quarter.")
            return standings_sheet(quarter_named(league_named(slug), quarter))
        if quarter is not None:
            raise Refusal(f"{event} is not a league, so it has no quarters. Leave out --quarter.")
        system = None if scoring is None else parse_system(system_text_or_file(scoring))
        table = select(event, _stage_number(event, options), options["after_round"]).table(system)
        if system and any(row.adjustment for row in table.rows):
            self.notice("Adjustments are counted as they stand, and are not scaled to this system's points.")
        return table.sheet()


def _stage_number(event: Event, options: dict[str, Any]) -> int | None:
    number: int | None = options["stage"]
    if not options["individual"]:
        return number
    if not event.boards:
        why = "is played as doubles, so it has only the one table" if event.doubles else "has no teams"
        raise Refusal(f"{event} {why}. Leave out --individual.")
    if number is not None:
        raise Refusal("The individual table runs through every stage. Leave out --stage.")
    return BOARD_STAGE
