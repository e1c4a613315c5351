"""No rounds: players find their own opponents and report."""

from events.formats.protocol import Draw, Format
from events.formats.turn import Turn
from events.models import Stage


class OpenPlay(Format):
    name, label = Stage.Pairing.OPEN.value, "Open play"
    summary = "A campaign: players find their own opponents"
    has_rounds = False
    everyone_may_meet = True

    def pair(self, turn: Turn) -> Draw:
        return Draw()

    def rounds_for(self, stage: Stage, players: int | None) -> int:
        return 0
