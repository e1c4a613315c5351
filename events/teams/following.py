"""Keeps matches and their boards in step, whichever of the two a write has changed.

The rest of the site pairs, moves, voids and forfeits a match as it would any game. Before the tables are
computed, its boards are brought into line with it here, and then its result with its boards.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from django.db.models import Q
from django.utils import timezone

from events import games
from events.formats.registry import format_of
from events.formats.sides import give_sides, side_records, sides_of
from events.models import Ending, Entry, Event, Game, Outcome, Round
from events.models.game import GameQuerySet
from events.teams import boards as seats
from events.teams.boards import Seats
from events.teams.names import expect_distinct_names
from events.teams.rosters import follow_teams
from events.teams.seating import LineUps
from events.teams.sums import match_result
from events.tournament.team_setup import fit_team_system
from events.writes import Write
from scoring.rules.game import UNPLAYED, GameResult

_KEYS_A_QUERY = 900


def keep_in_step(write: Write) -> None:
    event, changes = write.event, write.changes
    if event.has_teams and changes.everything:
        expect_distinct_names(event)
        follow_teams(event)
    if not event.boards:
        return
    edited = {game.pk for game in changes.games if game.match_id is None}
    touched = edited | {game.match_id for game in changes.games}
    matches = Game.objects.filter(stage__event=event, match=None).exclude(round__status=Round.Status.PLANNED)
    follower = _Follower(write, {game.match_id for game in changes.games})
    if changes.everything or len(touched) > _KEYS_A_QUERY:
        for stage in event.stages.all():
            fit_team_system(write, stage)
    elif changes.stage_ids == {follower.stage.pk}:
        matches = matches.filter(pk__in=touched)
    else:
        matches = matches.filter(Q(pk__in=touched) | Q(boards=None, second__isnull=False)).distinct()
    write.stage_changed(follower.stage)
    follower.follow(matches.with_players().select_related("stage", "round"), edited)


def summed(match: Game, boards: Iterable[Game], event: Event) -> GameResult | None:
    """The match's result once every board counts. In a knockout too it may be a draw."""
    standing = seats.standing(boards).values()
    results = [result for board in standing if (result := seats.result_for_first_team(board, match))]
    if len(results) != event.boards:
        return None
    return match_result(match.stage.system, next(iter(standing)).stage.system, results)


