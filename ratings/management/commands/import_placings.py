from events.imports.command import ImportCommand
from ratings.seasons.importing import PlacingsImporter
from ratings.seasons.managing import season_named


class Command(ImportCommand):
    help = "Import a season's events from elsewhere: event,date,place,player[,field][,rounds][,weight]."
    slug_metavar = "SEASON"
    switches = PlacingsImporter.switches

    def importer_for(self, slug: str) -> PlacingsImporter:
        return PlacingsImporter(season_named(slug))
