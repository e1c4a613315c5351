"""Changing a few seats of a paired round by hand. Everyone else stays where they are."""

from itertools import count

from django.utils import timezone

from events import games
from events.desk.drafts import drift_of
from events.formats.turn import draw_order
from events.games import Result
from events.models import Ending, Entry, Game, Outcome, Round, Stage
from events.tournament.entries import present
from events.tournament.matchmaking import due_to_play, history
from events.tournament.progress import draft_round, seating
from events.tournament.reporting import enter_result
from events.tournament.rounds import announce_games, redo_round, undo_round
from events.tournament.seats import add_game
from events.writes import Write
from scoring.refusal import Refusal


def game_in(round_: Round, entry: Entry) -> Game | None:
    standing = Game.objects.filter(round=round_).exclude(status=Game.Status.VOID)
    return standing.of(entry).with_players().select_related("round").first()


def swap_players(write: Write, round_: Round, one: Entry, other: Entry) -> list[Game]:
    """Each takes the other's seat. A result that was given for the wrong pair is voided."""
    mine, theirs = _expect_game(round_, one), _expect_game(round_, other)
    if mine == theirs:
        raise Refusal(f"{one} and {other} are in the same game. Choose players from two tables.")
    mine, theirs = _without_results(write, round_, [mine, theirs])
    for game, leaver, newcomer in (mine, one, other), (theirs, other, one):
        with games.changing(write, game, f"Swapped {one} and {other} in round {round_.number}"):
            setattr(game, "first" if game.first == leaver else "second", newcomer)
            game.is_fixed = False
    return _announced(write, round_, [mine, theirs])


def record_real_opponent(write: Write, round_: Round, player: Entry, opponent: Entry) -> list[Game]:
    """These two played each other, at `player`'s table, which leaves their paired opponents to meet."""
    paired_with = _expect_game(round_, player).opponent_of(player)
    if player == opponent:
        raise Refusal("Nobody can play themselves.")
    if paired_with == opponent:
        raise Refusal(f"{player} and {opponent} are already paired. To move their game, swap tables.")
    if paired_with:
        return swap_players(write, round_, paired_with, opponent)
    if left_over := _expect_game(round_, opponent).opponent_of(opponent):
        return swap_players(write, round_, left_over, player)
    raise Refusal(f"{player} and {opponent} both have byes. Swap each with a player at a table instead.")


def swap_tables(write: Write, round_: Round, one: int, other: int) -> list[Game]:
    """Exchange two tables' games, or move a game to an empty table."""
    moving = [game for game in seating(round_) if game.table in (one, other)]
    if one == other or not moving:
        raise Refusal(
            f"Give two different tables, at least one of them with a game in round {round_.number}."
        )
    for game in moving:
        target = other if game.table == one else one
        if write.event.tables.filter(number=target, in_use=False).exists():
            raise Refusal(f"Table {target} is out of use. Choose another, or put it back in use.")
        with games.changing(write, game, f"Moved a game from table {game.table} to table {target}"):
            game.table = target
    return _announced(write, round_, moving)


def seat(write: Write, round_: Round, entry: Entry, table: int | None = None) -> Game:
    """Find a player a game: against whoever has the bye, with or in place of a spare, or else a bye."""
    seated, met = seating(round_), history(round_.stage)[0][entry.pk]
    table = _free_table(write, seated, entry.fixed_table, table)
    for game in seated:
        if game.is_bye and not game.is_fixed and game.first_id not in met:
            with games.changing(write, game, f"Turned a bye into a game in round {round_.number}"):
                game.second, game.table = entry, table
                game.outcome, game.status, game.reported_at = "", Game.Status.SCHEDULED, None
            return _announced(write, round_, [game])[0]
    for game in seated:
        if (spare := _spare_side(game)) and not {game.first_id, game.second_id} & set(met):
            with games.changing(write, game, f"Gave the spare player's seat to {entry}"):
                setattr(game, spare, entry)
            return _announced(write, round_, [game])[0]
    busy = {entry.pk, *met, *(side for game in seated for side in (game.first_id, game.second_id))}
    spares = [one for one in present(round_.stage, round_.number).filter(is_spare=True) if one.pk not in busy]
    game = add_game(write, round_, entry, min(spares, key=draw_order, default=None), table)
    if game.is_bye and round_.status == Round.Status.PUBLISHED:
        game.reported_at = timezone.now()
        game.save(update_fields=["reported_at"])
    return _announced(write, round_, [game])[0]


def vacate(write: Write, round_: Round, entry: Entry, *, forfeit: bool) -> Game | None:
    """Take a player out of a round being played, and return their opponent's game as it now is.

    A game with a result stays. Only Swiss can find the opponent another game: elsewhere it is forfeited.
    """
    game = game_in(round_, entry)
    if game is None or (game.outcome and not game.is_bye):
        return None
    opponent, is_swiss = game.opponent_of(entry), round_.stage.pairing == Stage.Pairing.SWISS
    if opponent and (forfeit or not is_swiss):
        outcome = Outcome.LOSS if game.first == entry else Outcome.WIN
        return enter_result(write, game, Result(outcome, Ending.NO_SHOW))
    if is_swiss:
        games.void(write, game)
    return seat(write, round_, opponent, game.table) if opponent and not opponent.is_spare else None


def mend_draft(write: Write) -> None:
    """Make the draft, if there is one, match who is here now. With nobody to pair, it is discarded."""
    round_ = draft_round(write.event)
    if round_ is None:
        return
    drift = drift_of(round_, seating(round_))
    if drift and round_.stage.pairing != Stage.Pairing.SWISS:
        is_playable = len(due_to_play(round_.stage, round_.number)) > 1
        (redo_round if is_playable else undo_round)(write, round_)
        return
    gone = set(drift.gone)
    for game in seating(round_):
        if gone & {game.first, game.second}:
            write.log(f"Took a game out of the draft of round {round_.number}", before=str(game))
            game.delete()
    for entry in drift_of(round_, seating(round_)).unseated:
        seat(write, round_, entry)


def _expect_game(round_: Round, entry: Entry) -> Game:
    if round_.status != Round.Status.PLANNED and (game := game_in(round_, entry)):
        return game
    raise Refusal(f"{entry} has no game in round {round_.number}. Choose a player who has one.")


def _without_results(write: Write, round_: Round, old: list[Game]) -> list[Game]:
    fresh = []
    for game in old:
        if game.outcome and not game.is_bye:
            games.void(write, game)
            fresh.append(add_game(write, round_, game.first, game.second, game.table))
        else:
            fresh.append(game)
    return fresh


def _spare_side(game: Game) -> str | None:
    if game.second is None or game.outcome or game.is_fixed:
        return None
    return "first" if game.first.is_spare else "second" if game.second.is_spare else None


def _free_table(write: Write, seated: list[Game], *wishes: int | None) -> int:
    taken = {game.table for game in seated}
    taken.update(write.event.tables.filter(in_use=False).values_list("number", flat=True))
    wished = [table for table in wishes if table and table not in taken]
    return wished[0] if wished else next(table for table in count(1) if table not in taken)


def _announced(write: Write, round_: Round, changed: list[Game]) -> list[Game]:
    if round_.status == Round.Status.PUBLISHED:
        announce_games(write, [game for game in changed if game.is_bye or not game.outcome])
    return changed
