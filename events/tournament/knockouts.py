"""A knockout stage as it stands: who is left, who meets next, and who came where."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby, zip_longest

from events.models import Entry, Game, Round, Stage
from events.pairing.knockout import bracket_order, bracket_round, reseed_round
from events.pairing.swiss import Match
from events.tournament.entries import draw_order, present, still_in
from events.tournament.progress import standing_games
from scoring.refusal import Refusal


@dataclass(frozen=True)
class Tree:
    rounds: list[list[Game]]  # Each from top to bottom, byes included.
    third_place: Game | None


def tree_of(stage: Stage) -> Tree:
    games = standing_games(stage).with_players().select_related("round").order_by("round__number", "pk")
    rounds = [list(group) for _, group in groupby(games, key=lambda game: game.round_id)]
    if len(rounds) > 1 and len(rounds[-1]) == 2:
        beaten = {game.loser for game in rounds[-2]} - {None}
        # It is paired after the final, which tells them apart once a semi-final has been reversed.
        game = max(reversed(rounds[-1]), key=lambda game: len({game.first, game.second} & beaten))
        if {game.first, game.second} <= beaten or (stage.third_place and len(rounds[-2]) == 2):
            rounds[-1].remove(game)
            return Tree(rounds, game)
    return Tree(rounds, None)


def through(game: Game) -> Entry | None:
    """Who goes on from a game, once that is settled."""
    if game.is_bye:
        return game.first
    return game.winner if game.status == Game.Status.COUNTED else None


def podium(stage: Stage) -> list[Entry]:
    """The winner and the runner-up once the final is in, then third and fourth if they played for it."""
    tree = tree_of(stage)
    if not tree.rounds or len(tree.rounds[-1]) != 1 or not through(tree.rounds[-1][0]):
        return []
    deciders = [game for game in (tree.rounds[-1][0], tree.third_place) if game and through(game)]
    return [entry for game in deciders for entry in (through(game), game.loser) if entry]


def opening_seeds(stage: Stage, round_number: int) -> list[Entry]:
    """The field of an event that starts with a knockout, best first."""
    return sorted(present(stage, round_number).filter(is_spare=False), key=draw_order)


def knockout_matches(stage: Stage, round_number: int) -> list[Match]:
    """The next round from top to bottom, or nothing when fewer than two players are left."""
    tree = tree_of(stage)
    seeds = dict(stage.seeds.filter(withdrawn=False).values_list("entry", "number"))
    seeds = seeds or {entry.pk: number for number, entry in enumerate(opening_seeds(stage, round_number), 1)}
    staying = set(still_in(stage.event, round_number).values_list("pk", flat=True))
    staying -= set(stage.seeds.filter(withdrawn=True).values_list("entry", flat=True))
    left = [player for player in _unbeaten(tree, seeds) if player in staying]
    if len(left) < 2:
        return []
    # Whoever was put into a game by hand has no seed, and comes last.
    size = max([*seeds.values(), *stage.seeds.values_list("number", flat=True)], default=0)
    seeds |= {player: number for number, player in enumerate((p for p in left if p not in seeds), size + 1)}
    if stage.policy == Stage.Policy.RESEED:
        matches = _reseeded(tree, seeds, left)
    else:
        matches = _by_the_tree(tree, seeds, left, size)
    if stage.third_place and len(left) == 2 and tree.rounds:
        beaten = [game.loser.pk for game in tree.rounds[-1] if game.loser and game.loser.pk in staying]
        if len(beaten) == 2:
            matches.append((beaten[0], beaten[1]))
    return matches


def expect_winners(stage: Stage) -> None:
    """Refuse to go on from a void game, not replayed, while either of its players is still in."""
    last = stage.rounds.filter(status=Round.Status.PUBLISHED).last()
    if last is None:
        return
    games = list(Game.objects.filter(round=last).with_players())
    free = set(still_in(stage.event, last.number + 1).values_list("pk", flat=True))
    free -= {
        side for game in games if game.status != Game.Status.VOID for side in (game.first_id, game.second_id)
    }
    for game in games:
        if not game.is_bye and {game.first_id, game.second_id} & free:
            raise Refusal(f"{game} is void, and a knockout game needs a winner. Enter its result again.")


def _unbeaten(tree: Tree, seeds: dict[int, int]) -> list[int]:
    """Read from the last round alone, so that correcting an old result leaves the played rounds standing."""
    seen = {side for games in tree.rounds for game in games for side in (game.first_id, game.second_id)}
    winners = [through(game) for games in tree.rounds[-1:] for game in games]
    return [player for player in seeds if player not in seen] + [entry.pk for entry in winners if entry]


def _reseeded(tree: Tree, seeds: dict[int, int], left: list[int]) -> list[Match]:
    player = {seeds[one]: one for one in left}
    byes = Counter(seeds.get(game.first_id, 0) for games in tree.rounds for game in games if game.is_bye)
    pairs, bye = reseed_round(player, byes)
    sitting_out: list[Match] = [(player[bye], None)] if bye else []
    return [*sitting_out, *((player[one], player[other]) for one, other in pairs)]


def _by_the_tree(tree: Tree, seeds: dict[int, int], left: list[int], size: int) -> list[Match]:
    player = {seeds[one]: one for one in left}
    games = bracket_round(size, len(tree.rounds) + 1, player)
    seated = sum(1 if other is None else 2 for _, other in games)
    if seated == len(left) and _follows_the_seeds(tree, seeds, size):
        return [(player[one], None if other is None else player[other]) for one, other in games]
    # Rounds that were imported, or swapped by hand, make their own tree: neighbouring winners meet.
    return list(zip_longest(left[::2], left[1::2]))


def _follows_the_seeds(tree: Tree, seeds: dict[int, int], size: int) -> bool:
    slot = {seed: place for place, seed in enumerate(bracket_order(size))}
    return all(
        len(
            {
                slot[seeds[side]] >> depth
                for side in (game.first_id, game.second_id)
                if side in seeds and seeds[side] in slot
            }
        )
        < 2
        for depth, games in enumerate(tree.rounds, 1)
        for game in games
    )
