"""Changing the scoring system of a stage that already has results."""

from events import games
from events.models import Ending, Game, Stage
from events.result_form import settled_result
from events.standings.reading import is_knockout, system_of
from events.writes import Write
from scoring.refusal import Refusal


def rescore(write: Write, stage: Stage) -> None:
    """Check each result against the stage's new system, which may derive another outcome from it."""
    system = system_of(stage)
    # Whoever went through in a knockout has gone through, whatever the system.
    derives = not system.outcome_is_entered and not is_knockout(stage)
    for game in (
        Game.objects.filter(stage=stage).exclude(second=None).exclude(status=Game.Status.VOID).with_players()
    ):
        if (stored := games.result_of(game)) is None:
            continue
        facts = stored
        facts = facts._replace(
            outcome=None if derives and stored.ending == Ending.PLAYED else facts.outcome,
            extras={name: value for name, value in facts.extras.items() if name in system.extras},
            opponent_extras={
                name: value for name, value in facts.opponent_extras.items() if name in system.extras
            },
        )
        try:
            outcome = settled_result(stage, facts).outcome
        except Refusal as refusal:
            raise Refusal(f"{system.name} cannot score “{games.describe(game)}”. {refusal}") from refusal
        if outcome != stored.outcome:
            with games.changing(write, game, f"Scored a game again under {system.name}"):
                game.outcome = outcome
