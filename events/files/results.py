"""Importing a tournament's results."""

from datetime import UTC, datetime, timedelta
from functools import cached_property

from django.utils import timezone

from events import games
from events.files.entering import entries_named
from events.files.open_play import StoredGames, essence
from events.files.result_columns import DATE, OPPONENT, PLAYER, ROUND, TABLE, facts_in, results_layout
from events.files.result_rounds import Misplaced, Rounds, Seating
from events.games import Result
from events.imports.importer import APPEND, REPLACE, Importer, Job, Summary
from events.models import Ending, Entry, Event, Game, Outcome, Seed, Stage
from events.result_form import result_from, settled_result
from events.sheets.layout import Layout
from events.sheets.reading import Row, Table
from events.standings.reading import system_of
from events.tournament.reporting import enter_result
from events.writes import Write, writing
from scoring.rules.results import BadResult

_GAMES_AT_ONCE = 2000


class ResultsImporter(Importer):
    noun = "results"
    intro = (
        "One row a game. A row fills in the game that was paired here; "
        "other rounds are created from their rows, and unknown players are entered."
    )

    def __init__(self, event: Event) -> None:
        self.event = event
        has_open_play = event.stages.filter(pairing=Stage.Pairing.OPEN).exists()
        self.switches = [REPLACE, APPEND] if has_open_play else [REPLACE]

    @cached_property
    def layout(self) -> Layout:
        return results_layout(list(self.event.stages.all()))

    def apply(self, table: Table, job: Job) -> Summary:
        with writing(self.event, by=job.by, reason=job.reason) as write:
            return _Import(write, table, job).run()


