from events.commands import event_named
from events.files.players import PlayersImporter
from events.imports.command import ImportCommand
from events.imports.importer import Importer
from events.models import Event


class Command(ImportCommand):
    help = "Add a tournament's players from a CSV, TSV or .xlsx file."

    def importer_for(self, slug: str) -> Importer:
        return PlayersImporter(event_named(slug, Event.Kind.TOURNAMENT))
