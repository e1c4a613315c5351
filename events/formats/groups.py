"""Who is in which group."""

from events.formats.registry import format_of
from events.models import Entry, Stage


def groups_of(stage: Stage) -> dict[int, str]:
    """Each grouped entry's group, or nothing if the stage has no groups. A later stage's are on its seeds."""
    if not format_of(stage).allows_groups:
        return {}
    if stage.number > 1:
        return dict(stage.seeds.exclude(group="").values_list("entry", "group"))
    return dict(Entry.objects.filter(event=stage.event_id).exclude(group="").values_list("pk", "group"))
