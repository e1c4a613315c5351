"""Reading thousands of rows as one JSON value.

SQLite's driver lets other threads run after every row. Under a crowd of readers, that made reading a
stage's games take ten times as long as it does alone.
"""

from typing import Any

from django.db.models import Aggregate, Func, JSONField, QuerySet, TextField
from django.db.models.functions import JSONArray

JOINT = "\t"  # Which no number, choice or JSON text holds.


class _Rows(Aggregate):
    function = "JSON_GROUP_ARRAY"
    output_field = JSONField()

    def as_postgresql(self, compiler: Any, connection: Any, **options: Any) -> Any:
        return self.as_sql(compiler, connection, function="JSONB_AGG", **options)


def packed_rows(rows: QuerySet[Any], *columns: Any) -> list[list[Any]]:
    """Like `values_list`, in no order. On SQLite a boolean comes as 0 or 1."""
    return rows.aggregate(rows=_Rows(JSONArray(*columns)))["rows"] or []


def joined(*columns: Any) -> Func:
    """The columns as one text, with a `JOINT` between each and the next. A null is empty."""
    texts = (Func(column, template="COALESCE(CAST(%(expressions)s AS TEXT), '')") for column in columns)
    return Func(
        *texts, template="(%(expressions)s)", arg_joiner=f" || '{JOINT}' || ", output_field=TextField()
    )
