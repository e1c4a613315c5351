from events.imports.command import ImportCommand
from ratings.commands import league_named
from ratings.imports.ratings import RatingsImporter


class Command(ImportCommand):
    help = "Import a league's starting ratings: player,rating."
    slug_metavar = "LEAGUE"

    def importer_for(self, slug: str) -> RatingsImporter:
        return RatingsImporter(league_named(slug))
