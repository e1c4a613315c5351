from django.contrib import admin

from events.admin.base import EventAdmin, OwnEventsFilter, ReadOnly
from events.admin.lists import KeysFirst
from events.models import LogEntry


@admin.register(LogEntry)
class LogEntryAdmin(ReadOnly[LogEntry], EventAdmin[LogEntry]):
    list_display = ["at", "event", "by", "action", "before", "after", "reason"]
    paginator = KeysFirst
    ordering = ["-pk"]
    list_filter = [("event", OwnEventsFilter), "at"]
    list_select_related = ["event", "by__player"]
    search_fields = ["action", "before", "after", "reason"]
