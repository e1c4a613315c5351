"""The Swiss priorities by brute force, sharing no code with the pairing that it checks."""

from functools import cache


def every_pairing(ids):
    if len(ids) % 2:
        ids = [*ids, None]
    if not ids:
        yield []
        return
    first, *rest = ids
    for other in rest:
        for games in every_pairing([player for player in rest if player != other]):
            yield [(first, other), *games]


def repeats(games, ids, met, had_bye):
    return sum(
        (one in had_bye and not had_bye.issuperset(ids)) if other is None else frozenset((one, other)) in met
        for one, other in games
    )


def after(games, met, had_bye):
    return (
        met | {frozenset(game) for game in games if game[1] is not None},
        had_bye | {one for one, other in games if other is None},
    )


@cache
def rounds_possible(ids, met, had_bye, rounds):
    return not rounds or any(
        rounds_possible(ids, *after(games, met, had_bye), rounds - 1)
        for games in every_pairing(ids)
        if not repeats(games, ids, met, had_bye)
    )


def balances_after(pairs):
    for a, b in pairs:
        own, far = (sum(1 - 2 * side for _, side in player.sides.games) for player in (a, b))
        had = [side for opponent, side in a.sides.games if opponent == b.id]
        a_is_first = had[-1] == 1 if had else own < far
        yield from (own + 1, far - 1) if a_is_first else (own - 1, far + 1)


def badness(games, field, rounds_after=0, side_limit=None):
    """What the priorities count, most important first."""
    ids = tuple(player.id for player in field)
    by_id = dict(zip(ids, field, strict=True))
    met = frozenset(frozenset((player.id, other)) for player in field for other in player.opponents)
    had_bye = frozenset(player.id for player in field if player.byes)
    pairs = [(by_id[one], by_id[other]) for one, other in games if other is not None]
    byes = [by_id[one] for one, other in games if other is None]
    balances = list(balances_after(pairs)) if side_limit else []
    return (
        repeats(games, ids, met, had_bye),
        not rounds_possible(ids, *after(games, met, had_bye), rounds_after),
        sum(a.opponents.count(b.id) for a, b in pairs) + sum(player.byes for player in byes),
        -sum(ids.index(player.id) for player in byes),
        sum(a.club == b.club != "" for a, b in pairs),
        sum(abs(balance) > side_limit for balance in balances),
        sum((a.points - b.points) ** 2 for a, b in pairs),
        sum(balance**2 for balance in balances),
        sum((ids.index(a.id) - ids.index(b.id)) ** 2 for a, b in pairs),
    )


def least_badness(field, rounds_after=0, fixed=(), side_limit=None):
    free = [player.id for player in field if not any(player.id in game for game in fixed)]
    return min(badness([*fixed, *games], field, rounds_after, side_limit) for games in every_pairing(free))
