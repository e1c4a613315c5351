from events.commands import event_named
from events.files.results import ResultsImporter
from events.imports.command import ImportCommand
from events.imports.importer import APPEND, REPLACE, Importer
from events.models import Event


class Command(ImportCommand):
    help = "Add a tournament's results from a CSV, TSV or .xlsx file."
    switches = [REPLACE, APPEND]

    def importer_for(self, slug: str) -> Importer:
        return ResultsImporter(event_named(slug, Event.Kind.TOURNAMENT))
