from datetime import timedelta

import pytest
from django.core.management import CommandError

from events.models import Notice
from ratings.claims import disputes, steps
from ratings.corrections import void_game
from ratings.leagues import change_settings
from ratings.models import Claim, Elimination
from ratings.open_claims import IsThisThatGame
from ratings.reporting import report_loss
from scoring.refusal import Refusal
from tests.factories import make_member, make_owner, run
from tests.ratings.factories import add, claim_at_desk, facts, make_league, moment, points, ratings, report


@pytest.fixture
def claim(league, ann, bob):
    """Ann's win over Bob, two hours ago."""
    return steps.note_win(league, ann, bob, moment("2026-02-15 10:00"))


def inbox(user):
    return list(user.notices.order_by("pk").values_list("kind", flat=True))


def test_each_wait_lasts_to_its_last_minute(league, claim, ann, bob, judge, clock):
    clock.move_to(moment("2026-02-16 09:59"))
    with pytest.raises(Refusal, match="reminder in 1 min"):
        steps.remind(claim, ann)
    with pytest.raises(Refusal, match="reminder first"):
        steps.take_to_desk(claim, ann, "Wrote")
    assert inbox(bob.user) == []
    clock.move_to(moment("2026-02-16 10:00"))
    steps.remind(claim, ann)
    clock.move_to(moment("2026-02-17 09:59"))
    with pytest.raises(Refusal, match="still has time to answer"):
        steps.take_to_desk(claim, ann, "Wrote")
    clock.move_to(moment("2026-02-17 10:01"))
    with pytest.raises(Refusal, match="what steps"):
        steps.take_to_desk(claim, ann, " ")
    steps.take_to_desk(claim, ann, "Wrote")
    assert (inbox(bob.user), inbox(judge), points(league)) == (["reminder", "reminder"], ["desk"], {})


def test_the_waits_are_the_leagues_own(league, claim, ann):
    change_settings(league, reminder_wait_hours=2, desk_wait_hours=0)
    steps.remind(claim, ann)
    steps.take_to_desk(claim, ann, "Wrote")
    assert Claim.objects.get().step == "at-desk"


def test_a_dispute_ends_the_second_wait(claim, ann, bob, clock):
    with pytest.raises(Refusal, match="nothing to dispute"):
        steps.dispute(claim, bob, "I won")
    clock.shift(timedelta(days=1))
    steps.remind(claim, ann)
    steps.dispute(claim, bob, "I won")
    with pytest.raises(Refusal, match="already disputed"):
        steps.dispute(claim, bob, "I won")
    steps.take_to_desk(claim, ann, "He says he won")
    assert Claim.objects.get().step == "at-desk"


def test_each_step_belongs_to_one_side(league, claim, ann, bob, clock):
    clock.shift(timedelta(days=1))
    for step, player in [(steps.remind, bob), (steps.withdraw, bob), (steps.concede, ann)]:
        with pytest.raises(Refusal, match="Only"):
            step(claim, player)
    with pytest.raises(Refusal, match="not at the desk"):
        steps.award(claim, when_played=True, reason="Clear")
    assert (Claim.objects.get().step, points(league)) == ("may-remind", {})


def test_the_losers_report_counts_once(league, claim, ann, bob):
    steps.concede(claim, bob)
    with pytest.raises(Refusal, match="already closed"):
        steps.concede(claim, bob)
    with pytest.raises(Refusal, match="already counts"):
        steps.note_win(league, ann, bob, claim.played_at)
    assert points(league) == {"Ann": 12, "Bob": -12}


def test_noting_a_game_twice_makes_one_claim(league, claim, ann, bob):
    assert steps.note_win(league, ann, bob, claim.played_at) == claim


@pytest.mark.parametrize(("at", "cause"), [("2026-02-16", "future"), ("2024-12-31", "first quarter")])
def test_a_claim_needs_a_possible_time(league, ann, bob, at, cause):
    with pytest.raises(Refusal, match=cause):
        steps.note_win(league, ann, bob, moment(at))


