from typing import Any

from django.db import migrations
from django.db.models import F


def mark_flagged(apps: Any, schema_editor: Any) -> None:
    eliminations = apps.get_model("ratings", "Elimination").objects.using(schema_editor.connection.alias)
    eliminations.exclude(concern="").exclude(concern=F("accepted_concern")).update(is_flagged=True)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0002_flags_as_facts_and_limits")]

    operations = [migrations.RunPython(mark_flagged, migrations.RunPython.noop)]
