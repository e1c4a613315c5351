"""A stored match, played forward to where it stands."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from events.models import Event, Player, User
from events.reindeer.engine.board import Board
from events.reindeer.engine.deer import read_pool
from events.reindeer.engine.dice import Dice
from events.reindeer.engine.moves import move_from_json
from events.reindeer.engine.referee import Referee
from events.reindeer.engine.weights import Weather
from events.reindeer.models import Coach, Decision, Match, Team


@dataclass
class State:
    match: Match
    teams: dict[str, Team]  # By name, in draft order.
    referee: Referee
    decisions: list[Decision]

    @property
    def board(self) -> Board:
        return self.referee.board

    @property
    def dice(self) -> Dice:
        return Dice(self.match.secret)

    def name_of(self, team: Team) -> str:
        """The team's name as the board has it, even if `team` was read before a rename."""
        return next(name for name, known in self.teams.items() if known == team)


def load(event: Event) -> State:
    # Decisions first: a reader holds no lock, and the weather read afterwards covers at least these.
    decisions = list(Decision.objects.filter(match__event=event).select_related("by", "seconded_by"))
    match = get_object_or_404(Match, event=event)
    dice = Dice(match.secret)
    named = list(match.teams.all())
    first, second = reversed(named) if dice.lot() else named
    weather = [Weather(name) for name in match.weather]
    if match.draws_weather:
        weather += dice.weather()[len(weather) :]
    referee = Referee(read_pool(match.pool) if match.pool else [], (first.name, second.name), dice, weather)
    names = {team.pk: team.name for team in named}
    for decision in decisions:
        referee.play(names[decision.team_id], move_from_json(decision.move))
    return State(match, {first.name: first, second.name: second}, referee, decisions)


def coaches_of(team: Team) -> list[Player]:
    """Those who can act for the team, which takes an account."""
    coaches = team.coaches.filter(player__user__is_active=True).select_related("player")
    return list(dict.fromkeys(coach.player for coach in coaches))


def team_coached_by(user: User | None, event: Event) -> Team | None:
    return Team.objects.filter(match__event=event, coaches__player__user=user).first() if user else None


def races_of(user: User) -> QuerySet[Event]:
    """The unfinished matches that a member coaches in. There, even the site's owner is only a coach."""
    return Event.objects.filter(match__teams__coaches__player__user=user, finished_at=None)


def game_masters_of(event: Event) -> QuerySet[User]:
    coaches = Coach.objects.filter(team__match__event=event, player__user__isnull=False)
    return event.organisers.exclude(pk__in=coaches.values("player__user"))
