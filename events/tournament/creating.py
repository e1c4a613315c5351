"""A new tournament, and its stages."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Model

from events.limits import MOST_ROUNDS
from events.models import Event, Round, Stage, User
from events.tournament.progress import has_begun, paired_rounds
from events.tournament.rescoring import rescore
from events.writes import Write, writing
from scoring.refusal import Refusal
from scoring.rules.files import parse_system, write_system
from scoring.rules.system import System


def create_event(
    slug: str,
    system: System,
    *,
    name: str = "",
    pairing: str = Stage.Pairing.SWISS,
    rounds: int | None = None,
    by: User | None = None,
    **details: object,
) -> Event:
    """A tournament with one stage, organised by `by`. `details` are further fields of the event."""
    event = Event(slug=slug, name=name.strip() or slug, kind=Event.Kind.TOURNAMENT, **details)
    open_event(event, Stage(pairing=pairing, planned_rounds=rounds, scoring=write_system(system)), by=by)
    return event


@transaction.atomic
def open_event(event: Event, first_stage: Stage, *, by: User | None = None) -> None:
    """The same, from an unsaved event and stage."""
    _validate(event)
    try:
        with transaction.atomic():
            event.save()
    except IntegrityError as error:  # Only the slug can clash, and only the database can tell for certain.
        raise Refusal(
            f"There is already an event called “{event.slug}”. Choose another short name."
        ) from error
    if by:
        event.organisers.add(by)
    with writing(event, by=by) as write:
        write.log("Created the event")
        save_stage(write, first_stage)


def add_cut(write: Write, size: int, pairing: str = Stage.Pairing.KNOCKOUT, **settings: object) -> Stage:
    """A further stage, for the best `size` players of the one before and under the same scoring."""
    stage = Stage(cut_size=size, pairing=pairing, **settings)
    save_stage(write, stage)
    return stage


def save_stage(write: Write, stage: Stage) -> None:
    """Add a stage after the last, or change one as far as its games so far allow."""
    stored = Stage.objects.filter(pk=stage.pk).first()
    if stored:
        _check_change(stored, stage)
    else:
        last = write.event.stages.last()
        stage.event, stage.number = write.event, last.number + 1 if last else 1
        stage.scoring = stage.scoring or (last.scoring if last else "")
    if not stage.name or (stored and stage.name == _usual_name(stored)):
        stage.name = _usual_name(stage)
    _check_settings(stage)
    _validate(stage)
    # A table may have been stored since the stage was read.
    stage.standings_id = stored.standings_id if stored else None
    stage.save()
    if stored and stored.scoring != stage.scoring:
        rescore(write, stage)
    write.log(f"{'Changed' if stored else 'Added'} the stage “{stage}”")
    write.stage_changed(stage)


def remove_stage(write: Write, stage: Stage) -> None:
    if stage.number == 1:
        raise Refusal("An event needs its first stage. Change it instead.")
    if stage != write.event.stages.last():
        raise Refusal(f"Another stage follows {stage}. Remove that one first.")
    if has_begun(stage):
        raise Refusal(f"{stage} has begun. Undo its rounds first.")
    write.log(f"Removed the stage “{stage}”")
    standings = stage.standings
    stage.delete()
    if standings:
        standings.delete()


def _usual_name(stage: Stage) -> str:
    return f"Top {stage.cut_size}" if stage.number > 1 else stage.get_pairing_display()


def _check_settings(stage: Stage) -> None:
    parse_system(stage.scoring)
    if stage.number == 1 and stage.cut_size:
        raise Refusal("Everyone plays in the first stage. For a cut, add a stage after it.")
    if stage.number > 1 and (stage.cut_size or 0) < 2:
        raise Refusal("At least two players must qualify for a stage. Say how many.")
    if stage.planned_rounds is None:
        return
    if stage.pairing == Stage.Pairing.OPEN:
        raise Refusal("Open play has no rounds. Leave the number of rounds out.")
    if not 1 <= stage.planned_rounds <= MOST_ROUNDS:
        raise Refusal(f"A stage has from 1 to {MOST_ROUNDS:,} rounds, not {stage.planned_rounds:,}.")


def _check_change(stored: Stage, stage: Stage) -> None:
    if (stage.pairing, stage.policy) != (stored.pairing, stored.policy) and has_begun(stored):
        raise Refusal(f"{stored} has begun, so its way of pairing cannot change. Add a stage instead.")
    if stage.pairing != stored.pairing and stored.games.filter(round__status=Round.Status.PLANNED).exists():
        raise Refusal(f"{stored} has games fixed in advance. Remove them before changing how it is paired.")
    if stage.cut_size != stored.cut_size and stage.number > 1 and stored.seeds.exists():
        raise Refusal(f"The cut to {stored} has been made. Undo the cut before changing its size.")
    paired = paired_rounds(stored.event).filter(stage=stored).count()
    if stage.planned_rounds is not None and stage.planned_rounds < paired:
        raise Refusal(
            f"Round {paired} of {stored} is already paired, so it cannot have fewer rounds than that."
        )


def _validate(row: Model) -> None:
    try:
        row.clean_fields(exclude=["standings"])
    except ValidationError as error:
        labels = {field.name: field.verbose_name for field in row._meta.fields}
        faults = (
            f"The {labels[name]} will not do. {' '.join(why)}" for name, why in error.message_dict.items()
        )
        raise Refusal(" ".join(faults)) from error
