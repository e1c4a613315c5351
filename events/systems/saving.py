"""Keeping a system: in the site's library, or as a stage's own copy."""

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from events.games import describe, result_of
from events.models import Game, SavedSystem, Stage, User
from events.result_form import check_result
from events.writes import Write
from scoring.refusal import Refusal
from scoring.rules.files import parse_system
from scoring.rules.results import BadResult


def editable_by(user: User | AnonymousUser) -> QuerySet[SavedSystem]:
    if not isinstance(user, User):
        return SavedSystem.objects.none()
    return SavedSystem.objects.all() if user.is_superuser else user.saved_systems.all()


def save_system(saved: SavedSystem) -> None:
    try:
        saved.clean_fields()
        with transaction.atomic():
            saved.save()
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from error
    except IntegrityError as error:
        raise Refusal(
            f"There is already a system called “{saved.slug}”. Choose another short name."
        ) from error


def change_scoring(write: Write, stage: Stage, text: str) -> None:
    """Give a stage another system, provided that every result so far could have been reported under it."""
    before = stage.scoring
    stage.scoring = text
    system = parse_system(text)
    for game in stage.games.exclude(status=Game.Status.VOID).exclude(second=None).with_players():
        try:
            if result := result_of(game):
                check_result(stage, result)
        except BadResult as bad:
            stage.scoring = before
            raise Refusal(
                f"A result already reported does not fit ({describe(game)}): {bad.faults[0].message} "
                "To see these games under such a system without changing the event, use What if."
            ) from bad
    stage.save(update_fields=["scoring"])
    write.log(f"Changed the scoring of {stage} to {system.name}", before=before, after=text)
    write.stage_changed(stage)
