"""A tournament kept by hand, with none of the site's code: 3, 1, 0, then difference, then score."""

from collections import Counter
from random import Random


class Notebook:
    def __init__(self):
        self.games = {}  # By round and pair of players, each one's score.
        self.free_wins = Counter()  # Byes, and wins by no-show.
        self.adjustments = Counter()
        self.soft_scores = Counter()
        self.disqualified = set()

    def note(self, number, scores):
        self.games[number, frozenset(scores)] = scores

    def has(self, number, *players):
        return (number, frozenset(players)) in self.games

    def play(self, number, first, second):
        """Roll a game's scores, and note them."""
        dice = Random(f"{number} {first} {second}")
        scores = {first: dice.randint(0, 20), second: dice.randint(0, 20)}
        self.note(number, scores)
        return scores[first], scores[second]

    def decisive_games(self):
        """Each one's round, with its winner and its loser."""
        for (number, _), scores in self.games.items():
            if len(set(scores.values())) == 2:
                yield number, sorted(scores, key=scores.get, reverse=True)

    def totals(self, *, soft):
        """By player: points, difference and score."""
        points, difference, score = Counter(), Counter(), Counter()
        for scores in self.games.values():
            for player, mine in scores.items():
                theirs = sum(scores.values()) - mine
                points[player] += 3 if mine > theirs else 1 if mine == theirs else 0
                difference[player] += mine - theirs
                score[player] += mine
        points.update({player: 3 * wins for player, wins in self.free_wins.items()})
        points.update(self.adjustments)
        points.update(self.soft_scores if soft else {})
        return {player: (points[player], difference[player], score[player]) for player in points}

    def ranks(self, *, soft, finalists=()):
        """Level players share a rank, and the `finalists` go first, in their order."""
        lead = {player: len(finalists) - place for place, player in enumerate(finalists)}
        keys = {
            player: (lead.get(player, 0), *totals)
            for player, totals in self.totals(soft=soft).items()
            if player not in self.disqualified
        }
        return {player: 1 + sum(other > key for other in keys.values()) for player, key in keys.items()}
