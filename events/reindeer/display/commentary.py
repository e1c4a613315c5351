"""The story of a match, told from its picks, swaps and rolls."""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter

from events.reindeer.display.rolls import by_deer
from events.reindeer.display.scene import side_of
from events.reindeer.engine.board import Board
from events.reindeer.engine.scores import Stage, leader
from events.reindeer.engine.weights import Phase
from scoring.numbers import readable, signed

REMARKS = 6


@dataclass(frozen=True)
class Remark:
    when: str
    text: str
    side: int | None


def commentary(board: Board) -> list[Remark]:
    """The latest remarks, newest first."""
    remarks = [
        Remark(f"Pick {made + 1}", f"{board.picker(made)} draft {deer}.", side_of(board, board.picker(made)))
        for made, deer in enumerate(board.picks)
    ]
    for stage in board.stages[-2:]:
        remarks += _stage_remarks(board, stage)
    return remarks[::-1][:REMARKS]


def _stage_remarks(board: Board, stage: Stage) -> Iterator[Remark]:
    when = f"Stage {stage.number}"
    for team, run in stage.runs.items():
        text = f"{' and '.join(run.line_up.leads)} lead for {team}."
        if run.released:
            text += f" In: {', '.join(run.signed)}. Out: {', '.join(run.released)} ({signed(run.penalty)})."
        yield Remark(when, text, side_of(board, team))
    for phase in stage.rolled:
        yield _phase_remark(board, stage, phase)
    if stage.is_over:
        low, high = sorted(stage.totals.values())
        text = f"{stage.winner} win the stage by {readable(high - low)}!" if stage.winner else "A dead heat!"
        yield Remark(when, text, side_of(board, stage.winner))


def _phase_remark(board: Board, stage: Stage, phase: Phase) -> Remark:
    totals = {team: run.phases[phase].total for team, run in stage.runs.items()}
    lines = [line for run in stage.runs.values() for line in by_deer(run, phase)]
    best, worst = max(lines, key=attrgetter("points")), min(lines, key=attrgetter("points"))
    better = leader(totals)
    low, high = sorted(totals.values())
    sentences = [
        f"{better} do better, {signed(high)} against {signed(low)}." if better else "Neck and neck.",
        f"{best.name} {'shines' if best.points > 0 else 'holds up best'} ({signed(best.points)}),",
        f"{worst.name} {'stumbles' if worst.points < 0 else 'trails'} ({signed(worst.points)}).",
    ]
    if spells := [roll for line in lines for roll in line.rolls if roll.has_magic]:
        spell = max(spells, key=attrgetter("magic_gain"))
        outcome = f"is worth {signed(spell.magic_gain)}" if spell.magic_gain else "fizzles"
        sentences.append(f"{spell.deer}’s magic {outcome}.")
    return Remark(f"Stage {stage.number}, {phase.label}", " ".join(sentences), side_of(board, better))