def test_a_report_beside_an_open_claim_asks_whether_it_is_that_game(league, claim):
    with pytest.raises(IsThisThatGame):
        report_loss(league, facts("Ann", "Bob"))
    report_loss(league, facts("Ann", "Bob"), another=True)
    assert league.claims.open().count() == 1
    game = report_loss(league, facts("Ann", "Bob"), claim_id=claim.pk)
    assert (Claim.objects.get().game, league.games().count()) == (game, 2)


def test_saying_yes_after_the_judge_has_awarded_it_adds_nothing(league, ann, bob, clock):
    claim = claim_at_desk(league, clock, "Ann", "Bob", "2026-02-01")
    steps.award(claim, when_played=False, reason="No answer")
    with pytest.raises(Refusal, match="no longer open"):
        report_loss(league, facts("Ann", "Bob"), claim_id=claim.pk)
    assert league.games().count() == 1


@pytest.mark.parametrize(
    ("when_played", "counted_in", "rating"), [(True, "2025Q4", 1612), (False, "2026Q1", 1600)]
)
def test_the_judge_dates_an_awarded_game(league, ann, bob, clock, when_played, counted_in, rating):
    claim = claim_at_desk(league, clock, "Ann", "Bob", "2025-12-31 22:00")
    steps.award(claim, when_played=when_played, reason="No answer")
    assert (points(league, counted_in), ratings(league)["Ann"]) == ({"Ann": 12, "Bob": -12}, rating)
    assert "ruling" in inbox(ann.user)
    assert "ruling" in inbox(bob.user)


def test_a_second_ruling_changes_nothing(league, ann, bob, clock):
    claim = claim_at_desk(league, clock, "Ann", "Bob", "2026-02-01")
    steps.reject(claim, reason="No such game")
    with pytest.raises(Refusal, match="already closed: rejected"):
        steps.award(claim, when_played=True, reason="On second thought")
    assert (Claim.objects.get().ruling, points(league)) == ("No such game", {})


def test_seeding_waits_for_a_claim_from_its_quarter_unless_forced(db, clock):
    league = make_league(first="2025Q4", games_for_elimination=1)
    add(league, "Ann", "Bob", "2025-11-01")
    add(league, "Ann", "Cy", "2025-11-01")
    claim_at_desk(league, clock, "Cy", "Ann", "2026-01-01 00:00")
    claim_at_desk(league, clock, "Bob", "Ann", "2025-12-31 23:59")
    with pytest.raises(
        CommandError, match=r"seeds: Bob claims a win over Ann on 2025-12-31 23:59\. .*--force"
    ):
        run("seed_bracket", "club", "--quarter", "2025Q4")
    assert not Elimination.objects.exists()
    forced = run("seed_bracket", "club", "--quarter", "2025Q4", "--force")
    assert Elimination.objects.count() == 1
    assert run("seed_bracket", "club") == forced


def test_a_disputed_game_counts_until_the_judge_decides(league, ann, bob, judge):
    game = report(league, "Ann", "Bob")
    with pytest.raises(Refusal, match="your own"):
        disputes.dispute_game(league, game, make_member("Cy").player, "I saw it")
    disputes.dispute_game(league, game, ann, "We never played")
    assert (list(disputes.disputed_games(league)), points(league)["Ann"]) == ([game], 12)
    assert inbox(judge) == [Notice.Kind.DESK]
    with pytest.raises(Refusal, match="Someone changed"):
        void_game(league, game, reason="Opened before the dispute")
    disputes.let_game_stand(league, game, reason="It was played")
    with pytest.raises(Refusal, match="not disputed"):
        disputes.let_game_stand(league, game, reason="Again")
    assert not disputes.disputed_games(league)


def test_the_owner_hears_of_the_desk_in_a_league_without_a_judge(league, clock, ann, bob):
    owner = make_owner()
    claim_at_desk(league, clock, "Ann", "Bob", "2026-02-01")
    disputes.dispute_game(league, report(league, "Bob", "Ann"), bob, "I lost that one")
    assert inbox(owner) == [Notice.Kind.DESK] * 2
