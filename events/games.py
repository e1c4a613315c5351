"""Changing a game's facts, with its log and its version. Who may do so is the caller's business."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal

from django.utils import timezone

from events.models import Ending, Entry, Game, Outcome, Submission
from events.writes import Write
from scoring.numbers import readable
from scoring.refusal import Refusal


@dataclass(frozen=True)
class Result:
    """How a game went, from its first player's side."""

    outcome: Outcome
    ending: Ending = Ending.PLAYED
    first_score: Decimal | None = None
    second_score: Decimal | None = None
    first_extras: Mapping[str, Decimal] = field(default_factory=dict)
    second_extras: Mapping[str, Decimal] = field(default_factory=dict)

    def flipped(self) -> "Result":
        """The same result from the other side. When both were absent, both lost."""
        outcome = self.outcome if self.ending == Ending.BOTH_ABSENT else self.outcome.opposite
        return Result(
            outcome, self.ending, self.second_score, self.first_score, self.second_extras, self.first_extras
        )


def result_of(game: Game) -> Result | None:
    if not game.outcome:
        return None
    return Result(
        Outcome(game.outcome),
        Ending(game.ending),
        game.first_score,
        game.second_score,
        {name: Decimal(value) for name, value in game.first_extras.items()},
        {name: Decimal(value) for name, value in game.second_extras.items()},
    )


def set_result(game: Game, result: Result) -> None:
    """Copy a result onto a game without saving it."""
    game.outcome, game.ending = result.outcome, result.ending
    game.first_score, game.second_score = result.first_score, result.second_score
    game.first_extras = {name: str(value) for name, value in result.first_extras.items()}
    game.second_extras = {name: str(value) for name, value in result.second_extras.items()}


def describe(game: Game) -> str:
    """The game's facts in a line, for the log and for notices."""
    if game.is_bye or not game.outcome:
        facts = [str(game)]
    elif game.winner:
        facts = [f"{game.winner} beat {game.loser}"]
    else:
        facts = [str(game) if game.ending == Ending.BOTH_ABSENT else f"{game.first} drew with {game.second}"]
    sides = [(game.first_score, game.first_extras), (game.second_score, game.second_extras)]
    (score, extras), (other_score, other_extras) = sides[::-1] if game.outcome == Outcome.LOSS else sides
    if score is not None and other_score is not None:
        facts.append(f"{readable(score)}–{readable(other_score)}")
    facts += [f"{name} {extras.get(name, 0)}–{other_extras.get(name, 0)}" for name in extras | other_extras]
    if game.ending != Ending.PLAYED:
        facts.append(game.get_ending_display().lower())
    if game.status != Game.Status.COUNTED:
        facts.append(game.get_status_display().lower())
    return ", ".join(facts)


@contextmanager
def changing(write: Write, game: Game, action: str) -> Iterator[None]:
    """Save what the block does to a game, new or stored, and log it as `action`."""
    stored = Game.objects.with_players().filter(pk=game.pk).first() if game.pk else None
    if stored:
        expect_version(stored, game.version)
    yield
    if game.first_id == game.second_id:
        raise Refusal("Nobody can play themselves.")
    game.version += 1
    game.save()
    before, after = describe(stored) if stored else "", describe(game)
    if stored and stored.reported_at and game.reported_at and stored.reported_at != game.reported_at:
        before, after = _dated(write, before, stored.reported_at), _dated(write, after, game.reported_at)
    write.log(action, game=game, before=before, after=after)
    write.game_changed(game, stored.reported_at if stored else None)
    if stored and stored.stage_id != game.stage_id:
        write.stage_changed(stored.stage)


def record(
    write: Write,
    game: Game,
    result: Result,
    *,
    status: Game.Status = Game.Status.COUNTED,
    reporter: Entry | None = None,
    at: datetime | None = None,
) -> None:
    """Give a game its result, or correct it. A correction keeps the report's time unless `at` is given."""
    with changing(write, game, "Corrected a result" if game.outcome else "Reported a result"):
        set_result(game, result)
        game.status, game.reporter = status, reporter
        game.reported_at = at or game.reported_at or timezone.now()


def void(write: Write, game: Game) -> None:
    """Stop a game from counting. A reported game is never deleted."""
    if game.status == Game.Status.VOID:
        raise Refusal("That game is already void.")
    with changing(write, game, "Voided a game"):
        game.status, game.dispute = Game.Status.VOID, ""


def expect_version(game: Game, version: int) -> None:
    if game.version != version:
        raise Refusal(f"Someone changed this game after you opened it. It now reads: {describe(game)}.")


def submission(write: Write, key: str) -> tuple[Submission, bool]:
    """The record of the form or request with this key, and whether this is the first time it is sent."""
    return Submission.objects.get_or_create(event=write.event, key=key)


def _dated(write: Write, text: str, moment: datetime) -> str:
    return f"{text}, on {moment.astimezone(write.event.zone):%Y-%m-%d %H:%M}"
