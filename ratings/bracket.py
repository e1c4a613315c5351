"""An elimination's rounds and matches: reading them, and moving on when a round is complete."""

from dataclasses import dataclass
from itertools import pairwise

from events.models import Entry, Game, Notice, Outcome, Round, Seed
from events.notices import Note, notify
from events.pairing.knockout import reseed_round
from events.writes import Write
from ratings import titles
from ratings.models import Elimination, League, Title
from ratings.selection.matches import keep_in_step


@dataclass
class Bracket:
    seeds: list[Seed]
    rounds: list[list[Game]]  # Matches and byes.

    @property
    def has_begun(self) -> bool:
        decided = any(game.outcome and not game.is_bye for games in self.rounds for game in games)
        return decided or any(seed.withdrawn for seed in self.seeds)

    @property
    def is_waiting(self) -> bool:
        return bool(self.rounds) and any(game.status == Game.Status.SCHEDULED for game in self.rounds[-1])

    @property
    def champion(self) -> Entry | None:
        left = self.still_in()
        return left[0].entry if len(left) == 1 else None

    def still_in(self) -> list[Seed]:
        """Those who have not lost the latest round, and any replacement who waits for the next."""
        latest = self.rounds[-1] if self.rounds else []
        through = entry_ids(latest) - _loser_ids(latest)
        appeared = entry_ids([game for games in self.rounds for game in games])
        seeds = [seed for seed in self.seeds if not seed.withdrawn]
        return [seed for seed in seeds if seed.entry_id in through or seed.entry_id not in appeared]

    def first_unsound_round(self) -> int | None:
        """The number of the first round that does not follow from the results of the one before."""
        for number, (before, games) in enumerate(pairwise(self.rounds), 2):
            undecided = any(game.status == Game.Status.SCHEDULED for game in before)
            if undecided or _loser_ids(before) & entry_ids(games):
                return number
        return None


def bracket_of(elimination: Elimination) -> Bracket:
    rounds: dict[int | None, list[Game]] = {}
    for game in elimination.stage.games.with_players().order_by("round__number", "table", "pk"):
        rounds.setdefault(game.round_id, []).append(game)
    return Bracket(list(elimination.stage.seeds.select_related("entry__player")), list(rounds.values()))


def advance(write: Write, league: League, elimination: Elimination) -> None:
    """Reopen any match whose game is void. Once a round is complete, pair the next or award the title."""
    for game in elimination.stage.games.filter(status=Game.Status.VOID):
        reopen(league, game)
        game.save()
    keep_in_step(league, elimination)
    bracket = bracket_of(elimination)
    if bracket.is_waiting or Title.objects.filter(elimination=elimination).exists():
        return
    if champion := bracket.champion:
        titles.award(write, elimination, champion)
    elif bracket.still_in():
        _pair_round(write, elimination, bracket)


def reopen(league: League, game: Game) -> None:
    """Leave an open match in a game's place in its bracket. The caller saves the game."""
    Game.objects.create(
        stage_id=game.stage_id,
        round_id=game.round_id,
        table=game.table,
        first_id=game.first_id,
        second_id=game.second_id,
    )
    take_out(league, game)


def take_out(league: League, game: Game) -> None:
    game.stage_id, game.round_id, game.table = league.elimination_stage_id, None, None


def tell_players(write: Write, elimination: Elimination, games: list[Game]) -> None:
    league, notes = write.event.league, []
    selections = keep_in_step(league, elimination)
    for game in games:
        path = selections.get(game.pk, league).get_absolute_url()
        for entry in filter(None, (game.first, game.second)):
            opponent = game.opponent_of(entry)
            news = f"you meet {opponent}" if opponent else "you have a bye"
            body = "Choose your ships in secret, and the loser reports." if opponent else "You go through."
            notes.append(Note(entry.player, f"{elimination}: {news}", body, path))
    notify(Notice.Kind.PAIRING, notes)


def _pair_round(write: Write, elimination: Elimination, bracket: Bracket) -> None:
    entries = {seed.number: seed.entry for seed in bracket.still_in()}
    numbers = {seed.entry_id: seed.number for seed in bracket.seeds}
    byes = [numbers.get(game.first_id, 0) for games in bracket.rounds for game in games if game.is_bye]
    pairs, bye = reseed_round(entries, byes)
    stage = elimination.stage
    new_round = stage.rounds.create(number=len(bracket.rounds) + 1, status=Round.Status.PUBLISHED)
    games = [
        Game(stage=stage, round=new_round, table=table, first=entries[better], second=entries[worse])
        for table, (better, worse) in enumerate(pairs, 1)
    ]
    if bye:
        sits_out = Game(stage=stage, round=new_round, first=entries[bye])
        sits_out.outcome, sits_out.status = Outcome.WIN, Game.Status.COUNTED
        games.append(sits_out)
    Game.objects.bulk_create(games)
    write.log(f"Paired round {new_round.number} of the {elimination}", after="; ".join(map(str, games)))
    tell_players(write, elimination, games)


def entry_ids(games: list[Game]) -> set[int]:
    return {pk for game in games for pk in (game.first_id, game.second_id) if pk}


def _loser_ids(games: list[Game]) -> set[int]:
    return {game.loser.pk for game in games if game.loser}
