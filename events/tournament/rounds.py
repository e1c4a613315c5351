"""Pairing, publishing and undoing rounds. A refusal leaves no half-made round."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from events.models import Entry, Event, Game, Notice, Round, Stage
from events.notices import Note, notify
from events.tournament import matchmaking
from events.tournament.cut import make_cut
from events.tournament.entries import still_in
from events.tournament.knockouts import expect_winners
from events.tournament.progress import (
    current_stage,
    draft_round,
    expect_all_results,
    next_round_number,
    paired_rounds,
    seating,
    stage_after,
)
from events.tournament.seats import new_game, seat_everyone
from events.writes import Write
from scoring.refusal import Refusal


@dataclass(frozen=True)
class Paired:
    round: Round
    warnings: list[str]  # Forced repeats, and a tie across the cut: show them to the organiser.


def stage_to_pair(event: Event) -> Stage:
    """The stage of the next round, or a refusal that says what is in the way. It changes nothing."""
    if draft := draft_round(event):
        raise Refusal(f"{draft} is already paired, as a draft. Publish it, redo it or undo it.")
    stage = current_stage(event)
    if stage.pairing == Stage.Pairing.OPEN:
        following = stage_after(stage)
        way_out = (
            f"To end it, make the cut to {following}." if following else "Players find their own opponents."
        )
        raise Refusal(f"{event} is in open play, which has no rounds. {way_out}")
    expect_all_results(event)
    if stage.pairing == Stage.Pairing.KNOCKOUT:
        expect_winners(stage)
    if not matchmaking.is_over(stage):
        return stage
    following = stage_after(stage)
    if following and following.pairing != Stage.Pairing.OPEN:
        return following
    last = f"Round {next_round_number(event) - 1} was the last round of {event}."
    if following:
        raise Refusal(f"{last} Make the cut to {following} to go on.")
    raise Refusal(f"{last} Finish the event, or add rounds or a stage in its settings.")


def pair_next_round(write: Write, *, draft: bool = False) -> Paired:
    """Pair the next round, first making the cut if one is due."""
    stage, number = stage_to_pair(write.event), next_round_number(write.event)
    tie = make_cut(write, stage) if stage.number > 1 and not stage.seeds.exists() else ""
    round_ = planned_round(write, number)
    round_.stage, round_.status = stage, Round.Status.DRAFT
    round_.save()
    repeats = seat_everyone(write, round_)
    write.log(f"Paired round {number}", after=" ".join(repeats))
    if not draft:
        publish_round(write, round_)
    return Paired(round_, [tie, *repeats] if tie else repeats)


def publish_round(write: Write, round_: Round) -> None:
    round_.refresh_from_db()
    if round_.status != Round.Status.DRAFT:
        raise Refusal(f"{round_} is not a draft: it is already published, or has been undone.")
    games = Game.objects.filter(round=round_).exclude(status=Game.Status.VOID)
    seated = write.event.entries.filter(Q(pk__in=games.values("first")) | Q(pk__in=games.values("second")))
    if leaver := seated.exclude(pk__in=still_in(write.event, round_.number)).first():
        raise Refusal(f"{leaver} has left the event since this draft was made. Redo the pairing.")
    follows_results = round_.stage.pairing == Stage.Pairing.KNOCKOUT and matchmaking.rounds_played(
        round_.stage
    )
    if follows_results and {entry.pk for entry in seated} != matchmaking.due_to_play(
        round_.stage, round_.number
    ):
        raise Refusal(
            "A result has changed since this draft was made, or a player is back. Redo the pairing."
        )
    round_.status = Round.Status.PUBLISHED
    round_.save()
    games.filter(second=None, reported_at=None).update(reported_at=timezone.now())
    write.log(f"Published round {round_.number}")
    if games.counted().exists():  # Only a bye moves the table before anyone has played.
        write.stage_changed(round_.stage)
    with_accounts = Q(first__player__user__isnull=False) | Q(second__player__user__isnull=False)
    announce_games(write, games.filter(with_accounts).with_players().select_related("round"))


def redo_round(write: Write, round_: Round) -> Paired:
    """Pair a round without results afresh, as a draft, from how things stand now. Fixed games stay."""
    undo_round(write, round_)
    return pair_next_round(write, draft=True)


def undo_round(write: Write, round_: Round) -> None:
    """Take back the last round, if it has no results. Its scenario, start time and fixed games stay."""
    round_.refresh_from_db()
    if round_ != paired_rounds(write.event).last() or round_.stage != current_stage(write.event):
        raise Refusal(
            f"Only the latest round can be undone, before any cut, and that is not {str(round_).lower()}."
        )
    games = seating(round_)
    if played := next((game for game in games if game.outcome and not game.is_bye), None):
        raise Refusal(f"{round_} has results, such as {played}. Void them first, or correct them instead.")
    if round_.status == Round.Status.PUBLISHED:
        subject = f"{write.event}: the pairings for round {round_.number} are withdrawn"
        players = [entry.player for game in games for entry in (game.first, game.second) if entry]
        notify(
            Notice.Kind.PAIRING, (Note(one, subject, path=write.event.get_absolute_url()) for one in players)
        )
    # A game that was reported and then voided is never deleted.
    round_.games.filter(Q(outcome="") | Q(second=None), is_fixed=False).delete()
    round_.status = Round.Status.PLANNED
    round_.save()
    stage = round_.stage
    if stage.number == 1 and not paired_rounds(write.event).exists():
        stage.seeds.all().delete()  # An opening knockout is seeded from whoever is there when it is paired.
    write.log(f"Undid round {round_.number}")
    write.stage_changed(stage)


def planned_round(write: Write, number: int) -> Round:
    """The event's round with this number, made if need be, to hold a scenario, a time or fixed games."""
    existing = Round.objects.filter(stage__event=write.event, number=number).first()
    return existing or Round.objects.create(stage=current_stage(write.event), number=number)


