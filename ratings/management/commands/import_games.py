from events.imports.command import ImportCommand
from ratings.commands import league_named
from ratings.imports.games import GamesImporter


class Command(ImportCommand):
    help = "Import a league's games: date,winner,loser[,kind][,winner_ship,loser_ship]."
    slug_metavar = "LEAGUE"
    switches = GamesImporter.switches

    def importer_for(self, slug: str) -> GamesImporter:
        return GamesImporter(league_named(slug))
