from datetime import timedelta

from django.db import models
from django.utils import timezone

from events.models.event import Event


class Clock(models.Model):
    """The countdown of the round being played."""

    EVENT_PATH = "event"

    event = models.OneToOneField(Event, models.CASCADE, related_name="clock")
    round_number = models.PositiveIntegerField(help_text="0 before round 1, and in open play.")
    minutes = models.PositiveIntegerField(help_text="What it was started with.")
    ends_at = models.DateTimeField(null=True, blank=True, help_text="Empty once it is cleared.")
    paused_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        minutes, seconds = divmod(self.seconds_left, 60)
        return (
            f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
        )

    @property
    def seconds_left(self) -> int:
        left = self.ends_at - (self.paused_at or timezone.now()) if self.ends_at else timedelta()
        return max(0, round(left.total_seconds()))


class Announcement(models.Model):
    """Shown on the projector and on every player's phone until it is taken down."""

    EVENT_PATH = "event"

    event = models.ForeignKey(Event, models.CASCADE, related_name="announcements")
    text = models.CharField(max_length=200)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-at", "-pk"]

    def __str__(self) -> str:
        return self.text
