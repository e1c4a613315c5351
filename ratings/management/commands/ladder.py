from argparse import ArgumentParser
from typing import Any

from events import commands
from ratings.commands import add_quarter_option, league_named, quarter_named
from ratings.sheets import ladder_sheet, rated_list_sheet


class Command(commands.Command):
    help = "Print a league's ladder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="LEAGUE")
        add_quarter_option(parser)
        parser.add_argument("--all", action="store_true", help="everyone with a rating, active or not")
        commands.add_format_option(parser)

    def handle(self, *, slug: str, quarter: str | None, **options: Any) -> None:
        sheet_of = rated_list_sheet if options["all"] else ladder_sheet
        self.print_sheet(sheet_of(quarter_named(league_named(slug), quarter)), options["format"])
