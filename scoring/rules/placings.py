"""Places in a knockout, which come from how far each player got and not from points."""

from collections.abc import Collection
from math import inf

from scoring.rules.field import Field
from scoring.rules.system import Outcome


def knockout_progress(field: Field, gone: Collection[int] = ()) -> dict[int, float]:
    """The round in which each player went out, with a half more for winning the third-place game.

    Whoever is `gone` without having lost went out in the round after their last game.
    """
    progress = dict.fromkeys(field.tallies, inf)
    last_round = dict.fromkeys(field.tallies, 0)
    for game in sorted(field.games, key=lambda game: game.round or 0):
        keys = [key for key in (game.player, game.opponent) if key is not None]
        among_losers = all(progress[key] < inf for key in keys)
        for key in keys:
            won = game.seen_by(key).outcome == Outcome.WIN
            last_round[key] = game.round or 0
            if among_losers:
                progress[key] += 0.5 * won
            else:
                progress[key] = inf if won else last_round[key]
    for key in gone:
        if progress.get(key) == inf:
            progress[key] = last_round[key] + 1
    return progress
