from events.imports.command import ImportCommand
from ratings.commands import league_named
from ratings.imports.points import PointsTableImporter


class Command(ImportCommand):
    help = "Import a league's own points table: from_difference,points."
    slug_metavar = "LEAGUE"

    def importer_for(self, slug: str) -> PointsTableImporter:
        return PointsTableImporter(league_named(slug))
