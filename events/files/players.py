"""Importing a tournament's players."""

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from events.files.entering import entries_named
from events.imports.importer import Importer, Job, Summary
from events.imports.newcomers import NAME
from events.models import Entry, Event
from events.sheets.kinds import Parsed, Text, Whole
from events.sheets.layout import Column, Layout
from events.sheets.reading import Row, Table
from events.writes import writing
from scoring.refusal import Refusal, quoted


def _email(text: str) -> str:
    try:
        validate_email(text)
    except ValidationError:
        raise Refusal(f"{quoted(text)} is not an email address. Correct it, or leave it blank.") from None
    return text


PLAYER = Column(
    "name",
    NAME,
    aliases=["player", "player name", "full name", "names", "players"],
    help="A list of names alone, one a line, needs no header.",
)
# Each is named for the field of `Entry` that it fills.
DETAILS: list[Column[object]] = [
    Column("club", Text(), optional=True, help="Club-mates are kept apart in the first round."),
    Column("faction", Text(), optional=True, aliases=["army"], help="Their army, deck or team."),
    Column(
        "initial_position",
        Whole(least=1),
        optional=True,
        aliases=["seed"],
        help="Their place in an outside ranking, 1 first.",
    ),
    Column("email", Parsed(_email, 254), optional=True, aliases=["email address"], help="Never public."),
]


class PlayersImporter(Importer):
    noun = "players"
    intro = "Imported players count as checked in."
    layout = Layout([PLAYER, *DETAILS], bare_list=True)

    def __init__(self, event: Event) -> None:
        self.event = event

    def apply(self, table: Table, job: Job) -> Summary:
        with writing(self.event, by=job.by, reason=job.reason) as write:
            before = {entry.pk: _facts(entry) for entry in write.event.entries.all()}
            entries = entries_named(write, [row[PLAYER] for row in table.rows])
            filled_by: dict[tuple[int, str], Row] = {}
            for row in job.progress(table.rows):
                _fill(entries[row[PLAYER]], row, table, filled_by)
            table.check()
            listed = set(entries.values())
            added = [entry for entry in listed if entry.pk not in before]
            changed = [entry for entry in listed if before.get(entry.pk, _facts(entry)) != _facts(entry)]
            for entry in {entries[row[PLAYER]] for row in filled_by.values()}:
                entry.save(update_fields=[column.name for column in DETAILS])
            if added or changed:
                write.everything_changed()
                write.log(f"Imported players: {len(added)} added, {len(changed)} changed")
        return Summary(len(added), len(changed), skipped=len(table.rows) - len(added) - len(changed))


def _facts(entry: Entry) -> list[object]:
    return [entry.checked_in, entry.waiting, *(getattr(entry, column.name) for column in DETAILS)]


def _fill(entry: Entry, row: Row, table: Table, filled_by: dict[tuple[int, str], Row]) -> None:
    for column in DETAILS:
        if (value := row.get(column)) is None:
            continue
        earlier = filled_by.setdefault((entry.pk, column.name), row)
        if earlier.get(column) != value:
            table.fault(
                row,
                column,
                f"{entry.player.name} is also in row {earlier.number}, with {quoted(earlier.get(column))}. "
                "Remove one row or, if they are two people, make their names differ.",
            )
        setattr(entry, column.name, value)
