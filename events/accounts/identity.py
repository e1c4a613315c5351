"""Renaming players, merging two records of one person, and who may do so."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import IntegrityError, models, transaction
from django.db.models import Q

from events.access import events_run_by
from events.models import Entry, Event, Game, NameRequest, Player, Seed, User
from events.names import name_key
from events.players import free_name
from events.writes import Write, batch, writing
from scoring.refusal import Refusal

_ENTRY_DETAILS = ("club", "faction", "email", "initial_position", "army_list", "paid", "checked_in")


def players_managed_by(user: User) -> models.QuerySet[Player]:
    """The players in a user's own events. Another organiser's record is the owner's business."""
    if user.is_superuser:
        return Player.objects.all()
    entered = Entry.objects.filter(event__in=events_run_by(user)).values("player")
    other_staff = User.objects.filter(Q(is_staff=True) | Q(is_superuser=True)).exclude(pk=user.pk)
    return Player.objects.filter(pk__in=entered).exclude(user__in=other_staff)


def rename(player: Player, name: str, *, by: User | None = None, logged: bool = True) -> None:
    with _writing_events_of(player, by=by) as writes:
        old_name = Player.objects.get(pk=player.pk).name
        player.name = free_name(name, owner=player)
        player.key = name_key(player.name)
        player.save(update_fields=["name", "key"])
        for write in writes:
            write.everything_changed()  # Level players are listed by name.
            if logged:
                write.log("Renamed a player", before=old_name, after=player.name)


@transaction.atomic
def link_account(player: Player, user: User, *, by: User | None = None) -> None:
    """Give an account an existing player. Any games that it has played under another name come along."""
    if Player.objects.select_for_update().get(pk=player.pk).user_id:
        raise Refusal(f"{player.name} already has an account.")
    NameRequest.objects.filter(user=user).delete()
    if former := Player.objects.filter(user=user).first():
        _merge(player, former, by)
    else:
        player.user = user
        player.save(update_fields=["user"])


def merge(kept: Player, duplicate: Player, *, by: User) -> None:
    """Move everything of `duplicate` to `kept`, and delete it."""
    if elsewhere := duplicate.entries.exclude(event__in=events_run_by(by)).first():
        raise Refusal(
            f"{duplicate.name} also plays in {elsewhere.event}, which is not yours. Ask the site's owner."
        )
    _merge(kept, duplicate, by)


def _merge(kept: Player, duplicate: Player, by: User | None) -> None:
    if kept == duplicate:
        raise Refusal("Choose a different record to merge.")
    if kept.user_id and duplicate.user_id:
        raise Refusal("Both have an account. One must be deleted by its holder first.")
    with _writing_events_of(kept, duplicate, by=by) as writes:
        kept_entries = {entry.event_id: entry for entry in kept.entries.all()}
        for entry in duplicate.entries.filter(event__in=kept_entries):
            _merge_entries(kept_entries[entry.event_id], entry)
        _repoint(duplicate, kept)
        kept.user_id = kept.user_id or duplicate.user_id
        kept.title_prefix = kept.title_prefix or duplicate.title_prefix
        duplicate.delete()
        kept.save()
        for write in writes:
            write.everything_changed()
            write.log("Merged two records of one player", before=duplicate.name, after=kept.name)


def _merge_entries(kept: Entry, duplicate: Entry) -> None:
    theirs = Game.objects.of(duplicate)
    if theirs.of(kept).exists():
        raise Refusal(
            f"{kept} and {duplicate} have played each other in {kept.event}, so they are two people."
        )
    if clash := Game.objects.of(kept).filter(round__in=theirs.values("round")).first():
        raise Refusal(f"{kept} and {duplicate} both have a game in {kept.event}, {str(clash.round).lower()}.")
    # One record may have come into a bracket that the other had left: the player is still in it.
    still_in = Seed.objects.filter(entry=duplicate, withdrawn=False).values("stage")
    Seed.objects.filter(entry=kept, stage__in=still_in).update(withdrawn=False)
    _repoint(duplicate, kept)
    for detail in _ENTRY_DETAILS:
        setattr(kept, detail, getattr(kept, detail) or getattr(duplicate, detail))
    duplicate.delete()
    kept.save()


def _repoint(duplicate: models.Model, kept: models.Model) -> None:
    """Found from the models, so that the apps above this one need not be known here."""
    for relation in duplicate._meta.get_fields(include_hidden=True):
        if not isinstance(relation, models.ManyToOneRel):
            continue
        column = relation.field.name
        rows = relation.field.model._base_manager.filter(**{column: duplicate})
        for key in list(rows.values_list("pk", flat=True)):
            try:
                with transaction.atomic():
                    rows.filter(pk=key).update(**{column: kept})
            except IntegrityError:  # Each has one, such as a starting rating: the kept record's stands.
                rows.filter(pk=key).delete()


@contextmanager
def _writing_events_of(*players: Player, by: User | None) -> Iterator[list[Write]]:
    # Locked in one order, so that two renames cannot deadlock.
    events = Event.objects.filter(entries__player__in=players).distinct().order_by("pk")
    with batch(), ExitStack() as stack:
        yield [stack.enter_context(writing(event, by=by, even_if_finished=True)) for event in events]
