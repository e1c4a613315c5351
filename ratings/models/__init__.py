"""League → Quarter → Elimination → Title. A league's games are `events.Game` rows in its stages."""

from ratings.models.challenge import Challenge, Choice, SchedulingNote, SealedChoice, Ship
from ratings.models.claim import Claim
from ratings.models.elimination import Elimination, Lot, Title
from ratings.models.league import GivenRating, League
from ratings.models.origins import FirstVersion, Link, LinkedGame
from ratings.models.proxies import LeagueGame, LeaguePlayer
from ratings.models.quarter import LedgerLine, Quarter

__all__ = [
    "Challenge",
    "Choice",
    "Claim",
    "Elimination",
    "FirstVersion",
    "GivenRating",
    "League",
    "LeagueGame",
    "LeaguePlayer",
    "LedgerLine",
    "Link",
    "LinkedGame",
    "Lot",
    "Quarter",
    "SchedulingNote",
    "SealedChoice",
    "Ship",
    "Title",
]
