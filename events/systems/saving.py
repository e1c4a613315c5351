"""Keeping a system: in the site's library, or as a stage's own copy."""

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from events.models import SavedSystem, Stage, User
from events.tournament.rescoring import rescore
from events.writes import Write
from scoring.refusal import Refusal
from scoring.rules.files import parse_system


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
    """Give a stage another system, provided that it can score every result so far."""
    before, system = stage.scoring, parse_system(text)
    stage.scoring = text
    rescore(write, stage)
    stage.save(update_fields=["scoring"])
    write.log(f"Changed the scoring of {stage} to {system.name}", before=before, after=text)
    write.stage_changed(stage)