class _Import:
    def __init__(self, write: Write, table: Table, job: Job) -> None:
        self.write, self.table, self.job = write, table, job
        self.rounds = Rounds(write)
        self.summary = Summary()
        self.new_games: list[Game] = []
        self.now = timezone.now()
        names = dict.fromkeys(row.get(column) for row in table.rows for column in (PLAYER, OPPONENT))
        # Only somebody who was entered on purpose can be called Bye.
        has_bye = write.event.entries.filter(player__key="bye").exists()
        self.entries = entries_named(
            write, (name for name in names if name and (has_bye or not _is_bye(name)))
        )

    def run(self) -> Summary:
        # A row with a date has one stored game to match, which a row without could take first.
        for row in self.job.progress(sorted(self.table.rows, key=lambda row: row.get(DATE) is None)):
            try:
                self.take(row)
            except Misplaced as fault:
                self.table.fault(row, fault.column, str(fault))
            except BadResult as bad:
                for column, message in bad.faults:
                    self.table.fault(row, column, message)
        self.table.check()
        for start in range(0, len(self.new_games), _GAMES_AT_ONCE):
            for game in Game.objects.bulk_create(self.new_games[start : start + _GAMES_AT_ONCE]):
                self.write.game_changed(game)
        if self.summary.added or self.summary.changed:
            self.write.log(
                f"Imported results: {self.summary.added:,} added, {self.summary.changed:,} changed"
            )
        if missing := self.rounds.missing():
            self.summary.notes.append(f"There is no round {missing[0]}, though there are later ones.")
        return self.summary

    def take(self, row: Row) -> None:
        player, opponent = self.entries.get(row[PLAYER]), self.entries.get(row.get(OPPONENT) or "")
        if player is None:
            raise Misplaced("player", "BYE is not a player. Put the player first, and BYE as the opponent.")
        if player == opponent:
            raise Misplaced("opponent", f"{player} is on both sides, and nobody can play themselves.")
        if (number := row.get(ROUND)) is None:
            self.take_open_game(row, player, opponent)
        else:
            self.take_round_game(row, self.rounds.seating(number), player, opponent)

    def take_open_game(self, row: Row, player: Entry, opponent: Entry | None) -> None:
        if opponent is None:
            raise Misplaced("opponent", "Open play has no byes. Name the opponent, or remove the row.")
        result, at = self.result_in(row, self.open_stage), self.time_in(row)
        if APPEND not in self.job.switches and self.stored.take(player.pk, opponent.pk, result, at):
            self.summary.skipped += 1
        else:
            self.add(Game(stage=self.open_stage, first=player, second=opponent), result, at)

    def take_round_game(self, row: Row, seating: Seating, player: Entry, opponent: Entry | None) -> None:
        stage = seating.round.stage
        game, voided = seating.game_of(player, opponent), seating.voided_between(player, opponent)
        try:
            result = self.result_in(row, stage) if opponent else self.bye_in(row, stage)
        except BadResult:
            seating.claim(row, player, opponent)
            raise
        if not (game and game.outcome) and any(_holds(each, player, result) for each in voided):
            self.summary.skipped += 1
            return
        seating.claim(row, player, opponent)
        if game := game or (voided[-1] if voided else None):
            self.fill(game, player, result)
        else:
            table = row.get(TABLE) or None if opponent else None
            self.add(
                Game(stage=stage, round=seating.round, table=table, first=player, second=opponent), result
            )

    def fill(self, game: Game, player: Entry, result: Result) -> None:
        agrees = _holds(game, player, result)
        if agrees and game.status == Game.Status.COUNTED:
            self.summary.skipped += 1
            return
        if game.outcome and not agrees:
            if REPLACE not in self.job.switches:
                raise Misplaced(
                    "player_score",
                    f"This contradicts the stored result: {games.describe(game)}. "
                    "Correct the row, or give --replace or tick its box.",
                )
            self.summary.changed += 1
        else:
            self.summary.added += 1
        enter_result(self.write, game, result if game.first_id == player.pk else result.flipped())

    def add(self, game: Game, result: Result, at: datetime | None = None) -> None:
        if game.stage.number > 1:
            for column, entry in ("player", game.first), ("opponent", game.second):
                if entry and (game.stage_id, entry.pk) not in self.seeds:
                    raise Misplaced(column, f"{entry} did not qualify for {game.stage}. Correct the row.")
        games.set_result(game, result)
        game.status, game.source, game.reported_at = Game.Status.COUNTED, Game.Source.IMPORT, at or self.now
        self.new_games.append(game)
        self.summary.added += 1

    def result_in(self, row: Row, stage: Stage) -> Result:
        return settled_result(stage, facts_in(row, system_of(stage)))

    def bye_in(self, row: Row, stage: Stage) -> Result:
        """A bye's nominal score, as other programs write, is left out. More means a missing name."""
        facts = facts_in(row, system_of(stage))
        if facts.outcome not in (None, Outcome.WIN) or facts.ending not in (Ending.PLAYED, Ending.NO_SHOW):
            raise Misplaced(
                "opponent", "This is a bye, which is a win. Name the opponent, or clear the outcome."
            )
        if facts.opponent_score and row.get(OPPONENT) is None:
            raise Misplaced(
                "opponent", "This is a bye, but the opponent has a score. Name them, or clear it."
            )
        return Result(Outcome.WIN)

    def time_in(self, row: Row) -> datetime | None:
        if (moment := row.get(DATE)) is None:
            return None
        at = (moment if moment.tzinfo else moment.replace(tzinfo=self.write.event.zone)).astimezone(UTC)
        if at > self.now + timedelta(days=1):
            raise Misplaced("date", f"{moment.day} {moment:%B %Y} is in the future. Correct the date.")
        return at

    @cached_property
    def open_stage(self) -> Stage:
        return self.rounds.open_stage()

    @cached_property
    def stored(self) -> StoredGames:
        return StoredGames(self.open_stage, self.write.event.zone)

    @cached_property
    def seeds(self) -> set[tuple[int, int]]:
        return set(Seed.objects.filter(stage__event=self.write.event).values_list("stage", "entry"))


def _is_bye(name: str) -> bool:
    return name.casefold().strip("()[]*- ") == "bye"


def _holds(game: Game, player: Entry, result: Result) -> bool:
    stored = result_from(game, player)
    return stored is not None and essence(stored) == essence(result)
