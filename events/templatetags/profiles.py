from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from events.models import Entry, Player

register = template.Library()


@register.simple_tag
def player_link(who: Entry | Player) -> SafeString:
    """The name, without a title, leading to the player's own page. A team has no such page."""
    player = who.player if isinstance(who, Entry) else who
    if player.is_team:
        return format_html("{}", player.name)
    return format_html('<a href="{}">{}</a>', reverse("profiles:player", args=[player.pk]), player.name)
