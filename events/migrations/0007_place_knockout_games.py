"""Gives each stored knockout game its slot, in tournaments and in leagues' eliminations."""

from math import inf
from typing import Any

from django.db import migrations

from events.pairing.brackets import Played
from events.pairing.placing import knockout_slots


def place_games(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    stages, games, standings = (
        apps.get_model(label)._base_manager.using(database)
        for label in ("events.Stage", "events.Game", "scoring.Standings")
    )
    for stage in stages.filter(pairing="knockout"):
        seated = games.filter(stage=stage, round__isnull=False).exclude(status="void")
        seated = list(seated.select_related("round").order_by("round__number", "pk"))
        seeds, size = seeds_of(stage, seated)
        played = [(None, as_played(game)) for game in seated]
        slots = knockout_slots(
            seeds, size, played, is_fixed=stage.policy == "bracket", third_place=stage.third_place
        )
        for game, slot in zip(seated, slots):
            game.bracket_part, game.bracket_round, game.bracket_slot = slot or ("", None, None)
        games.bulk_update(seated, ["bracket_part", "bracket_round", "bracket_slot"])
        # Places now come from the slots. An emptied table is computed again after the last migration.
        standings.filter(pk=stage.standings_id or 0).update(lines=[])


def seeds_of(stage: Any, seated: list[Any]) -> tuple[dict[int, int], int]:
    if stored := list(stage.seeds.all()):
        return {one.entry_id: one.number for one in stored if not one.withdrawn}, max(one.number for one in stored)
    playing = {key for game in seated for key in (game.first_id, game.second_id)}
    field = [
        one
        for one in stage.event.entries.all()
        if one.pk in playing or (one.checked_in and not (one.waiting or one.is_spare or one.dropped_after == 0))
    ]
    field.sort(key=lambda one: (inf if one.initial_position is None else one.initial_position, one.lot, one.pk))
    return {one.pk: number for number, one in enumerate(field, 1)}, len(field)


def as_played(game: Any) -> Played:
    is_decided = game.second_id is None or game.status == "counted"
    winner = game.first_id if game.second_id is None or game.outcome == "win" else game.second_id
    has_winner = is_decided and game.ending != "both-absent"
    return Played(game.first_id, game.second_id, winner if has_winner else None, is_decided, game.round.number)


class Migration(migrations.Migration):
    dependencies = [("events", "0006_teams"), ("scoring", "0001_initial")]
    operations = [migrations.RunPython(place_games, migrations.RunPython.noop)]
