"""Importing a tournament's players."""

from dataclasses import replace

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from events.files.entering import entries_named
from events.formats.groups import groups_of
from events.formats.registry import format_of
from events.imports.importer import Importer, Job, Summary
from events.imports.newcomers import NAME
from events.limits import limit
from events.models import Entry, Event, Stage
from events.sheets.kinds import Parsed, PublicText, Whole
from events.sheets.layout import Column, Layout
from events.sheets.reading import Row, Table
from events.tournament import grouping
from events.writes import Write, writing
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
    headings=[
        *("participant", "participants", "participant name", "entrant", "entrants", "attendee", "attendees"),
        *("competitor", "competitors", "your name", "your full name", "what is your name", "display name"),
        *("member name", "coach name", "username", "nickname", "player list", "teilnehmer", "spieler", "nom"),
    ],
    help="A list of names alone, one a line, needs no header.",
)
# Each is named for the field of `Entry` that it fills.
DETAILS: list[Column[object]] = [
    Column(
        "club",
        PublicText(limit(Entry, "club").most),
        optional=True,
        help="Club-mates are kept apart in the first round.",
    ),
    Column(
        "faction",
        PublicText(limit(Entry, "faction").most),
        optional=True,
        aliases=["army"],
        help="Their army, deck or team.",
    ),
    Column(
        "initial_position",
        Whole(*limit(Entry, "initial_position")[:2]),
        optional=True,
        aliases=["seed"],
        help="Their place in an outside ranking, 1 first.",
    ),
    Column(
        "email",
        Parsed(_email, 254),
        optional=True,
        aliases=["email address"],
        headings=["your email", "your email address", "mail"],
        help="Never public.",
    ),
]
GROUP = Column(
    "group",
    PublicText(limit(Entry, "group").most),
    optional=True,
    help="Their group, pool or division. This column makes the groups.",
)


def players_layout(event: Event) -> Layout:
    columns = [PLAYER, *DETAILS]
    if (stage := event.stages.first()) and format_of(stage).allows_groups:
        columns.append(replace(GROUP, is_usual=bool(stage.group_count or groups_of(stage))))
    return Layout(columns, bare_list=True, addresses="email")


class PlayersImporter(Importer):
    noun = "players"
    intro = "Imported players count as checked in."
    layout = Layout([PLAYER, *DETAILS], bare_list=True, addresses="email")
    event: Event

    def __init__(self, event: Event) -> None:
        self.event, self.layout = event, players_layout(event)

    def apply(self, table: Table, job: Job) -> Summary:
        with writing(self.event, by=job.by, reason=job.reason) as write:
            before = {entry.pk: _facts(entry) for entry in write.event.entries.all()}
            entries = entries_named(write, [row[PLAYER] for row in table.rows])
            filled_by: dict[tuple[int, str], Row] = {}
            first_rows: dict[Entry, Row] = {}
            for row in job.progress(table.rows):
                entry = entries[row[PLAYER]]
                table.expect_alike(row, first_rows.setdefault(entry, row), PLAYER, entry.player.name)
                _fill(entry, row, table, filled_by)
            table.check()
            notes = _put_in_groups(
                write, {entries[row[PLAYER]]: row[GROUP] for row in table.rows if row.get(GROUP)}
            )
            listed = set(entries.values())
            added = [entry for entry in listed if entry.pk not in before]
            changed = [entry for entry in listed if before.get(entry.pk, _facts(entry)) != _facts(entry)]
            for entry in {entries[row[PLAYER]] for row in filled_by.values()}:
                entry.save(update_fields=[column.name for column in DETAILS])
            if added or changed:
                write.everything_changed()
                write.log(f"Imported players: {len(added)} added, {len(changed)} changed")
        return Summary(len(added), len(changed), len(table.rows) - len(added) - len(changed), notes)


def _put_in_groups(write: Write, groups: dict[Entry, str]) -> list[str]:
    if not groups:
        return []
    stage = Stage.objects.get(event=write.event, number=1)
    had_groups = bool(groups_of(stage))
    grouping.move(write, stage, groups)
    count = len(set(groups_of(stage).values()))
    return [] if had_groups else [f"The group column splits the event into groups: {count:,}."]


def _facts(entry: Entry) -> list[object]:
    return [
        entry.checked_in,
        entry.waiting,
        entry.group.casefold(),
        *(getattr(entry, column.name) for column in DETAILS),
    ]


def _fill(entry: Entry, row: Row, table: Table, filled_by: dict[tuple[int, str], Row]) -> None:
    for column in [*DETAILS, GROUP]:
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
