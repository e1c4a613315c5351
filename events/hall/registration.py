"""Signing up, the cap and the waiting list."""

from django.db.models import QuerySet
from django.urls import reverse

from events.models import Entry, Event, Notice, Player
from events.notices import Note, notify
from events.tournament.entries import enter_player, still_in
from events.tournament.progress import published_rounds
from events.writes import Write
from scoring.refusal import Refusal


def places_left(event: Event) -> int | None:
    """None without a cap. A spare player takes up no place."""
    if event.capacity is None:
        return None
    return max(0, event.capacity - still_in(event, 1).filter(is_spare=False).count())


def waiting_list(event: Event) -> QuerySet[Entry]:
    waiting = event.entries.filter(waiting=True, dropped_after=None, disqualified=False)
    return waiting.select_related("player").order_by("entered_at", "pk")


def takes_sign_ups(event: Event) -> bool:
    return event.invites_sign_ups and not published_rounds(event).exists()


def sign_up(write: Write, player: Player, **details: object) -> Entry:
    """A player enters themselves: on the waiting list if the event is full, and not yet checked in."""
    if entry := write.event.entries.filter(player=player).first():
        return entry
    if not takes_sign_ups(write.event):
        raise Refusal(f"Sign-up for {write.event} is closed. Ask an organiser to enter you.")
    fill_places(write)  # Nobody passes those who are already waiting.
    return enter_player(write, player, waiting=places_left(write.event) == 0, checked_in=False, **details)


def set_sign_up(write: Write, *, is_open: bool, capacity: int | None) -> list[Entry]:
    """Returns those who moved up. A lower cap takes nobody's place away."""
    if (write.event.sign_up_open, write.event.capacity) != (is_open, capacity):
        write.event.sign_up_open, write.event.capacity = is_open, capacity
        write.event.save(update_fields=["sign_up_open", "capacity"])
        write.log(f"Sign-up is {'open' if is_open else 'closed'}, with {capacity or 'unlimited'} places")
    return fill_places(write)


def fill_places(write: Write) -> list[Entry]:
    """Move the waiting list up into any free places. Once play has begun, that is the organiser's call."""
    if published_rounds(write.event).exists():
        return []
    moving = list(waiting_list(write.event)[: places_left(write.event)])
    for entry in moving:
        give_place(write, entry)
    return moving


def give_place(write: Write, entry: Entry) -> None:
    """Take a player off the waiting list, whatever the cap says."""
    if not write.event.entries.filter(pk=entry.pk, waiting=True).update(waiting=False):
        return
    write.log(f"{entry} moved up from the waiting list")
    write.everything_changed()
    page = reverse("hall:me", args=[write.event.slug])
    notify(Notice.Kind.RULING, [Note(entry.player, f"{write.event}: you now have a place", path=page)])