def fix_game(write: Write, first: Entry, second: Entry | None, number: int | None = None) -> Game:
    """Fix a game or a bye in an unpublished Swiss round, by default the next. A draft is redone."""
    upcoming = next_round_number(write.event)
    if number is not None and number < upcoming:
        raise Refusal(f"Round {number} is already published. Choose round {upcoming} or later.")
    if first == second:
        raise Refusal("Nobody can play themselves.")
    round_, stage = planned_round(write, number or upcoming), current_stage(write.event)
    if stage.pairing != Stage.Pairing.SWISS:
        raise Refusal("Games can be fixed in advance only in Swiss rounds.")
    if stage.planned_rounds and round_.number - upcoming >= stage.planned_rounds - matchmaking.rounds_played(
        stage
    ):
        raise Refusal(f"{stage} ends before round {round_.number}. Choose an earlier round.")
    for entry in first, second:
        if entry and any(game.is_fixed and entry in (game.first, game.second) for game in seating(round_)):
            raise Refusal(
                f"{entry} already has a fixed game in round {round_.number}. Remove that one first."
            )
    round_.stage = stage  # The timetable may have planned this round before the cut.
    round_.save()
    game = new_game(round_, first.pk, second.pk if second else None)
    game.is_fixed = True
    game.save()
    write.log(f"Fixed a game in round {round_.number}", game=game, after=str(game))
    if round_.status == Round.Status.DRAFT:
        redo_round(write, round_)
    return game


def unfix_game(write: Write, game: Game) -> None:
    """Leave a fixed game's players to the pairing again. A draft is redone."""
    round_ = (
        Round.objects.filter(games=game, games__is_fixed=True).exclude(status=Round.Status.PUBLISHED).first()
    )
    if round_ is None:
        raise Refusal("That is not a fixed game of a round still to be published.")
    write.log(f"Removed a fixed game from round {round_.number}", before=str(game))
    game.delete()
    if round_.status == Round.Status.DRAFT:
        redo_round(write, round_)


def announce_games(write: Write, games: Iterable[Game]) -> None:
    """Tell each player whom they meet, and where."""
    notes = []
    for game in games:
        for entry in game.first, game.second:
            if entry and entry.player.user_id:
                opponent = game.opponent_of(entry)
                seat = f"table {game.table}, against {opponent}" if opponent else "you have a bye"
                path = reverse("tournament:game", args=[write.event.slug, game.pk])
                notes.append(
                    Note(entry.player, f"{write.event}, {str(game.round).lower()}: {seat}", path=path)
                )
    notify(Notice.Kind.PAIRING, notes)
