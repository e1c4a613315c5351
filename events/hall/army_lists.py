"""Army lists, which only their owner and the organisers see until they are revealed."""

from events.access import Role
from events.hall.roster import change_entry, locked
from events.models import Entry, Event
from events.writes import Write
from scoring.refusal import Refusal


def may_read_lists(event: Event, role: Role) -> bool:
    return event.lists_revealed or role >= Role.ORGANISER


def may_hand_in(event: Event, entry: Entry) -> bool:
    """Once the others' lists can be read, a list that is in stays as it is."""
    return not event.is_finished and not (event.lists_revealed and entry.army_list)


def hand_in(write: Write, entry: Entry, army_list: str, faction: str) -> None:
    entry = locked(write, entry)
    if not may_hand_in(write.event, entry):
        raise Refusal("The lists have been revealed, so only an organiser can change yours now.")
    change_entry(write, entry, army_list=army_list, faction=faction)


def reveal_lists(write: Write, *, revealed: bool) -> None:
    write.event.lists_revealed = revealed
    write.event.save(update_fields=["lists_revealed"])
    write.log("Revealed the army lists" if revealed else "Hid the army lists")
