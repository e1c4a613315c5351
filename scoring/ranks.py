import re
from collections.abc import Iterable


def shared_ranks(sorted_keys: Iterable[object]) -> list[int]:
    """A rank for each key, where equal neighbours share one: 1, 2, 2, 4."""
    ranks: list[int] = []
    previous = None
    for place, key in enumerate(sorted_keys, 1):
        ranks.append(ranks[-1] if ranks and key == previous else place)
        previous = key
    return ranks


def natural_key(name: str) -> tuple[str, str]:
    """Sorts names as people would: Division 2 before Division 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(10), name.casefold()), name
