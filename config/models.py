"""What belongs to the site as a whole."""

from django.db import models
from django.urls import reverse

from events.models import User
from events.models.entry import new_token


class Club(models.Model):
    """Whose site this is. There is at most one row."""

    name = models.CharField("club’s name", max_length=60, blank=True, help_text="At the top of every page.")
    words = models.TextField(
        "a few words",
        max_length=500,
        blank=True,
        help_text="For the home page: who you are, what you play, and when and where you meet.",
    )
    logo = models.BinaryField(default=bytes, help_text="A PNG image.")
    logo_hash = models.CharField(max_length=12, blank=True, editable=False)

    def __str__(self) -> str:
        return self.name or "Musterhall"

    @classmethod
    def current(cls) -> "Club":
        return cls.objects.defer("logo").first() or cls(pk=1)

    @property
    def logo_url(self) -> str:
        """It changes with the logo, so browsers can keep what they fetch."""
        return f"{reverse('club:logo')}?v={self.logo_hash}" if self.logo_hash else ""


class CalendarLink(models.Model):
    """The secret address of a member's own calendar. It is for reading that calendar, and nothing else."""

    user = models.OneToOneField(User, models.CASCADE, related_name="calendar_link")
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)

    def __str__(self) -> str:
        return f"The calendar of {self.user}"

    def get_absolute_url(self) -> str:
        return reverse("club:own-calendar", args=[self.token])
