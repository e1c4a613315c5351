"""A league's tables as sheets, with bare names. Games, given ratings and the points table import again."""

from events.models import Game, Player
from events.sheets.writing import Cell, Sheet
from ratings import closing, tables
from ratings.models import Elimination, GivenRating, League, Quarter, Title
from ratings.rules.points import bands
from ratings.rules.quarters import quarter_name
from scoring.rules.game import Outcome

_LADDER = ["rank", "player", "rating", "wins", "losses", "change"]


def standings_sheet(quarter: Quarter) -> Sheet:
    return Sheet(
        ["rank", "player", "points", "games", "wins", "losses"],
        [[row.rank, row.player.name, *row[2:6]] for row in tables.standings(quarter)],
    )


def ladder_sheet(quarter: Quarter) -> Sheet:
    return Sheet(_LADDER, [[row.rank, row.player.name, *row[2:6]] for row in tables.ladder(quarter)])


def rated_list_sheet(quarter: Quarter) -> Sheet:
    return Sheet(_LADDER, [[row.rank, row.player.name, *row[2:6]] for row in tables.rated_list(quarter)])


def breakdown_sheet(quarter: Quarter) -> Sheet:
    league = quarter.league
    open_number = closing.open_quarter(league).number
    columns = ["date", "winner", "loser", "kind", "winner_rating", "loser_rating"]
    rows: list[list[Cell]] = [
        [
            line.game.reported_at and line.game.reported_at.astimezone(league.event.zone),
            line.winner.name,
            line.loser.name,
            league.kind_of(line.game.stage_id).value,
            line.winner_rating,
            line.loser_rating,
            line.standing_points,
            line.rating_points,
            line.state,
            quarter_name(line.counted_in) if line.counted_in else None,
            line.why(open_number),
        ]
        for line in tables.breakdown(quarter).reverse()
    ]
    return Sheet([*columns, "standing_points", "rating_points", "state", "counted_in", "why"], rows)


def history_sheet(league: League, player: Player) -> Sheet:
    rows = tables.history(league, player)
    return Sheet(["quarter", "rating", "change"], [[row.name, row.rating, row.change] for row in rows])


def games_sheet(league: League) -> Sheet:
    """Every counted game, in the order that the rules take them."""
    games = league.games().filter(status=Game.Status.COUNTED).order_by("reported_at", "pk")
    sides = ["first__player__name", "second__player__name", "first_ship", "second_ship"]
    zone = league.event.zone
    rows: list[list[Cell]] = []
    for at, stage_id, outcome, comment, *both in games.values_list(
        "reported_at", "stage_id", "outcome", "comment", *sides
    ):
        way = 1 if outcome == Outcome.WIN else -1
        names, ships = both[:2][::way], both[2:][::way]
        rows.append(
            [at.astimezone(zone), *names, league.kind_of(stage_id).value, *ships, " ".join(comment.split())]
        )
    return Sheet(["date", "winner", "loser", "kind", "winner_ship", "loser_ship", "comment"], rows)


def given_ratings_sheet(league: League) -> Sheet:
    """The starting ratings, and those that the judge gave later."""
    given = GivenRating.objects.filter(entry__event=league.event).order_by("quarter", "entry__player__key")
    rows = given.values_list("entry__player__name", "rating", "quarter")
    return Sheet(
        ["player", "rating", "from_quarter"], [[name, rating, quarter_name(at)] for name, rating, at in rows]
    )


def points_table_sheet(quarter: Quarter) -> Sheet:
    return Sheet(["from_difference", "points"], bands(quarter.settings.points_table))


def first_round_sheet(elimination: Elimination | None) -> Sheet:
    """A row for each player in round 1, with no opponent for the bye."""
    rows: list[list[Cell]] = []
    if elimination:
        opponents = {}
        for game in elimination.stage.games.filter(bracket_round=1).with_players():
            opponents[game.first_id] = game.second.player.name if game.second else None
            if game.second_id:
                opponents[game.second_id] = game.first.player.name
        seeds = elimination.stage.seeds.filter(entry__in=opponents).select_related("entry__player")
        rows = [[seed.number, seed.entry.player.name, opponents[seed.entry_id]] for seed in seeds]
    return Sheet(["seed", "player", "opponent"], rows)


def titles_sheet(league: League) -> Sheet:
    titles = Title.objects.filter(entry__event=league.event)
    rows = titles.values_list("elimination__quarter__number", "entry__player__name", "name")
    return Sheet(
        ["quarter", "player", "title"], [[quarter_name(at), name, title] for at, name, title in rows]
    )
