"""Making the games of a round."""

from collections.abc import Sequence

from events.games import changing
from events.models import Entry, Game, Outcome, Round, Stage
from events.pairing.swiss import Match
from events.tournament import matchmaking
from events.tournament.cut import store_seeds
from events.tournament.entries import present
from events.tournament.knockouts import knockout_matches, opening_seeds
from events.tournament.progress import seating
from events.writes import Write
from scoring.refusal import Refusal


def new_game(round_: Round, first_id: int, second_id: int | None) -> Game:
    """An unsaved game. A bye is won already, and counts as soon as its round is published."""
    game = Game(stage=round_.stage, round=round_, first_id=first_id, second_id=second_id)
    if second_id is None:
        game.outcome, game.status = Outcome.WIN, Game.Status.COUNTED
    return game


def expect_unseated(round_: Round, *entries: Entry | None) -> None:
    games = Game.objects.filter(round=round_).exclude(status=Game.Status.VOID)
    for entry in filter(None, entries):
        if game := games.of(entry).first():
            raise Refusal(f"{entry} cannot play twice in round {round_.number}, and already has “{game}”.")


def add_game(
    write: Write, round_: Round, first: Entry, second: Entry | None, table: int | None = None
) -> Game:
    """One more game or bye in a paired round, for players who have none in it."""
    expect_unseated(round_, first, second)
    game = new_game(round_, first.pk, second.pk if second else None)
    with changing(write, game, f"Added a game to round {round_.number}"):
        game.table = table if second else None
    return game


def seat_everyone(write: Write, round_: Round) -> list[str]:
    """Make the round's games, and return a warning for each repeat that could not be avoided."""
    fixed = {frozenset((game.first_id, game.second_id)): game for game in seating(round_)}
    matches, repeats = _matches(write, round_, list(fixed.values()))
    pairs = [(one, other) for one, other in matches if other]
    if (
        not pairs
        and round_.stage.pairing == Stage.Pairing.ROUND_ROBIN
        and matchmaking.rounds_played(round_.stage)
    ):
        raise Refusal(
            f"Every game still to be played in {round_.stage} needs someone who is missing or sitting out. "
            "Check them in, bring them back or drop them."
        )
    if not pairs:
        raise Refusal(f"{round_} needs at least two players to pair. Add players, or check them in.")
    tables = dict(zip(pairs, matchmaking.tables_for(round_.stage, pairs), strict=True))
    games = []
    for one, other in matches:
        game = fixed.get(frozenset((one, other))) or new_game(round_, one, other)
        game.table = tables[one, other] if other else None
        games.append(game)
    Game.objects.bulk_update(fixed.values(), ["table"])
    Game.objects.bulk_create(game for game in games if not game.is_fixed)
    names = Entry.objects.select_related("player").in_bulk(
        player for match in repeats for player in match if player
    )
    return [
        f"{names[one]} and {names[other]} meet again: no pairing has fewer repeats."
        if other
        else f"{names[one]} has a second bye: no pairing has fewer repeats."
        for one, other in repeats
    ]


def _matches(write: Write, round_: Round, fixed: list[Game]) -> tuple[Sequence[Match], Sequence[Match]]:
    stage, number = round_.stage, round_.number
    here = set(present(stage, number).values_list("pk", flat=True)) if fixed else set()
    for game in fixed:
        if game.stage_id != stage.pk or not here.issuperset(filter(None, (game.first_id, game.second_id))):
            raise Refusal(
                f"“{game}” is fixed for round {number}, but not everyone in it is there to play. "
                "Check them in, or remove the fixed game."
            )
    if stage.pairing == Stage.Pairing.SWISS:
        paired = matchmaking.swiss_round(stage, number, [(game.first_id, game.second_id) for game in fixed])
        return paired.matches, paired.repeats
    if stage.pairing == Stage.Pairing.ROUND_ROBIN:
        return matchmaking.round_robin_matches(stage, number), []
    if not stage.seeds.exists():
        store_seeds(write, stage, opening_seeds(stage, number))
    return knockout_matches(stage, number), []
