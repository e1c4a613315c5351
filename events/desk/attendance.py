"""Players who come late, leave, sit out or come back. Each returns the game that changed, if one did."""

from decimal import Decimal

from events.desk.adjustments import adjust
from events.desk.reseating import game_in, mend_draft, seat, vacate
from events.hall.registration import fill_places, give_place
from events.hall.roster import locked
from events.models import Entry, Event, Game, Round, Stage
from events.tournament import cut
from events.tournament.matchmaking import rounds_played
from events.tournament.progress import (
    current_stage,
    draft_round,
    games_awaited,
    next_round_number,
    published_rounds,
    standing_games,
)
from events.tournament.rounds import announce_games, unfix_game
from events.writes import Write
from scoring.refusal import Refusal


def round_in_play(event: Event) -> Round | None:
    """The last published round, while it still waits for a result."""
    last = published_rounds(event).last()
    return last if last and games_awaited(event).filter(round=last).exists() else None


def arrive(write: Write, entry: Entry, *, now: bool, points: Decimal | None = None) -> Game | None:
    """A late arrival plays in the round being played, or from the next, with `points` for those missed."""
    entry, stage = locked(write, entry), current_stage(write.event)
    if stage.number > 1:
        raise Refusal(
            f"The field of {stage} is settled, so nobody can join it late. Replace a qualifier instead."
        )
    if _is_knockout_under_way(stage):
        raise Refusal(f"The field of {stage} is settled, so nobody can join it late. Undo its rounds first.")
    if has_left(entry):
        raise Refusal(f"{entry} has left the event. Bring them back instead.")
    give_place(write, entry)
    write.log(f"{entry} arrived late")
    if points:
        adjust(write, entry, points, reason="For the rounds missed by arriving late")
    return _join(write, entry, now=now)


def come_back(write: Write, entry: Entry, *, now: bool) -> Game | None:
    """Undo a drop, a disqualification or a plan to sit out. The rounds missed stay missed."""
    entry, upcoming = locked(write, entry), next_round_number(write.event)
    absences = entry.absences.filter(round_number__gte=upcoming - 1 if now else upcoming)
    if not has_left(entry) and not absences.exists():
        raise Refusal(f"{entry} has not left, and will be paired in round {upcoming}.")
    absences.delete()
    entry.dropped_after, entry.disqualified = None, False
    entry.save(update_fields=["dropped_after", "disqualified"])
    write.log(f"{entry} came back")
    stage = current_stage(write.event)
    if _is_knockout_under_way(stage) and not standing_games(stage).of(entry).exists():
        entry.seeds.filter(stage=stage).update(withdrawn=True)  # Nobody skips a round of a knockout.
    return _join(write, entry, now=now)


def drop(write: Write, entry: Entry, *, now: bool = False, forfeit: bool = False) -> Game | None:
    """Leave after the round being played or, with `now`, without playing an open game in it."""
    entry, playing = locked(write, entry), round_in_play(write.event)
    changed = vacate(write, playing, entry, forfeit=forfeit) if now and playing else None
    last = next_round_number(write.event) - 1
    if playing and not game_in(playing, entry):
        last -= 1
    entry.dropped_after = last if entry.dropped_after is None else min(last, entry.dropped_after)
    entry.save(update_fields=["dropped_after"])
    write.log(f"{entry} dropped after round {entry.dropped_after}")
    _clear_the_way(write, entry)
    return changed


def disqualify(write: Write, entry: Entry, *, forfeit: bool = True) -> Game | None:
    """The player loses their place in the table. Their games still count for their opponents."""
    entry, playing = locked(write, entry), round_in_play(write.event)
    if entry.disqualified:
        raise Refusal(f"{entry} is already disqualified.")
    entry.disqualified = True
    entry.save(update_fields=["disqualified"])
    write.log(f"Disqualified {entry}")
    changed = vacate(write, playing, entry, forfeit=forfeit) if playing else None
    _clear_the_way(write, entry)
    return changed


def sit_out(write: Write, entry: Entry, number: int) -> Game | None:
    entry, playing = locked(write, entry), round_in_play(write.event)
    if current_stage(write.event).pairing in (Stage.Pairing.KNOCKOUT, Stage.Pairing.OPEN):
        raise Refusal("Only a Swiss or round-robin round can be sat out. Drop the player instead.")
    changed = None
    if playing and number == playing.number:
        game = game_in(playing, entry)
        if game and game.outcome and not game.is_bye:
            raise Refusal(f"{entry} already has a result in round {number}. Choose a later round.")
        changed = vacate(write, playing, entry, forfeit=False)
    elif number < next_round_number(write.event):
        raise Refusal(f"Round {number} has been played. Choose a later round.")
    entry.absences.get_or_create(round_number=number)
    write.log(f"{entry} sits out round {number}")
    _clear_the_way(write, entry, only_in=number)
    return changed


def leave_cut(write: Write, entry: Entry) -> Entry:
    """A qualifier goes home. Returns the player who comes in."""
    entry, stage = locked(write, entry), current_stage(write.event)
    newcomer = cut.substitute(write, stage, entry)
    if (playing := round_in_play(write.event)) and (game := game_in(playing, newcomer)):
        announce_games(write, [game])
    drop(write, entry)
    return newcomer


def has_left(entry: Entry) -> bool:
    return entry.disqualified or entry.dropped_after is not None


def _is_knockout_under_way(stage: Stage) -> bool:
    return stage.pairing == Stage.Pairing.KNOCKOUT and rounds_played(stage) > 0


def _join(write: Write, entry: Entry, *, now: bool) -> Game | None:
    entry.checked_in = True
    entry.save(update_fields=["checked_in"])
    write.everything_changed()
    if not now:
        mend_draft(write)
        draft = draft_round(write.event)
        return game_in(draft, entry) if draft else None
    playing = round_in_play(write.event)
    if playing is None or playing.stage.pairing != Stage.Pairing.SWISS:
        raise Refusal("No Swiss round is being played now. Let them join from the next round.")
    if playing.stage.number > 1 and not entry.seeds.filter(stage=playing.stage, withdrawn=False).exists():
        raise Refusal(f"{entry} did not qualify for {playing.stage}, so cannot play in it.")
    return game_in(playing, entry) or seat(write, playing, entry)


def _clear_the_way(write: Write, entry: Entry, *, only_in: int | None = None) -> None:
    """Leave nothing in the rounds to come that waits for this player."""
    fixed = Game.objects.of(entry).filter(is_fixed=True, round__status=Round.Status.PLANNED)
    for game in fixed.filter(round__number=only_in) if only_in else fixed:
        unfix_game(write, game)
    mend_draft(write)
    fill_places(write)
    write.everything_changed()
