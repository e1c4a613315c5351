"""Everything left to chance follows from the match's secret, so it can be checked and never redone."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass

from events.reindeer.engine.deer import Rating
from events.reindeer.engine.weights import STAGES, Phase, Weather

SIDES = 10


def new_secret() -> str:
    return secrets.token_hex(16)


@dataclass(frozen=True, repr=False)
class Dice:
    secret: str

    @property
    def fingerprint(self) -> str:
        """What is shown from the start, to prove at the end that the secret was never changed."""
        return hashlib.sha256(self.secret.encode()).hexdigest()

    def roll(self, stage: int, phase: Phase, deer: str, rating: Rating, attempt: int) -> int:
        return 1 + self._number(f"{stage}:{phase}:{deer}:{rating}:{attempt}") % SIDES

    def lot(self) -> int:
        """Which of the two teams drafts first: 0 or 1."""
        return self._number("lot") % 2

    def weather(self) -> list[Weather]:
        kinds = list(Weather)
        return [kinds[self._number(f"{stage}:weather") % len(kinds)] for stage in range(1, STAGES + 1)]

    def _number(self, message: str) -> int:
        return int.from_bytes(hmac.digest(self.secret.encode(), message.encode(), "sha256"), "big")
