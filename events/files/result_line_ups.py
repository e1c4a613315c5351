"""Which board of its match each row of a results file is."""

from functools import cached_property
from typing import NamedTuple

from events.files.result_columns import BOARD, ENDING, TABLE
from events.files.result_games import holds
from events.files.result_rounds import Misplaced
from events.files.result_rows import side_in
from events.files.result_run import Run
from events.models import Entry, Game, Stage
from events.sheets.reading import Row
from events.teams import boards
from scoring.rules.game import Ending, GameResult


class BoardRow(NamedTuple):
    """A row with those whom it names: two players, one player, or two teams."""

    row: Row
    player: Entry
    opponent: Entry | None

    @property
    def people(self) -> set[int]:
        return {entry.pk for entry in (self.player, self.opponent) if entry and not entry.is_team}

    @property
    def is_board(self) -> bool:
        return bool(self.people) or self.row.get(ENDING) == Ending.BOTH_ABSENT


class LineUp:
    """One match's boards, as its rows take them."""

    def __init__(self, run: Run, stage: Stage, match: Game, *, may_reseat: bool) -> None:
        self.run, self.game, self.may_reseat = run, match, may_reseat
        self.stage = stage
        stored = boards.boards_of(match)
        self.standing = boards.standing(stored)
        self.untaken = dict(self.standing)
        self.voided = [board for board in stored if board.status == Game.Status.VOID]
        self.unseated: list[tuple[BoardRow, GameResult]] = []

    def match(self, line: BoardRow, result: GameResult) -> None:
        """Fill in the board that the row's players have, if they have one."""
        board = next((each for each in self.untaken.values() if _is_board_of(each, line)), None)
        voided = (each for each in self.voided if _is_board_of(each, line))
        if not (board and board.outcome) and any(holds(each, line.player, result) for each in voided):
            self.run.summary.skipped += 1
        elif board:
            del self.untaken[board.board or 0]
            self.run.games.fill(board, line.player, result, self._side(line))
        elif self.game.status == Game.Status.VOID:
            raise Misplaced("player", f"{self.game} is void. Bring it back on its page first.")
        else:
            self.unseated.append((line, result))

    def seat_the_rest(self) -> None:
        """Rows with a board's number go first, so that the others cannot take it."""
        for line, result in sorted(self.unseated, key=lambda each: each[0].row.get(BOARD) is None):
            with self.run.faults_of(line.row):
                board = Game(stage=self.stage, round=self.game.round, match=self.game)
                board.first, board.second, board.board = line.player, line.opponent, self._free_board(line)
                board.first_side = self._side(line)
                if len(line.people) == 2:
                    board.table = line.row.get(TABLE) or self._usual_tables[board.board - 1]
                self.standing[board.board] = board
                self.run.games.add(board, result)
        if self.unseated:
            self.game.proposed_boards.all().delete()

    def _free_board(self, line: BoardRow) -> int:
        count, wanted = self.run.write.event.boards or 0, line.row.get(BOARD)
        if wanted and wanted > count:
            raise Misplaced("board", f"A match has {count} boards. Give a number from 1 to {count}.")
        for number, board in list(self.untaken.items()):
            if number == wanted or line.people & {board.first_id, board.second_id}:
                self._give_up(number)
        if wanted in self.standing:
            raise Misplaced("board", f"Another row is board {wanted} of {self.game}. Correct one of them.")
        if len(self.standing) == count:
            if not self.untaken:
                raise Misplaced("player", f"{self.game} has more games than its {count} boards.")
            self._give_up(min(self.untaken, key=lambda number: boards.was_reported(self.untaken[number])))
        return wanted or next(number for number in range(1, count + 1) if number not in self.standing)

    def _give_up(self, number: int) -> None:
        board = self.untaken[number]
        if not self.may_reseat:
            raise Misplaced(
                "player",
                f"Board {number} of {self.game} is “{board}”, which leaves no seat for this game. "
                "Correct the row, or choose to replace what is stored (--replace).",
            )
        del self.untaken[number], self.standing[number]
        boards.retire(self.run.write, board)

    def _side(self, line: BoardRow) -> int | None:
        return side_in(line.row, self.stage.system) if len(line.people) == 2 else None

    @cached_property
    def _usual_tables(self) -> list[int | None]:
        empty = [boards.Seats(None, None)] * (self.run.write.event.boards or 0)
        out_of_use = boards.tables_out_of_use(self.run.write) if self.game.table else set()
        return boards.tables_of(self.game, empty, out_of_use)


def _is_board_of(board: Game, line: BoardRow) -> bool:
    return {board.first_id, board.second_id} == {line.player.pk, line.opponent.pk if line.opponent else None}
