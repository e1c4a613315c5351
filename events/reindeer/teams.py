"""Who coaches a team, how it decides, and what its coaches say to each other."""

from collections.abc import Sequence

from django.urls import reverse

from events.models import Notice, Player, User
from events.names import name_key
from events.notices import Note, notify
from events.players import find_player
from events.reindeer.flow import carry_on, waits
from events.reindeer.models import Coach, Proposal, Team, new_invitation
from events.reindeer.state import coaches_of, load
from events.writes import writing
from scoring.refusal import Refusal

SETTINGS = ["name", "is_computer", "needs_second"]


def check_names(names: Sequence[str]) -> None:
    if len(set(map(name_key, names))) < len(names):
        raise Refusal("The two teams need different names.")


def invitation_path(team: Team) -> str:
    return reverse("reindeer:join", args=[team.match.event.slug, team.token])


def invite(team: Team, name: str, by: User) -> Player:
    """Send a member the team's link."""
    with writing(team.match.event, by=by) as write:
        player = find_player(name)
        if player is None or player.user_id is None:
            raise Refusal(f"No member is called “{name}”. Check the spelling, or send them the team's link.")
        _check_free(team, player)
        subject = f"{by} invites you to coach {team} in {write.event}"
        notify(Notice.Kind.TURN, [Note(player, subject, path=invitation_path(team))])
        write.log(f"Invited {player} to coach {team}")
    return player


def join(team: Team, player: Player) -> None:
    with writing(team.match.event, by=player.user) as write:
        _check_free(team, player)
        team.coaches.create(player=player)
        write.log(f"{player} joined {team} as a coach")


def remove_coach(coach: Coach, by: User) -> None:
    team = coach.team
    with writing(team.match.event, by=by) as write:
        Proposal.objects.filter(team=team, by=coach.player).delete()
        team.coaches.filter(player=coach.player).delete()
        # They still have the old link.
        Team.objects.filter(pk=team.pk).update(token=new_invitation())
        write.log(f"Removed {coach} as a coach of {team}")


def require_seconding(team: Team, coach: Player) -> None:
    """Any coach can turn it on. Only the game master can turn it off, or it would bind nobody."""
    with writing(team.match.event, by=coach.user) as write:
        if len(coaches_of(team)) < 2:
            raise Refusal("Seconding takes two coaches. Ask the game master to invite another.")
        Team.objects.filter(pk=team.pk).update(needs_second=True)
        write.log(f"Required seconding for {team}")


def save_settings(team: Team, by: User | None) -> None:
    with writing(team.match.event, by=by) as write:
        check_names([team.name, team.match.teams.exclude(pk=team.pk).get().name])
        team.save(update_fields=SETTINGS)
        coach = "the computer" if team.is_computer else "people"
        write.log(f"Changed {team}", after=f"Coached by {coach}{', with seconding' * team.needs_second}")
        state = load(write.event)
        carry_on(write, state, waits(state.board))


def say(team: Team, coach: Player, text: str) -> None:
    with writing(team.match.event, even_if_finished=True):
        team.messages.create(by=coach, text=text)


def _check_free(team: Team, player: Player) -> None:
    if coach := Coach.objects.filter(team__match=team.match, player=player).first():
        raise Refusal(f"{player} already coaches {coach.team}, and nobody coaches twice in a match.")
