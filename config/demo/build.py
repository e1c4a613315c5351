from collections.abc import Callable

from django.db import transaction

from config.demo.cast import PERSONAS, account_of
from config.demo.league import build_league
from config.demo.reindeer import build_reindeer
from config.demo.tournaments import build_tournaments

PARTS: list[Callable[[], object]] = [build_league, build_tournaments, build_reindeer]


@transaction.atomic
def build_demo() -> None:
    for persona in PERSONAS:
        account_of(persona)
    for part in PARTS:
        part()
