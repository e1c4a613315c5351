from collections.abc import Callable

from django.db import transaction

from config.demo.cast import PERSONAS, account_of

PARTS: list[Callable[[], object]] = []


@transaction.atomic
def build_demo() -> None:
    for persona in PERSONAS:
        account_of(persona)
    for part in PARTS:
        part()
