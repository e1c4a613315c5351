from django.db import models
from django.utils import timezone

from events.limits import LONGEST_RECORD
from events.models.people import User


class Notice(models.Model):
    """Something that the site has to tell a member, kept in their inbox."""

    class Kind(models.TextChoices):
        RESULT = "result", "A result of mine is reported or disputed"
        PAIRING = "pairing", "My next game or elimination match is set"
        CHALLENGE = "challenge", "A challenge moves on"
        REMINDER = "reminder", "I am reminded of a game, a list or a fee"
        RULING = "ruling", "A judge or organiser rules on something of mine"
        QUARTER = "quarter", "A quarter that I played in ends"
        TURN = "turn", "It is my turn in Reindeer Games"
        MESSAGE = "message", "A member writes to me"
        ACCOUNT = "account", "My name or password changes"
        DESK = "desk", "Something needs me as an organiser"

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    sender = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    subject = models.TextField(max_length=LONGEST_RECORD)
    body = models.TextField(blank=True, max_length=LONGEST_RECORD)
    path = models.CharField(max_length=200, blank=True, help_text="The page to go to.")
    at = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)

    class Meta:
        ordering = ["-at", "-pk"]

    def __str__(self) -> str:
        return self.subject
