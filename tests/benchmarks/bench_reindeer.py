import json

from events.reindeer.engine.record import parse_record, replay, write_record, write_scores
from tests.benchmarks.figures import Figure, median_seconds
from tests.events.reindeer.playing import computer_against_random


def measure():
    record = json.dumps(write_record(*computer_against_random(0)))
    seconds = median_seconds(lambda: write_scores(replay(parse_record(record))), repeats=21)
    yield Figure("Replay a Reindeer match from its record", seconds * 1000, "ms", at_most=50)
    wins = sum(computer_against_random(seed)[0].winner == "Computer" for seed in range(200))
    yield Figure("The computer coach against a random one, in 200 matches", wins, "wins", at_least=180)
