from collections.abc import Iterable
from typing import NamedTuple

from events.models import Notice, Player, User


class Note(NamedTuple):
    to: Player | User
    subject: str
    body: str = ""
    path: str = ""


def notify(kind: Notice.Kind, notes: Iterable[Note]) -> None:
    """Put each note in its reader's inbox. A player without an account has none."""
    Notice.objects.bulk_create(
        Notice(user_id=user_id, kind=kind, subject=note.subject, body=note.body, path=note.path)
        for note in notes
        if (user_id := note.to.user_id if isinstance(note.to, Player) else note.to.pk)
    )
