"""A scene takes seconds to build, so each process builds it once, and later tests get a copy of its rows."""

from copy import deepcopy

from django.apps import apps
from django.db import connection, transaction

from tests.whole_site.scene import Scene

_built = {}


def shared_scene(mark="", change=None):
    """In an empty database. `change` names a method that takes the scene further."""
    if (mark, change) not in _built:
        scene = shared_scene(mark) if change else Scene(mark=mark)
        if change:
            getattr(scene, change)()
        _built[mark, change] = deepcopy(scene), _read_rows()
        return scene
    scene, rows = _built[mark, change]
    with transaction.atomic(), connection.cursor() as cursor:
        for statement, values in rows.items():
            cursor.executemany(statement, values)
    return deepcopy(scene)


def _read_rows():
    rows, quote = {}, connection.ops.quote_name
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            if model._meta.app_label not in ("auth", "contenttypes") and not model._meta.proxy:
                cursor.execute(f"SELECT * FROM {quote(model._meta.db_table)}")
                blanks = ", ".join(["%s"] * len(cursor.description))
                rows[f"INSERT INTO {quote(model._meta.db_table)} VALUES ({blanks})"] = cursor.fetchall()
    return rows
