"""Tournaments on this site whose decisive played games count in a league, as `other` games."""

from events import games
from events.models import Ending, Event, Game, Outcome, User
from events.writes import Write, writing
from ratings.games import Facts, enter_game, facts_of, league_start, set_facts, sides_of
from ratings.models import League, Link, LinkedGame
from ratings.rules.ledger import Kind
from ratings.rules.quarters import quarter_name
from scoring.refusal import Refusal


def link_tournament(league: League, tournament: Event, *, by: User | None = None) -> Link:
    if tournament.kind != Event.Kind.TOURNAMENT:
        raise Refusal(f"{tournament} is not a tournament, so it cannot be linked to a league.")
    # The tournament is locked first, as it is when one of its results reaches the league.
    with writing(tournament, even_if_finished=True), writing(league.event, by=by) as write:
        link, is_new = Link.objects.get_or_create(league=league, tournament=tournament)
        if not is_new:
            raise Refusal(f"{tournament} is already linked to {league}.")
        if (
            Game.objects.counted()
            .filter(stage__event=tournament, reported_at__lt=league_start(league))
            .exists()
        ):
            first = quarter_name(league.first_quarter)
            raise Refusal(f"{tournament} has games from before the league's first quarter, {first}.")
        write.log(f"Linked {tournament}")
        # Games that were unlinked before come back, rather than being added again.
        earlier = LinkedGame.objects.filter(
            game__stage=league.other_stage_id, source__stage__event=tournament
        )
        earlier.update(link=link)
        follow(link, by=by)
    return link


def unlink_tournament(link: Link, *, by: User | None = None) -> None:
    """Stop following the tournament, and void the games that came from it."""
    with writing(link.league.event, by=by, reason=f"{link.tournament} was unlinked") as write:
        for game in Game.objects.filter(linked__link=link, status=Game.Status.COUNTED).with_players():
            games.void(write, game)
        write.log(f"Unlinked {link.tournament}")
        link.delete()


def follow(link: Link, *, by: User | None = None) -> None:
    """Make the league's copies agree with the tournament's games as they are now."""
    league = link.league
    with writing(league.event, by=by, reason=f"Follows {link.tournament}") as write:
        sources = Game.objects.counted().filter(
            stage__event=link.tournament,
            second__isnull=False,
            outcome__in=[Outcome.WIN, Outcome.LOSS],
            ending=Ending.PLAYED,
            reported_at__gte=league_start(league),
        )
        wanted = {
            game.pk: _facts(link, game) for game in sources.with_players().order_by("reported_at", "pk")
        }
        for copy in link.games.select_related("game__first__player", "game__second__player"):
            _update(write, league, copy.game, wanted.pop(copy.source_id or 0, None))
        for source_id, facts in wanted.items():
            link.games.create(game=enter_game(write, league, facts), source_id=source_id)


def _facts(link: Link, source: Game) -> Facts:
    winner, loser = sides_of(source)
    return Facts(winner.player, loser.player, source.reported_at, Kind.OTHER, comment=link.tournament.name)


def _update(write: Write, league: League, game: Game, facts: Facts | None) -> None:
    counts = game.status == Game.Status.COUNTED
    if facts is None and counts:
        games.void(write, game)
    elif facts and not (counts and facts == facts_of(league, game)):
        with games.changing(write, game, "Corrected a game"):
            set_facts(league, game, facts)
