from argparse import ArgumentParser
from typing import Any

from events import commands
from events.models import Stage
from events.systems.library import system_text_or_file
from events.tournament.creating import create_event
from scoring.rules.files import parse_system
from scoring.rules.tiebreaks import with_tiebreaks


class Command(commands.Command):
    help = "Create a tournament."
    creates_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="its short name, for addresses and commands")
        parser.add_argument(
            "--scoring", required=True, metavar="NAME|FILE", help="a system's name, or a TOML file"
        )
        parser.add_argument("--name", default="")
        parser.add_argument("--pairing", choices=Stage.Pairing.values, default=Stage.Pairing.SWISS)
        parser.add_argument(
            "--rounds", type=int, help="by default, no limit for Swiss and one cycle of a round robin"
        )
        parser.add_argument("--tiebreaks", metavar="a,b", help="in place of the system's own")

    def handle(self, *args: Any, **options: Any) -> None:
        system = parse_system(system_text_or_file(options["scoring"]))
        if options["tiebreaks"] is not None:
            system = with_tiebreaks(system, options["tiebreaks"].lower().replace(",", " ").split())
        event = create_event(
            options["slug"],
            system,
            name=options["name"],
            pairing=options["pairing"],
            rounds=options["rounds"],
        )
        self.notice(f"Created {event}, scored by {system.name}. Next: import_players {event.slug} FILE")
