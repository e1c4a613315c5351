from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone

from events.models.people import User

# These are routes of their own beside the events' slugs.
RESERVED_SLUGS = ("new", "import")


@cache
def time_zone_names() -> list[str]:
    return sorted(available_timezones() - {"localtime"})


def validate_time_zone(name: str) -> None:
    if name not in time_zone_names():
        raise ValidationError(f"There is no time zone called “{name}”. Use a name such as Europe/London.")


def validate_unreserved(slug: str) -> None:
    if slug in RESERVED_SLUGS:
        raise ValidationError(f"“{slug}” is reserved. Choose another short name.")


class Event(models.Model):
    """A tournament, a league or a Reindeer match. Its row is the lock that its writers queue for."""

    EVENT_PATH = "pk"

    class Kind(models.TextChoices):
        """Each value is also the URL namespace, and the template folder, of that kind's pages."""

        TOURNAMENT = "tournament"
        LEAGUE = "league"
        REINDEER = "reindeer", "Reindeer Games"

    name = models.CharField(max_length=100)
    slug = models.SlugField(
        "short name",
        unique=True,
        validators=[validate_unreserved],
        help_text="Used in addresses and commands: letters, digits and hyphens.",
    )
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.TOURNAMENT)
    description = models.TextField(blank=True)
    time_zone = models.CharField(max_length=64, default="UTC", validators=[validate_time_zone])
    starts_on = models.DateField(null=True, blank=True)

    organisers = models.ManyToManyField(User, blank=True, related_name="organised_events")
    scorers = models.ManyToManyField(User, blank=True, related_name="scored_events")
    organisers_only = models.BooleanField("only organisers and scorers enter results", default=False)

    sign_up_open = models.BooleanField("players can sign themselves up", default=False)
    capacity = models.PositiveIntegerField(
        null=True, blank=True, help_text="Later sign-ups join a waiting list. Leave blank for no limit."
    )
    lists_revealed = models.BooleanField("army lists are public", default=False)
    standings_hidden = models.BooleanField(default=False)

    created_at = models.DateTimeField(default=timezone.now, editable=False)
    finished_at = models.DateTimeField(null=True, blank=True, editable=False)
    revision = models.BigIntegerField(default=0, editable=False, help_text="Raised by every change.")

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse(f"{self.kind}:home", args=[self.slug])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def is_finished(self) -> bool:
        return self.finished_at is not None


class Table(models.Model):
    """A table with a name, or out of use. Ordinary tables are just numbers and need no row."""

    EVENT_PATH = "event"

    event = models.ForeignKey(Event, models.CASCADE, related_name="tables")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=60, blank=True)
    in_use = models.BooleanField(default=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_table_a_number")]

    def __str__(self) -> str:
        return f"{self.number} ({self.name})" if self.name else str(self.number)
