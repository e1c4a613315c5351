from django import template

from events.formats.registry import format_of

register = template.Library()
register.filter("format", format_of)
