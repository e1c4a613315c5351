from argparse import ArgumentParser
from typing import Any

from events import commands
from events.sheets.dates import parse_moment
from ratings.rules.season import DEFAULT_PRESET, PRESETS
from ratings.seasons.managing import SETTINGS, create_season


class Command(commands.Command):
    help = "Create a season: a ranking over many events."
    creates_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help="the short name, for addresses and commands")
        parser.add_argument("--name", help="by default the short name")
        parser.add_argument(
            "--points",
            metavar="PRESET|FORMULA",
            help=f"{', '.join(PRESETS)}, or a formula; by default {DEFAULT_PRESET}",
        )
        parser.add_argument("--best", type=int, metavar="N", help="count each player's best N results only")
        parser.add_argument(
            "--count-back", type=int, metavar="N", help="break ties down to place N; by default 3"
        )
        parser.add_argument(
            "--from", dest="starts_on", metavar="DATE", help="the first day, such as 2026-01-01"
        )
        parser.add_argument("--to", dest="ends_on", metavar="DATE", help="the last day")
        parser.add_argument("--months", type=int, metavar="N", help="in place of dates: the last N months")

    def handle(self, *, slug: str, **options: Any) -> None:
        settings = {name: options[name] for name in SETTINGS if options.get(name) is not None}
        for name in settings.keys() & {"starts_on", "ends_on"}:
            settings[name] = parse_moment(str(settings[name])).date()
        season = create_season(slug, **settings)
        self.stdout.write(f"Created the season {season} ({slug}).")
