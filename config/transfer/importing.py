"""Making an event from an export. Nothing in the file is trusted, and every table is computed afresh."""

import json
from typing import Any, NoReturn

from django.core.exceptions import ObjectDoesNotExist
from django.db import DataError, IntegrityError
from django.db.models import Field, Model

from config.catalogue import FACTS, fact_fields, fact_models
from config.transfer.checks import check_event, check_tables
from config.transfer.exporting import FORMAT, VERSION
from config.transfer.values import check_characters, field_value
from events.commands import progress
from events.models import Event, Player, User
from events.players import players_named
from events.sheets.grids import decode
from events.sheets.limits import MAX_UNPACKED_BYTES, MEGABYTE
from events.writes import batch, writing
from scoring.refusal import Refusal, quoted

Record = dict[str, Any]
Keys = dict[type[Model], dict[int, int]]  # For each model, the key here of each `id` in the file.

_WAY_OUT = "Export the event again, or undo the edits to the file."
_ROWS_AT_ONCE = 2000
# What the rules may raise on facts that Musterhall itself would never have stored.
_NONSENSE = (
    ArithmeticError,
    AttributeError,
    LookupError,
    ObjectDoesNotExist,
    RuntimeError,
    TypeError,
    ValueError,
)


def import_event(content: bytes, *, slug: str = "", by: User | None = None) -> Event:
    tables = _tables(_document(content))
    [record] = tables["event"]
    record["slug"] = _free_slug(slug or record.get("slug"))
    try:
        with batch():
            event = _store(tables)
            check_event(event)
            with writing(event, by=by, even_if_finished=True) as write:
                write.everything_changed()
                write.log("Imported the event from a file")
            if by:
                event.organisers.add(by)
    except Refusal as refusal:
        raise Refusal(f"{refusal} {_WAY_OUT}") from refusal
    except (IntegrityError, DataError, *_NONSENSE) as error:
        raise Refusal(f"The file contradicts itself ({error}). {_WAY_OUT}") from error
    return event


def check_export_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise Refusal(
            f"The file is larger than {MAX_UNPACKED_BYTES // MEGABYTE} MB. Move it in a backup instead."
        )


def _document(content: bytes) -> Record:
    check_export_size(len(content))
    try:
        document = json.loads(decode(content), parse_constant=_not_a_number)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"The file is not an exported event, or is damaged ({error}). {_WAY_OUT}") from None
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        raise Refusal(
            "The file is not an exported event. Use one made by export_event or by an Export button."
        )
    version = document.pop("version", None)
    if type(version) is not int or version < 1:
        raise Refusal(f"The file does not say which version of the format it has. {_WAY_OUT}")
    if version > VERSION:
        raise Refusal(
            f"The file has version {version} of the export format, and this Musterhall knows up to "
            f"version {VERSION}. Upgrade Musterhall, then import it."
        )
    return document


def _not_a_number(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


def _tables(document: Record) -> dict[str, list[Record]]:
    for name, records in document.items():
        if name not in ("players", *FACTS):
            raise Refusal(f"The file has {quoted(name)}, which this Musterhall does not know. {_WAY_OUT}")
        if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
            raise Refusal(f"In the file, “{name}” must be a list of objects. {_WAY_OUT}")
        ids = [record.get("id") for record in records]
        if not all(type(each) is int for each in ids) or len(set(ids)) < len(ids):
            raise Refusal(
                f"In the file, each of “{name}” needs a whole number of its own as “id”. {_WAY_OUT}"
            )
    if len(document.get("event", [])) != 1:
        raise Refusal(f"The file must hold exactly one event. {_WAY_OUT}")
    return {name: sorted(document.get(name, []), key=lambda each: each["id"]) for name in ("players", *FACTS)}


def _free_slug(slug: object) -> object:
    way_out = "Give another with --slug, or on the page."
    try:
        field_value(Event._meta.get_field("slug"), slug or None)
    except Refusal as refusal:
        raise Refusal(f"The short name cannot be used. {refusal} {way_out}") from None
    if Event.objects.filter(slug=slug).exists():
        raise Refusal(f"The short name “{slug}” is taken. {way_out}")
    return slug


def _store(tables: dict[str, list[Record]]) -> Event:
    check_tables(tables["event"][0].get("kind"), {name: len(records) for name, records in tables.items()})
    keys: Keys = {Player: _players(tables["players"])}
    for name, model in fact_models().items():
        keys[model] = _store_table(name, model, tables[name], keys)
    return Event.objects.get(pk__in=keys[Event].values())


def _players(records: list[Record]) -> dict[int, int]:
    for record in records:
        if not isinstance(record.get("name"), str):
            raise Refusal(f"Player {record['id']} has no name.")
        check_characters(record["name"])
    players = players_named(record["name"] for record in records)
    return {record["id"]: players[record["name"]].pk for record in records}


def _store_table(name: str, model: type[Model], records: list[Record], keys: Keys) -> dict[int, int]:
    fields = {field.name: field for field in fact_fields(model)}
    needed = [key for key, field in fields.items() if field.get_default() is None and not field.null]
    owners = [field.attname for field in model._meta.fields if field.related_model is Event]
    in_event = {owner: key for owner in owners for key in keys[Event].values()}
    stored: dict[int, int] = {}
    for start in progress(range(0, len(records), _ROWS_AT_ONCE), name):
        some = records[start : start + _ROWS_AT_ONCE]
        rows = [
            model(**in_event, **_values(name, dict.fromkeys(needed) | each, fields, keys)) for each in some
        ]
        model._base_manager.bulk_create(rows)
        stored |= {record["id"]: row.pk for record, row in zip(some, rows, strict=True)}
    return stored


def _values(table: str, record: Record, fields: dict[str, Field[Any, Any]], keys: Keys) -> Record:
    values = {}
    for name, value in record.items():
        try:
            if name in fields:
                values[fields[name].attname] = _value(fields[name], value, keys)
            elif name != "id":
                raise Refusal("This Musterhall takes no such field.")
        except Refusal as refusal:
            raise Refusal(f"In “{table}”, id {record['id']}, {quoted(name)}: {refusal}") from None
    return values


def _value(field: Field[Any, Any], value: object, keys: Keys) -> object:
    if value is None or not isinstance(field.related_model, type):
        return field_value(field, value)
    # Only through the file's own ids, so that no row can point into another event.
    if type(value) is not int or value not in keys[field.related_model]:
        raise Refusal(
            f"The file has no {field.related_model._meta.verbose_name} with the id {quoted(value)}."
        )
    return keys[field.related_model][value]
