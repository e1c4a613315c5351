from django.contrib.auth.models import AbstractUser
from django.db import models

from events.names import LONGEST_NAME


class User(AbstractUser):
    """An account. Its name is its player's."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    is_staff = models.BooleanField("organiser", default=False, help_text="May create events.")
    is_superuser = models.BooleanField("owner", default=False, help_text="May do everything, in every event.")
    unmailed_notices = models.JSONField(default=list, blank=True, help_text="Kinds kept to the inbox.")

    def __str__(self) -> str:
        return self.player.name if hasattr(self, "player") else f"Member {self.pk}"

    def get_full_name(self) -> str:
        return str(self)

    def get_short_name(self) -> str:
        return str(self)


class People(models.Manager["Player"]):
    def get_queryset(self) -> models.QuerySet["Player"]:
        return super().get_queryset().filter(is_team=False)


class Player(models.Model):
    """A name with a history, with or without an account."""

    name = models.CharField(max_length=LONGEST_NAME)
    key = models.TextField(unique=True, editable=False, help_text="The name as it is matched.")
    user = models.OneToOneField(User, models.SET_NULL, null=True, blank=True, related_name="player")
    title_prefix = models.CharField(
        max_length=20, blank=True, editable=False, help_text="From the highest title won in any league."
    )
    is_team = models.BooleanField(
        default=False, editable=False, help_text="Not a person, but the name of a team in one event."
    )

    objects = People()
    with_teams = models.Manager["Player"]()

    class Meta:
        ordering = ["key"]

    def __str__(self) -> str:
        return self.title_prefix + self.name


class TitlePrefix(models.Model):
    """A prefix that some league awards: no name may start with it, and imports look past it."""

    text = models.CharField(max_length=20, unique=True)

    def __str__(self) -> str:
        return self.text
