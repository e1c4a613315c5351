from django.db import models


class Standings(models.Model):
    """A whole ranked table in one row, because one write is far cheaper than a write for each player."""

    revision = models.PositiveIntegerField(default=0)
    lines = models.JSONField(default=list)

    class Meta:
        verbose_name_plural = "standings"

    def __str__(self) -> str:
        return f"Standings, revision {self.revision}"