class _Follower:
    def __init__(self, write: Write, with_changed_boards: set[int | None]) -> None:
        self.with_changed_boards = with_changed_boards
        self.write, self.stage, self.line_ups = write, write.event.board_stage, LineUps(write.event)

    def follow(self, matches: GameQuerySet, edited: set[int]) -> None:
        boards = self._boards_of(matches)
        stored = list(matches)
        if new := [board for match in stored if not boards[match.pk] for board in self._first_boards(match)]:
            for board in self._save(new):
                boards[board.match_id or 0].append(board)
                self.write.game_changed(board)
        for match in stored:
            if self._mend(match, boards[match.pk], is_edited=match.pk in edited):
                boards[match.pk] = seats.boards_of(match)
            if match.status != Game.Status.VOID and not match.is_bye:
                self._score(match, summed(match, boards[match.pk], self.write.event))

    def _boards_of(self, matches: GameQuerySet) -> dict[int, list[Game]]:
        found: dict[int, list[Game]] = defaultdict(list)
        for board in Game.objects.filter(match__in=matches.values("pk")).with_players().order_by("pk"):
            board.stage = self.stage
            found[board.match_id or 0].append(board)
        return found

    def _save(self, boards: list[Game]) -> list[Game]:
        if sides_of(self.stage):
            lots = dict(self.write.event.entries.values_list("pk", "lot"))
            give_sides(boards, side_records(self.stage, lots))
        return Game.objects.bulk_create(boards)

    @cached_property
    def _out_of_use(self) -> set[int]:
        return seats.tables_out_of_use(self.write)

    def _first_boards(self, match: Game) -> list[Game]:
        absent = _forfeiting(match)
        waits = self.write.event.boards_by == Event.BoardsBy.CAPTAINS and not absent
        if waits or match.is_bye or match.status == Game.Status.VOID:
            return []
        line_up = self.line_ups.usual(match, absent)
        tables = seats.tables_of(match, line_up, self._out_of_use)
        return [
            seats.new_board(self.stage, match, number, players, table)
            for number, (players, table) in enumerate(zip(line_up, tables, strict=True), 1)
        ]

    def _mend(self, match: Game, boards: list[Game], *, is_edited: bool) -> bool:
        """Whether any board had to change."""
        standing = seats.standing(boards)
        if standing and (
            not _belong(standing.values(), match) or (is_edited and self._is_overruled(match, boards))
        ):
            for board in standing.values():
                seats.retire(self.write, board)
            self._save(self._first_boards(match))
            return True
        if match.status == Game.Status.VOID or match.is_bye:
            return False
        if is_edited and (absent := _forfeiting(match)):
            self._forfeit(match, standing, absent)
            return True
        if is_edited:
            self._move(match, standing)
        return self.write.changes.everything and self._replace_leavers(match, standing)

    def _is_overruled(self, match: Game, boards: list[Game]) -> bool:
        """Nobody played, and the match has since been reopened, or given to the other team or to neither."""
        result = None if match.pk in self.with_changed_boards else summed(match, boards, self.write.event)
        return result is not None and result.ending in UNPLAYED and result != games.result_of(match)

    def _forfeit(self, match: Game, standing: dict[int, Game], absent: set[int | None]) -> None:
        """The boards that have no result yet are lost by no-show."""
        for board in standing.values():
            if board.status != Game.Status.COUNTED:
                has_come = seats.team_id_of(board.first) not in absent
                ending = Ending.NO_SHOW if len(absent) == 1 else Ending.BOTH_ABSENT
                board.dispute = ""
                outcome = Outcome.WIN if has_come else Outcome.LOSS
                games.record(self.write, board, GameResult(outcome=outcome, ending=ending))
        first, second = (
            iter([] if team in absent else self._reserves(match, team, standing))
            for team in (match.first_id, match.second_id)
        )
        numbers = range(1, self.line_ups.boards + 1)
        missing = [None if n in standing else Seats(next(first, None), next(second, None)) for n in numbers]
        seats.set_boards(self.write, match, missing)

    def _move(self, match: Game, standing: dict[int, Game]) -> None:
        line_up = [
            seats.seats_of(standing[number], match) if number in standing else Seats(None, None)
            for number in range(1, self.line_ups.boards + 1)
        ]
        tables = seats.tables_of(match, line_up, self._out_of_use)
        seated = [board for board in standing.values() if board.table]
        if not {board.table for board in seated} <= set(tables):
            for board in seated:
                with games.changing(self.write, board, f"Moved a board with {match}"):
                    board.table = tables[(board.board or 0) - 1]

    def _replace_leavers(self, match: Game, standing: dict[int, Game]) -> bool:
        """A leaver gives an unplayed board to a reserve. In a draft, a newcomer fills an empty one."""
        is_draft = match.round is not None and match.round.status == Round.Status.DRAFT
        unplayed = {
            number: board
            for number, board in standing.items()
            if board.status == Game.Status.SCHEDULED or (is_draft and not seats.was_reported(board))
        }
        if not unplayed:
            return False
        sides = []
        for side, team in enumerate((match.first_id, match.second_id)):
            staying, reserves = self.line_ups.roster(match, team), iter(self._reserves(match, team, standing))
            players = (seats.seats_of(board, match)[side] for board in unplayed.values())
            sides.append([player if player in staying else next(reserves, None) for player in players])
        line_up = dict(zip(unplayed, map(Seats, *sides), strict=True))
        if all(seats.seats_of(board, match) == line_up[number] for number, board in unplayed.items()):
            return False
        seats.set_boards(self.write, match, [line_up.get(n) for n in range(1, self.line_ups.boards + 1)])
        return True

    def _reserves(self, match: Game, team: int | None, standing: dict[int, Game]) -> list[Entry]:
        seated = {key for board in standing.values() for key in (board.first_id, board.second_id)}
        return [player for player in self.line_ups.roster(match, team) if player.pk not in seated]

    def _score(self, match: Game, result: GameResult | None) -> None:
        stored = games.result_of(match)
        if result and result.outcome == Outcome.DRAW and format_of(match.stage).is_knockout:
            # Somebody's word that a team goes through holds for as long as the margin does.
            was_decided = stored and stored.has_scores and stored.margin == result.margin
            result = result._replace(outcome=stored.outcome) if stored and was_decided else None
        if result == stored:
            return
        with games.changing(self.write, match, "Summed a match’s boards"):
            match.outcome = match.reported_outcome = ""  # Nothing of an earlier sum is kept.
            games.set_result(match, result or GameResult())
            match.status = Game.Status.COUNTED if result else Game.Status.SCHEDULED
            match.reported_at = (match.reported_at or timezone.now()) if result else None


def _forfeiting(match: Game) -> set[int | None]:
    """The teams that the match's own result says did not play it out."""
    if match.status != Game.Status.COUNTED or match.ending == Ending.PLAYED:
        return set()
    return {match.first_id, match.second_id} - {match.winner.pk if match.winner else None}


def _belong(boards: Iterable[Game], match: Game) -> bool:
    teams = {seats.team_id_of(side) for board in boards for side in (board.first, board.second) if side}
    return (
        match.status != Game.Status.VOID and not match.is_bye and teams <= {match.first_id, match.second_id}
    )
