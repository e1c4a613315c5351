from events.commands import event_named
from events.imports.command import ImportCommand
from events.models import Event
from events.reindeer.pool_import import PoolImporter


class Command(ImportCommand):
    help = "Import a Reindeer match's pool of 30 deer, which opens its draft."
    slug_metavar = "MATCH"

    def importer_for(self, slug: str) -> PoolImporter:
        return PoolImporter(event_named(slug, Event.Kind.REINDEER))
