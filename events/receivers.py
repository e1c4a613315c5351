"""Joins the parts that may not import one another upwards: the models, the write path and the standings."""

from collections.abc import Iterable

from django.dispatch import receiver

from events.models import Stage
from events.models.watched import WATCHERS
from events.plain_saves import following
from events.standings.compute import store_standings
from events.writes import tables_outdated

WATCHERS.append(following)


@receiver(tables_outdated)
def store_tables(stages: Iterable[Stage], **_: object) -> None:
    for stage in stages:
        store_standings(stage)
