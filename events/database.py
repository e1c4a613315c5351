"""Making the database, and keeping it in step with the code."""

from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from scoring.refusal import Refusal


def location() -> str:
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        return str(database["NAME"])
    return f"PostgreSQL database “{database['NAME']}” on {database['HOST'] or 'this machine'}"


def exists() -> bool:
    # Merely connecting would create a SQLite file.
    if connection.vendor == "sqlite" and connection.connection is None and not Path(location()).exists():
        return False
    return "events_event" in connection.introspection.table_names()


def prepare(*, create: bool, announce: Callable[[str], None]) -> None:
    """Migrate the database if it is behind. If there is none, make it or refuse."""
    is_new = not exists()
    if is_new and not create:
        raise Refusal(
            f"There is no Musterhall database: looked for {location()}. "
            "Set MUSTERHALL_DATA or DATABASE_URL as they are set for `serve`."
        )
    if is_new:
        try:
            settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal(f"Cannot make the data folder: {error}. Set MUSTERHALL_DATA to another.") from error
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        announce(f"{'Creating' if is_new else 'Upgrading'} the database: {location()}")
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
