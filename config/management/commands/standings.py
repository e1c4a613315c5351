from argparse import ArgumentParser
from typing import Any

from events import commands
from ratings.commands import add_quarter_option, league_named, quarter_named
from ratings.sheets import standings_sheet


class Command(commands.Command):
    help = "Print a league's standings for a quarter."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="LEAGUE")
        add_quarter_option(parser)
        commands.add_format_option(parser)

    def handle(self, *, slug: str, quarter: str | None, **options: Any) -> None:
        self.print_sheet(standings_sheet(quarter_named(league_named(slug), quarter)), options["format"])
