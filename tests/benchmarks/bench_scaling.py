"""Every page, and every import whose length can vary, at the usual size and at ten times that."""

import tracemalloc
from functools import partial

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

from events.writes import rehearsal
from tests.benchmarks.figures import Figure, median_seconds
from tests.factories import run
from tests.whole_site.addresses import addresses
from tests.whole_site.rules import RULES
from tests.whole_site.scene import Scene

USUAL = 40
TODAY = timezone.localdate()
# By command: its event, its header and a row. Files have five rows for each player.
IMPORTS = {
    "import_players": ("free", "name,club", lambda n: f"Newcomer {n},Club {n % 9}"),
    "import_results": ("free", "player,opponent,score", lambda n: f"Guest {n},Guest {n + 1},{n % 4}-1"),
    "import_ratings": ("club", "player,rating", lambda n: f"Newcomer {n},{1300 + n % 400}"),
    "import_games": ("club", "date,winner,loser", lambda n: f"{TODAY:%Y-%m}-01,Guest {n},Guest {n + 1}"),
}


def measure():
    usual, large = costs(USUAL), costs(10 * USUAL)
    for kind in "pages", "imports":
        names = [name for name in usual if (name in IMPORTS) == (kind == "imports")]
        what = f"scaling: {len(names)} {kind} at {10 * USUAL} players"
        for place, measure in enumerate(("time", "memory")):
            ratio, name = max((large[name][place] / usual[name][place], name) for name in names)
            yield Figure(f"{what} beside {USUAL}, the worst {measure} (`{name}`)", ratio, "×", at_most=12)
        seconds, name = max((large[name][0], name) for name in names)
        yield Figure(f"{what}, the slowest (`{name}`)", seconds * 1000, "ms")


def costs(players):
    with rehearsal():
        scene = Scene(players)
        player, organiser = scene.client_of("player"), scene.client_of("organiser")
        work = {
            name: partial((organiser if "organiser" in RULES[name] else player).get, address)
            for name, address in addresses(scene).items()
        }
        work = {name: get for name, get in work.items() if get().status_code == 200}
        for command, (slug, header, row) in IMPORTS.items():
            path = settings.DATA_DIR / f"{command}.csv"
            path.write_text("\n".join([header, *map(row, range(5 * players))]))
            work[command] = partial(run, command, slug, path, "--dry-run")
        return {name: seconds_and_bytes(each) for name, each in work.items()}


def seconds_and_bytes(work):
    def afresh():
        cache.clear()
        work()

    # The quickest, since the worst of hundreds of medians would measure only the machine's noise.
    seconds = min(median_seconds(afresh, 1) for _ in range(2))
    tracemalloc.start()
    afresh()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak
