"""The players whom a file would add to the site, and whether they look like misspellings."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from events.models import Player
from events.names import clean_name, name_key, without_title
from events.players import title_prefixes
from events.sheets.kinds import Parsed, word_key
from events.sheets.layout import Layout
from events.sheets.reading import Table
from scoring.refusal import quoted

_TOTALS = ("total", "totals", "grandtotal", "sum", "average")
_SHORTEST_WITH_A_SLIP = 4  # Shorter names are all one slip from each other.


def _player_name(text: str) -> str:
    clean_name(without_title(text))  # A title alone is not a name.
    return text


NAME = Parsed(_player_name)


@dataclass(frozen=True)
class Newcomer:
    name: str
    resembles: str = ""


def unknown_names(table: Table, layout: Layout) -> list[str]:
    columns = [column.name for column in layout.columns if column.kind is NAME]
    spellings = dict.fromkeys(row.values.get(column) for row in table.rows for column in columns)
    prefixes = title_prefixes()
    bare = [without_title(name, prefixes) for name in spellings if isinstance(name, str)]
    known = set(Player.objects.values_list("key", flat=True))
    return [name for name in bare if name_key(name) not in known]


def refuse_total_row(table: Table, unknown: list[str]) -> None:
    """A sum under the table would otherwise become a player called Total."""
    last = table.rows[-1]
    if any(isinstance(value, int) for value in last.values.values()):
        for column, name in last.values.items():
            if name in unknown and word_key(str(name)) in _TOTALS:
                message = f"{quoted(name)} looks like a sum. Remove the row or, for a player, move it up."
                table.fault(last, column, message)


def with_near_matches(names: list[str]) -> list[Newcomer]:
    """Those of the names that an import has just made players of, each with any player whom it resembles."""
    if not names:
        return []
    keys = dict.fromkeys(map(name_key, names))
    players = dict(Player.objects.values_list("key", "name"))
    # Two names are near if they share a form, so no name is compared with every other.
    holders = {form: name for key, name in players.items() if key not in keys for form in _forms(key)}
    newcomers = []
    for key in filter(players.__contains__, keys):
        forms = list(_forms(key))
        newcomers.append(
            Newcomer(players[key], next((holders[form] for form in forms if form in holders), ""))
        )
        for form in forms:
            holders.setdefault(form, players[key])
    return newcomers


def _forms(key: str) -> Iterator[str]:
    """The name without accents or punctuation, with its words sorted, and with each letter left out."""
    words = ["".join(filter(str.isalnum, word)) for word in unicodedata.normalize("NFKD", key).split()]
    plain = "".join(words) or key
    yield plain
    yield "".join(sorted(words)) or key
    if len(plain) >= _SHORTEST_WITH_A_SLIP:
        # Player 1 and Player 2 are told apart on purpose.
        yield from (plain[:at] + plain[at + 1 :] for at, char in enumerate(plain) if not char.isdigit())
