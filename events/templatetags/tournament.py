from django import template

from events.models import Event

register = template.Library()


@register.simple_tag
def formats_of(event: Event) -> set[str]:
    """The ways in which the event's stages are paired, which decide its tabs."""
    return set(event.stages.values_list("pairing", flat=True))
