"""Storage that fails under one server, and under nothing else on the machine."""

import resource
from contextlib import contextmanager
from pathlib import Path

from django.db import connection, transaction


def workers_of(server):
    pid = server.process.pid
    return map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())


@contextmanager
def full_disk(server):
    """The server can write to no file, and PostgreSQL, which has a disk of its own, can commit no row."""
    limits = {pid: resource.prlimit(pid, resource.RLIMIT_FSIZE) for pid in workers_of(server)}
    for pid, (_, hard) in limits.items():
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, hard))
    if connection.vendor == "postgresql":
        _fail_every_commit()
    try:
        yield
    finally:
        for pid, limit in limits.items():
            resource.prlimit(pid, resource.RLIMIT_FSIZE, limit)
        if connection.vendor == "postgresql":
            connection.cursor().execute("DROP FUNCTION no_space CASCADE")


@transaction.atomic
def _fail_every_commit():
    with connection.cursor() as cursor:
        cursor.execute(
            "CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS "
            "$$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$"
        )
        for table in connection.introspection.table_names():
            cursor.execute(
                f'CREATE CONSTRAINT TRIGGER no_space AFTER INSERT OR UPDATE OR DELETE ON "{table}" '
                "INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION no_space()"
            )


@contextmanager
def postgresql_down():
    """As in a restart: the test database drops every connection but this process's, and takes no new one."""
    name, own = connection.settings_dict["NAME"], connection.connection.info.backend_pid
    with connection._nodb_cursor() as cursor:
        cursor.execute(f'ALTER DATABASE "{name}" ALLOW_CONNECTIONS false')
        try:
            cursor.execute(
                "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity "
                "WHERE datname = %s AND pid <> %s AND backend_type = 'client backend'",
                [name, own],
            )
            yield
        finally:
            cursor.execute(f'ALTER DATABASE "{name}" ALLOW_CONNECTIONS true')


@contextmanager
def sqlite_unreadable():
    """SQLite has no connection to lose. The nearest thing is a drive that stops giving back what it holds."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    connection.close()
    path = Path(connection.settings_dict["NAME"])
    content = path.read_bytes()
    path.write_bytes(bytes(len(content)))
    try:
        yield
    finally:
        path.write_bytes(content)


def lost_database():
    return postgresql_down() if connection.vendor == "postgresql" else sqlite_unreadable()
