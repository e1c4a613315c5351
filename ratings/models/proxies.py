"""A league's games and entries under names of their own, so that the admin can treat them its own way."""

from events.models import Entry, Game


class LeagueGame(Game):
    class Meta:
        proxy = True
        verbose_name = "league game"

    def __str__(self) -> str:
        return f"{self.winner} beat {self.loser}"


class LeaguePlayer(Entry):
    class Meta:
        proxy = True
        verbose_name = "league player"
