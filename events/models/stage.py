from django.db import models

from events.models.entry import Entry
from events.models.event import Event
from scoring.models import Standings


class Stage(models.Model):
    """A part of an event with one way of pairing and one table."""

    EVENT_PATH = "event"

    class Pairing(models.TextChoices):
        SWISS = "swiss"
        ROUND_ROBIN = "round-robin", "Round robin"
        KNOCKOUT = "knockout"
        OPEN = "open", "Open play"

    class Policy(models.TextChoices):
        BRACKET = "bracket", "A fixed bracket"
        RESEED = "reseed", "Best against worst in every round"

    event = models.ForeignKey(Event, models.CASCADE, related_name="stages")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=60)
    pairing = models.CharField(max_length=12, choices=Pairing, default=Pairing.SWISS)
    planned_rounds = models.PositiveIntegerField(null=True, blank=True)
    policy = models.CharField("knockout policy", max_length=8, choices=Policy, default=Policy.BRACKET)
    third_place = models.BooleanField("play a game for third place", default=False)
    cycles = models.PositiveSmallIntegerField(
        "everyone meets", choices=[(1, "Once"), (2, "Twice, with sides swapped")], default=1
    )
    protected_rounds = models.PositiveSmallIntegerField(
        "keep club-mates apart up to round", default=1, help_text="0 lets them meet from the start."
    )
    pair_by_wins = models.BooleanField("match opponents on wins, not points", default=False)
    opens_with_halves = models.BooleanField("round 1 is top half against bottom half", default=False)
    cut_size = models.PositiveIntegerField(
        "players who qualify", null=True, blank=True, help_text="From the stage before."
    )
    scoring = models.TextField(
        blank=True,
        help_text="The stage's own copy of its scoring system, as TOML. A league's stages have none.",
    )
    standings = models.OneToOneField(Standings, models.SET_NULL, null=True, editable=False, related_name="+")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_stage_a_number")]

    def __str__(self) -> str:
        return self.name


class Seed(models.Model):
    """A player's stored place in a stage that they qualified for."""

    EVENT_PATH = "stage__event"

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="seeds")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="seeds")
    number = models.PositiveIntegerField()
    withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["stage", "entry"], name="one_seed_an_entry")]

    def __str__(self) -> str:
        return f"{self.number}. {self.entry}"


class Round(models.Model):
    """In a tournament, round numbers run on from one stage into the next."""

    EVENT_PATH = "stage__event"

    class Status(models.TextChoices):
        PLANNED = "planned"  # Not paired yet: it may have a scenario, a start time and fixed games.
        DRAFT = "draft"
        PUBLISHED = "published"

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PLANNED)
    scenario = models.CharField(max_length=200, blank=True)
    starts_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["stage", "number"], name="one_round_a_number")]

    def __str__(self) -> str:
        return f"Round {self.number}"
