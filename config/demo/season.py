"""A season that joins the demo's tournaments to some that were run elsewhere."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from config.demo.cast import JUDGE, NAMES, account_of
from events.imports.importer import Job
from events.models import Event
from events.sheets.headers import Hints, locate
from ratings.seasons.importing import PlacingsImporter
from ratings.seasons.managing import add_tournament, create_season

# Each has a name, its age in days, its field and its weight.
ELSEWHERE = (
    ("Thornbury Skirmish", 290, 12, 1),
    ("Saltmarsh Open", 235, 20, 1),
    ("The Northern Masters", 170, 32, 1.5),
    ("Harvest Brawl", 110, 14, 1),
    ("Lantern Night", 55, 10, 1),
)


def build_season() -> None:
    season = create_season(
        "champions-circuit",
        name="The Champions' Circuit",
        description="Every tournament of the past year, here and away.",
        months=12,
        best=4,
        by=account_of(JUDGE),
    )
    dice, rows = Random(3), ["event,date,place,player,field,weight"]
    for name, days_ago, field, weight in ELSEWHERE:
        day = timezone.localdate() - timedelta(days=days_ago)
        places = zip(dice.sample(range(1, field + 1), 9), dice.sample(NAMES[:12], 9), strict=True)
        rows += [f"{name},{day},{place},{player},{field},{weight}" for place, player in places]
    importer = PlacingsImporter(season)
    importer.run(locate("\n".join(rows), importer.layout, Hints()), Job())
    for event in Event.objects.listed().filter(kind=Event.Kind.TOURNAMENT):
        add_tournament(season, event)
