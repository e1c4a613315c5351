"""A season of 100 events and a league's admin pages, on a ten-year-old site and on one with nothing else."""

from datetime import timedelta
from itertools import pairwise

from django.test import Client
from django.utils import timezone

from events.players import players_named
from events.writes import writing
from ratings.games import Facts, enter_game
from ratings.leagues import create_league
from ratings.models import SeasonTournament
from ratings.rules.quarters import quarter_at
from ratings.seasons.managing import add_tournament, create_season
from ratings.seasons.standings import season_table
from tests.benchmarks.bench_old_site import EVENTS, NAMES, admin_addresses, beside
from tests.benchmarks.figures import Figure, median_seconds
from tests.benchmarks.sites import add_events, fresh_site
from tests.factories import client_of, make_organiser, make_owner

SEASON = range(100)
LEAGUE_GAMES = 200


def measure():
    organiser, owner = make_organiser(), make_owner()
    season = create_season("circuit", best=10, by=organiser)
    for event in add_events(SEASON, organiser, among=NAMES[:300]):
        add_tournament(season, event)
    add_league(organiser)
    with fresh_site("season-alone") as alone:
        pass
    add_events(range(SEASON.stop, EVENTS), organiser, among=NAMES)

    leader = season_table(season).rows[0].player
    pages = {
        "its table": "",
        "its race": "race/",
        "its events": "events/",
        "a player": f"players/{leader.pk}/",
    }
    timed = [
        (*beside(alone, Client(), f"/seasons/circuit/{path}", turns=7), name) for name, path in pages.items()
    ]
    yield Figure("seasons: the table of 100 events of 40 players, on the old site", timed[0][1] * 1000, "ms")
    ratio, _, name = max(timed)
    yield Figure(
        f"seasons: its worst page ({name}) beside a site of that season alone", ratio, "×", at_most=2
    )
    SeasonTournament.objects.update(snapshot={})
    cold = median_seconds(lambda: season_table(season), 1)
    yield Figure("seasons: reading it once all 100 events have changed", cold, "s")

    clients = client_of(organiser), client_of(owner)
    ratio, _, address = max(
        (*beside(alone, client, address, turns=3), address)
        for client in clients
        for _, address in admin_addresses(client, alone)
        if "/ratings/" in address
    )
    yield Figure(
        f"seasons: the worst admin page of leagues and seasons (`{address}`), likewise", ratio, "×", at_most=2
    )


def add_league(judge):
    start = timezone.now() - timedelta(days=LEAGUE_GAMES)
    league = create_league("patrol", quarter_at(start, "UTC"), by=judge)
    pairs = list(pairwise(players_named(NAMES[:21]).values()))
    with writing(league.event) as write:
        for day in range(LEAGUE_GAMES):
            enter_game(write, league, Facts(*pairs[day % len(pairs)], start + timedelta(days=day)))
