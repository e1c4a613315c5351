"""Loaded by each process that a fault test starts, to hold it still at a chosen moment of a write.

The test makes a file named for the moment. The first thread there renames it, and waits until it is gone.
"""

import os
import time
from pathlib import Path

from django.db.backends.signals import connection_created

FOLDER = Path(os.environ["PAUSES_FOLDER"])


def pause(moment):
    held = FOLDER / f"{moment}.{os.getpid()}"
    try:
        (FOLDER / moment).rename(held)
    except FileNotFoundError:
        return
    while held.exists():
        time.sleep(0.01)


def watch(execute, sql, parameters, many, context):
    if sql == "BEGIN IMMEDIATE" or sql.endswith(("FOR UPDATE", "FOR NO KEY UPDATE")):
        pause("locking")
    # Raising the revision is the last statement of every write.
    elif sql.startswith('UPDATE "events_event" SET "revision"'):
        pause("committing")
        context["connection"].on_commit(lambda: pause("committed"))
    return execute(sql, parameters, many, context)


def install(connection, **signal):
    if watch not in connection.execute_wrappers:
        connection.execute_wrappers.append(watch)


connection_created.connect(install)
