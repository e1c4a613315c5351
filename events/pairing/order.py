"""Orders within a Swiss score group that ignore the tie-breaks."""

from collections.abc import Iterable, Mapping
from hashlib import blake2b

from scoring.rules.game import Outcome

_BEST_FIRST = (Outcome.WIN, Outcome.DRAW, Outcome.LOSS)


def drawn(lot: int, round_number: int) -> bytes:
    """Sorts players at random: afresh for each round, but always alike for the same stored lots."""
    return blake2b(f"{lot} {round_number}".encode(), digest_size=8).digest()


def win_path(outcomes: Mapping[int, str], rounds: Iterable[int]) -> list[int]:
    """Sorts players by their `outcomes` in these rounds, earliest first. A missed round is a loss."""
    return [_BEST_FIRST.index(Outcome(outcomes.get(number, Outcome.LOSS))) for number in sorted(rounds)]
