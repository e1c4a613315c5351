from django.db import models
from django.utils import timezone

from events.models.people import User


class Upload(models.Model):
    """A file that is waiting between its preview and its import."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.CharField(max_length=255)
    content = models.BinaryField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
